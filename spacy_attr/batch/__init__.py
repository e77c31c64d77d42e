"""Annotate tables: Arrow batches, pandas DataFrames and Spark DataFrames."""

from .annotator import Annotator
from .frames import annotate_pandas, annotate_spark

__all__ = ["Annotator", "annotate_pandas", "annotate_spark"]
