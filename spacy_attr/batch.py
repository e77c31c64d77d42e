"""Annotate tables: Arrow batches, pandas DataFrames and Spark DataFrames."""

from .tables.annotator import Annotator
from .tables.frames import annotate_pandas, annotate_spark

__all__ = ["Annotator", "annotate_pandas", "annotate_spark"]
