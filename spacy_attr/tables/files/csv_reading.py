"""Reads CSV and TSV files. Every cell is the text that it is."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from ..table import CsvStyle, Row, Table, Wanted
from .grid import RowError, grid_table
from .header import Header, choose_header, possible_headers
from .text import TextFile

MAX_CELL_CHARACTERS = 20_000_000

_SEPARATORS = ",;\t|"
# A table of one column has no separator, so its commas need no quotes.
_NO_SEPARATOR = "\x1f"

# The ways that programs write a quote inside a cell.
_DOUBLED: dict[str, Any] = {}
_BACKSLASHED: dict[str, Any] = {"escapechar": "\\"}
_AS_TEXT: dict[str, Any] = {"quoting": csv.QUOTE_NONE}

_BACKSLASH = re.compile(r'\\(["\\])|\\')


def read_delimited(file: TextFile, wanted: Wanted) -> Table:
    """Read with the separator that gives the header, and the first quoting that fits each row."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    guesses = [
        (header, separator)
        for separator in _SEPARATORS
        for header in possible_headers(_first_rows(file, separator), wanted)
    ]
    header = choose_header(header for header, _ in guesses)
    separator = next((s for h, s in guesses if h is header and len(h.names) > 1), _NO_SEPARATOR)
    errors = []
    for quoting in _quotings(file, separator, len(header.names)):
        try:
            return _read(file, wanted, header, separator, quoting)
        except RowError as error:
            errors.append(error)
    raise errors[0]


def _quotings(file: TextFile, separator: str, width: int) -> Iterator[dict[str, Any]]:
    """The likeliest first."""
    if separator != _NO_SEPARATOR and _quotes_merge_rows(file, separator, width):
        yield _AS_TEXT
    yield _DOUBLED
    if any('\\"' in line for line in file):
        yield _BACKSLASHED
    if separator in ("\t", _NO_SEPARATOR):
        # Many programs write tab-separated text with no quoting at all.
        yield _AS_TEXT


def _quotes_merge_rows(file: TextFile, separator: str, width: int) -> bool:
    """Whether quotes join lines or cells, and only ever such as are whole rows without them.

    Then they are inch marks, ditto marks or slips, and not the work of a program that quotes.
    """
    lines: list[str] = []

    def recorded() -> Iterator[str]:
        for line in file:
            lines.append(line)
            yield line

    merges = False
    with suppress(csv.Error):
        for cells in csv.reader(recorded(), delimiter=separator):
            if len(lines) > 1:
                if not all(_is_row(line, separator, width) for line in lines if line.strip()):
                    return False
                merges |= any(separator in cell for cell in cells)
            elif separator == "\t":
                merges |= len(cells) < width == lines[0].count("\t") + 1
            elif '"' in lines[0] and cells != lines[0].rstrip("\r\n").split(separator):
                return False
            lines.clear()
    return merges


def _is_row(line: str, separator: str, width: int) -> bool:
    """Whether a line looks like a row, and not like part of a cell that holds prose or HTML."""
    first, *others = line.split(separator)
    if separator == "\t":
        return len(others) == width - 1 or (0 < len(others) < width and bool(first.strip()))
    return len(others) == width - 1 and not any(cell[:1] == " " for cell in others)


def _read(
    file: TextFile, wanted: Wanted, header: Header, separator: str, quoting: dict[str, Any]
) -> Table:
    spaced = len(header.names) > 1 and all(name[:1] == " " for name in header.names[1:])
    rows = partial(
        _rows, file, strict=True, delimiter=separator, skipinitialspace=spaced, **quoting
    )
    names = next((list(cells) for number, cells in rows() if number == header.number), [])
    if quoting is _AS_TEXT:
        names = [re.sub('^"(.*)"$', r"\1", name) for name in names]
    table, _ = grid_table(file.path, rows, header._replace(names=names), wanted, "")
    table.csv_style = CsvStyle("," if separator == _NO_SEPARATOR else separator)
    return table


def _first_rows(file: TextFile, separator: str) -> Iterator[Row]:
    """Rows split by a separator that may be the wrong one."""
    with suppress(RowError):
        for number, cells in _rows(file, delimiter=separator):
            yield number, [cell.replace('"', "") for cell in cells]


def _rows(file: TextFile, **dialect: Any) -> Iterator[Row]:
    lines: Iterable[str] = file
    if "escapechar" in dialect:
        # The csv module would drop a backslash that escapes nothing, as in C:\photos.
        lines = (_BACKSLASH.sub(lambda match: "\\" + (match[1] or "\\"), line) for line in file)
    reader, number = csv.reader(lines, **dialect), 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise RowError(
            f"{file.path}, line {number}: a quote is never closed, or text follows it ({error}). "
            'Write a cell that holds quotes like this: "the ""Oslo"" chair".'
        ) from error
