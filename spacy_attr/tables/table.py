"""A table, whatever file it came from or goes to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from .cells import Column, column_texts

MAX_COLUMNS = 16_384
BATCH_ROWS = 2_000
BATCH_CHARACTERS = 500_000

# The columns that a caller needs, each by the names that it may have.
Wanted = Sequence[Sequence[str]]
# A row's number in its file, and its cells.
Row = tuple[int, Sequence[Any]]


class Batch(NamedTuple):
    """Some rows of a table, by column, with each row's number in the input."""

    numbers: Sequence[int]
    columns: list[Column]


class CsvStyle(NamedTuple):
    """What the program that saved a CSV file expects of the next one."""

    separator: str = ","
    byte_order_mark: bool = False


class SheetPlace(NamedTuple):
    """Where a table lies in a workbook. Rows and columns count from 1."""

    path: Path
    title: str
    part: str  # The sheet's file inside the workbook's zip.
    header_row: int
    columns: list[int]
    last_column: int  # Of anything in the sheet, in the table or not.


@dataclass
class Table:
    """A file that has been checked from end to end, and can be read any number of times."""

    names: list[str]
    found: list[int]  # Where the wanted columns are.
    n_rows: int
    batches: Callable[[], Iterator[Batch]]
    notes: list[str] = field(default_factory=list)  # What the reader skipped or assumed.
    files: Sequence[Path] = ()  # What was read, where the input is a folder.
    row_is_file: bool = False
    # What the file says beyond its values, for an output of the same format to keep.
    schema: Any = None
    csv_style: CsvStyle = CsvStyle()
    sheet: SheetPlace | None = None

    def texts(self) -> Iterator[Row]:
        """The wanted cells of each row, as text."""
        for numbers, columns in self.batches():
            yield from zip(numbers, zip(*(column_texts(columns[i]) for i in self.found)))

    def cells(self) -> Iterator[Sequence[str]]:
        """The same, without the rows' numbers."""
        return (cells for _, cells in self.texts())


class OutputTable(NamedTuple):
    """A table to write. Its first columns are the columns `own` of `source`, and the rest new."""

    names: list[str]
    batches: Iterable[Batch]
    new_types: Sequence[Any]  # Arrow's.
    source: Table | None = None
    own: Sequence[int] = ()
    keeps_rows: bool = False  # Whether it is the whole source, with more columns.


def batch_rows(rows: Iterable[Row], found: Sequence[int]) -> Iterator[Batch]:
    """Group rows of one width, in smaller batches where the wanted cells are long."""
    pending: list[Row] = []
    size = 0
    for row in rows:
        pending.append(row)
        for position in found:
            cell = row[1][position]
            size += len(cell) if type(cell) is str else 0
        if len(pending) == BATCH_ROWS or size > BATCH_CHARACTERS:
            yield _transpose(pending)
            pending, size = [], 0
    if pending:
        yield _transpose(pending)


def _transpose(rows: list[Row]) -> Batch:
    numbers, cells = zip(*rows)
    return Batch(numbers, list(zip(*cells)))
