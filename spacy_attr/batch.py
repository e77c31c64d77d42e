"""Annotate tables: Arrow batches, pandas DataFrames and Spark DataFrames."""

from .categories.files import read_categories
from .formats.inventories import read_inventory
from .tables.annotator import Annotator
from .tables.frames import annotate_pandas, annotate_spark
from .tables.inventories import CategoryInventories

__all__ = [
    "Annotator",
    "CategoryInventories",
    "annotate_pandas",
    "annotate_spark",
    "read_categories",
    "read_inventory",
]
