"""Writes a workbook: the user's own with more columns where it can, and else a new one."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any, BinaryIO

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell

from ...cells import column_values
from ...table import OutputTable, Row, SheetPlace
from .extending import extend_workbook
from .values import MAX_ROWS, to_cell_value


def write_xlsx(file: BinaryIO, table: OutputTable) -> None:
    """No cell that this writes is a formula."""
    place = table.source.sheet if table.source and table.own else None
    if place and table.keeps_rows:
        n_own = len(table.own)
        extend_workbook(file, place, table.names[n_own:], _rows(table, n_own))
        return
    original = place and _load_sheet(place)
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    with closing(sheet):
        sheet.append([_to_cell(sheet, name, 1) for name in table.names])
        for row, (number, values) in enumerate(_rows(table, 0), 2):
            check_row_count(row - 1)
            cells = [_to_cell(sheet, value, row) for value in values]
            if place and original:
                for i, own in enumerate(table.own):
                    like = original.cell(number, place.columns[own])
                    cells[i] = _with_format(sheet, cells[i], like, row, i + 1)
            sheet.append(cells)
    book.save(file)


def check_row_count(n_rows: int) -> None:
    """Refuse more rows than fit under a header."""
    if n_rows >= MAX_ROWS:
        raise ValueError(f"A sheet holds {MAX_ROWS:,} rows at most. Write CSV or Parquet instead.")


def _rows(table: OutputTable, first_column: int) -> Iterator[Row]:
    for numbers, columns in table.batches:
        yield from zip(numbers, zip(*map(column_values, columns[first_column:])))


def _load_sheet(place: SheetPlace) -> Any:
    with warnings.catch_warnings(), place.path.open("rb") as file:
        warnings.simplefilter("ignore")
        return load_workbook(file, data_only=True)[place.title]


def _to_cell(sheet: Any, value: Any, row: int) -> Any:
    value = to_cell_value(value, row)
    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"
    return cell


def _with_format(sheet: Any, cell: Any, like: Any, row: int, column: int) -> Any:
    """The cell with the number format and the link of the one that it was read from."""
    if like.value is None:
        return cell
    if not isinstance(like.value, str):
        cell = WriteOnlyCell(sheet, like.value)
    cell.row, cell.column, cell.number_format = row, column, like.number_format
    if like.hyperlink and like.hyperlink.target:
        cell.hyperlink = like.hyperlink.target
    return cell
