"""Reads one sheet of a workbook, through openpyxl."""

import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import SHARED_STRINGS
from openpyxl.xml.functions import iterparse

from ...table import Row, SheetPlace, Table, Wanted
from ..grid import grid_table
from ..header import Header, find_header, is_blank
from .values import MAX_ROWS, from_cell

MAX_UNPACKED_BYTES = 2_000_000_000


def read_xlsx(path: Path, wanted: Wanted, sheet: str | None) -> Table:
    """Read the named sheet, or else the one visible sheet that has the wanted columns."""
    try:
        with warnings.catch_warnings(), ExitStack() as stack:
            warnings.simplefilter("ignore")
            book = _Book(path, stack)
            title, header = _choose_sheet(book, wanted, sheet)
            rows = list(book.rows(title)) if header.has_wanted else []
            part, merged = book.part(title), list(book.merged_ranges(title))
    except (_SheetError, FileNotFoundError, PermissionError):
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file.
        raise ValueError(
            f"{path} is empty, damaged, locked with a password or not an .xlsx workbook ({error})."
        ) from error
    for cells in merged:
        if header.number < cells.min_row <= len(rows):
            _fill_down([values for _, values in rows[cells.min_row - 1 : cells.max_row]], cells)
    width = max((len(cells) for _, cells in rows), default=0)
    header.names.extend([""] * (width - len(header.names)))
    table, kept = grid_table(f"{path} (sheet {title!r})", lambda: rows, header, wanted, None)
    last_column = max(
        [width, *(cells.max_col for cells in merged if cells.max_row >= header.number)]
    )
    table.sheet = SheetPlace(path, title, part, header.number, [i + 1 for i in kept], last_column)
    return table


def _fill_down(rows: Sequence[Any], merged: CellRange) -> None:
    """A merged cell's value serves each of its rows that holds something else."""
    first, *others = rows
    column = merged.min_col - 1
    if column < len(first):
        for cells in others:
            if not is_blank(cells):
                cells += [None] * (column + 1 - len(cells))
                cells[column] = first[column]


class _SheetError(ValueError):
    pass


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        """openpyxl drops the escape of a typed `_x000D_`, which then reads as a line break."""
        if part := self.package.find(SHARED_STRINGS):
            with self.archive.open(part.PartName[1:]) as file:
                for _, node in iterparse(file):
                    if node.tag.endswith("}si"):
                        self.shared_strings.append(Text.from_tree(node).content)
                        node.clear()


class _Book:
    """A workbook's computed values and, only where those are missing, its formulas."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise _SheetError(f"{path} unpacks to over 2 GB. Save it as CSV.")
        self.path = path
        self._stack = stack
        self.open = cache(self._open)

    def part(self, title: str) -> str:
        return self.open(True)[title]._worksheet_path

    def merged_ranges(self, title: str) -> Iterator[CellRange]:
        """openpyxl gives these only with the whole workbook in memory."""
        with zipfile.ZipFile(self.path) as archive, archive.open(self.part(title)) as file:
            for _, node in iterparse(file):
                if node.tag.endswith("}mergeCell"):
                    yield CellRange(node.get("ref"))
                node.clear()

    def rows(self, title: str) -> Iterator[Row]:
        formulas = self._cells(title, computed=False)
        for number, cells in self._cells(title, computed=True):
            values = list(map(from_cell, cells))
            if unset := [i for i, cell in enumerate(cells) if _may_be_formula(cell)]:
                typed = next(row for n, row in formulas if n == number)
                for i in unset:
                    values[i] = getattr(typed[i].value, "text", typed[i].value)
            while values and values[-1] is None:
                values.pop()
            yield number, values

    def _open(self, computed: bool) -> Any:
        file = self._stack.enter_context(self.path.open("rb"))
        reader = _Reader(file, read_only=True, data_only=computed)
        reader.read()
        return reader.wb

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
    return max(headers.items(), key=lambda item: (item[1].has_wanted, item[1].width))


def _may_be_formula(cell: Any) -> bool:
    """A formula that no spreadsheet has computed has no value, so it is read as it was typed."""
    return cell.value is None and cell is not EMPTY_CELL and cell.data_type == "n"
