"""CSV and TSV files. Every cell is read as the text that it is."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ..table import Row, Table, Wanted
from .grid import find_header, grid_table
from .text import open_text

MAX_CELL_CHARACTERS = 20_000_000

_SEPARATORS = ",;\t|"
# A table of one column has no separator, so its commas need no quotes.
_NO_SEPARATOR = "\x1f"


class _QuotingError(ValueError):
    pass


def read_delimited(path: Path, wanted: Wanted, encoding: str) -> Table:
    """Read with the separator that gives a header holding the wanted columns."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    headers = {
        separator: find_header(_first_rows(path, encoding, separator), wanted)
        for separator in _SEPARATORS
    }
    separator = max(headers, key=headers.__getitem__)
    names = headers[separator].names
    dialect: dict[str, Any] = {
        "delimiter": separator if len(names) > 1 else _NO_SEPARATOR,
        "skipinitialspace": len(names) > 1 and all(name[:1] == " " for name in names[1:]),
    }
    try:
        return _read(path, wanted, encoding, dialect)
    except _QuotingError:
        if dialect["delimiter"] not in ("\t", _NO_SEPARATOR):
            raise
        # Programs write tab-separated text with no quoting, so there a quote is a character.
        return _read(path, wanted, encoding, {**dialect, "quoting": csv.QUOTE_NONE})


def _read(path: Path, wanted: Wanted, encoding: str, dialect: dict[str, Any]) -> Table:
    rows = partial(_rows, path, encoding, strict=True, **dialect)
    return grid_table(path, rows, find_header(rows(), wanted), wanted, "")


def _first_rows(path: Path, encoding: str, separator: str) -> Iterator[Row]:
    """Rows split by a separator that may be the wrong one."""
    with suppress(_QuotingError):
        for number, cells in _rows(path, encoding, delimiter=separator):
            yield number, [cell.replace('"', "") for cell in cells]


def _rows(path: Path, encoding: str, **dialect: Any) -> Iterator[Row]:
    with open_text(path, encoding, newline="") as file:
        reader, number = csv.reader(file, **dialect), 1
        try:
            for cells in reader:
                yield number, cells
                number = reader.line_num + 1
        except csv.Error as error:
            raise _QuotingError(
                f"{path}, line {number}: a quote is never closed, or text follows it ({error}). "
                'Write a cell that holds quotes like this: "the ""Oslo"" chair".'
            ) from error
