"""Excel workbooks, through openpyxl. Text stays text in both directions."""

import datetime
import math
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

try:
    from openpyxl import Workbook, load_workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.read_only import EMPTY_CELL
    from openpyxl.styles.numbers import is_datetime
except ImportError as error:
    raise ImportError(
        "Excel files need openpyxl: install spacy-attr with its `xlsx` extra."
    ) from error

from ..table import Column, Row, Table, Wanted, cell_text, column_values
from .grid import Header, find_header, grid_table

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_ROWS = 1_048_576
MAX_CELL_CHARACTERS = 32_767

# XML cannot hold these characters, so Excel spells them _x001B_.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def read_xlsx(path: Path, wanted: Wanted, sheet: str | None) -> Table:
    """Read the named sheet, or else the one visible sheet that has the wanted columns."""
    try:
        with warnings.catch_warnings(), ExitStack() as stack:
            warnings.simplefilter("ignore")
            book = _Book(path, stack)
            title, header = _choose_sheet(book, wanted, sheet)
            rows = list(book.rows(title)) if header.has_wanted else []
    except (_SheetError, FileNotFoundError, PermissionError):
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file.
        raise ValueError(
            f"{path} is empty, damaged, locked with a password or not an .xlsx workbook ({error})."
        ) from error
    width = max((len(cells) for _, cells in rows), default=0)
    header.names.extend([""] * (width - len(header.names)))
    return grid_table(f"{path} (sheet {title!r})", lambda: rows, header, wanted, None)


def write_xlsx(file: BinaryIO, names: Sequence[str], batches: Iterable[Sequence[Column]]) -> None:
    """Write one sheet, in which no cell is a formula."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    rows = (row for columns in batches for row in zip(*map(column_values, columns)))
    with closing(sheet):
        sheet.append([_to_cell(sheet, name, 1) for name in names])
        for number, row in enumerate(rows, 2):
            check_row_count(number - 1)
            sheet.append([_to_cell(sheet, value, number) for value in row])
    book.save(file)


def check_row_count(n_rows: int) -> None:
    """Refuse more rows than fit under a header."""
    if n_rows >= MAX_ROWS:
        raise ValueError(f"A sheet holds {MAX_ROWS:,} rows at most. Write CSV or Parquet instead.")


class _SheetError(ValueError):
    pass


class _Book:
    """A workbook's computed values and, only where those are missing, its formulas."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise _SheetError(f"{path} unpacks to over 2 GB. Save it as CSV.")
        self.path = path
        self.open = cache(
            lambda computed: load_workbook(
                stack.enter_context(path.open("rb")), read_only=True, data_only=computed
            )
        )

    def rows(self, title: str) -> Iterator[Row]:
        formulas = self._cells(title, computed=False)
        for number, cells in self._cells(title, computed=True):
            values = list(map(_from_cell, cells))
            if unset := [i for i, cell in enumerate(cells) if _may_be_formula(cell)]:
                typed = next(row for n, row in formulas if n == number)
                for i in unset:
                    values[i] = getattr(typed[i].value, "text", typed[i].value)
            while values and values[-1] is None:
                values.pop()
            yield number, values

    def _cells(self, title: str, *, computed: bool) -> Iterator[Row]:
        sheet = self.open(computed)[title]
        # Exporters often state a wrong size, and openpyxl would stop reading there.
        sheet.reset_dimensions()
        yield from zip(range(1, MAX_ROWS + 1), sheet.iter_rows())


def _choose_sheet(book: _Book, wanted: Wanted, name: str | None) -> tuple[str, Header]:
    states = {sheet.title: sheet.sheet_state for sheet in book.open(True).worksheets}
    if name is not None and name not in states:
        raise _SheetError(f"{book.path} has no sheet {name!r}. Its sheets are {list(states)}.")
    titles = [name] if name else [title for title in states if states[title] == "visible"]
    headers = {title: find_header(book.rows(title), wanted) for title in titles}
    matching = [title for title in titles if headers[title].has_wanted]
    if len(matching) > 1:
        raise _SheetError(
            f"{book.path} has such a table in each of the sheets {matching}. Choose with --sheet."
        )
    return max(headers.items(), key=lambda item: item[1])


def _may_be_formula(cell: Any) -> bool:
    """A formula that no spreadsheet has computed has no value, so it is read as it was typed."""
    return cell.value is None and cell is not EMPTY_CELL and cell.data_type == "n"


def _from_cell(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), value)
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date() if is_datetime(cell.number_format.lower()) == "date" else value
    return value


def _to_cell(sheet: Any, value: Any, number: int) -> Any:
    if value is None or _fits_excel(value):
        return value
    text = _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", cell_text(value))
    if len(text) > MAX_CELL_CHARACTERS:
        raise ValueError(
            f"Row {number} has a cell of {len(text):,} characters, and Excel holds "
            f"{MAX_CELL_CHARACTERS:,}. Write CSV, JSONL or Parquet instead."
        )
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    return cell


def _fits_excel(value: Any) -> bool:
    """Whether this is a number or a time that Excel holds without loss."""
    if isinstance(value, int):
        return abs(value) < 10**15
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return getattr(value, "tzinfo", None) is None and getattr(value, "year", 1900) >= 1900
    return False
