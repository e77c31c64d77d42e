"""Between Python's values and those that a workbook's cells hold."""

import datetime
import math
import re
from decimal import Decimal
from typing import Any

from openpyxl.styles.numbers import is_datetime

from ...cells import cell_text

MAX_ROWS = 1_048_576
MAX_CELL_CHARACTERS = 32_767
_MAX_DIGITS = 15

# XML cannot hold these characters, so Excel spells them _x001B_, and such a spelling's own _ too.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=[xX][0-9A-Fa-f]{4}[_\x00-\x1f])")
# A format for codes with leading zeros, such as 000 or 00000\-0000.
_CODE_FORMAT = re.compile(r"00+(?:\\?[- ]0+)*")


def from_cell(cell: Any) -> Any:
    """A cell's value, with the leading zeros and without the midnight that its format implies."""
    value = cell.value
    if isinstance(value, str):
        return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), value)
    if type(value) is int and value >= 0 and _CODE_FORMAT.fullmatch(cell.number_format):
        pattern = cell.number_format.replace("\\", "")
        n_digits = pattern.count("0")
        digits = str(value).zfill(n_digits)
        return digits[:-n_digits] + pattern.replace("0", "{}").format(*digits[-n_digits:])
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date() if is_datetime(cell.number_format.lower()) == "date" else value
    return value


def to_cell_value(value: Any, row: int) -> Any:
    """The value if Excel holds it without loss, and else its text, escaped."""
    if value is None or _fits_excel(value):
        return value
    text = _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", cell_text(value))
    if len(text) > MAX_CELL_CHARACTERS:
        raise ValueError(
            f"Row {row} has a cell of {len(text):,} characters, and Excel holds "
            f"{MAX_CELL_CHARACTERS:,}. Write CSV, JSONL or Parquet instead."
        )
    return text


def _fits_excel(value: Any) -> bool:
    if isinstance(value, int):
        return abs(value) < 10**_MAX_DIGITS
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, Decimal):
        return value.is_finite() and Decimal(f"{float(value):.{_MAX_DIGITS}g}") == value
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return getattr(value, "tzinfo", None) is None and getattr(value, "year", 1900) >= 1900
    return False
