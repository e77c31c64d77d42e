"""Excel workbooks. Text stays text in both directions."""

try:
    from .reading import read_xlsx
    from .writing import check_row_count, write_xlsx
except ImportError as error:
    raise ImportError(
        "Excel files need openpyxl and lxml: install spacy-attr with its `xlsx` extra."
    ) from error

__all__ = ["check_row_count", "read_xlsx", "write_xlsx"]
