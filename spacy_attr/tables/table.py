"""A table, whatever file it came from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic_core import to_json, to_jsonable_python

MAX_COLUMNS = 16_384
BATCH_ROWS = 2_000
BATCH_CHARACTERS = 500_000

# The columns that a caller needs, each by the names that it may have.
Wanted = Sequence[Sequence[str]]
# A row's number in its file, and its cells.
Row = tuple[int, Sequence[Any]]
# A sequence of Python values, which may differ in type, or an Arrow array.
Column = Any


class Batch(NamedTuple):
    """Some rows of a table, by column, with each row's number in the file."""

    numbers: Sequence[int]
    columns: list[Column]


@dataclass
class Table:
    """A file that has been checked from end to end, and can be read any number of times."""

    names: list[str]
    found: list[int]  # Where the wanted columns are.
    n_rows: int
    batches: Callable[[], Iterator[Batch]]
    notes: list[str] = field(default_factory=list)  # What the reader skipped or assumed.
    schema: Any = None  # The Arrow schema, where the file has one.

    def texts(self) -> Iterator[Row]:
        """The wanted cells of each row, as text."""
        for numbers, columns in self.batches():
            yield from zip(numbers, zip(*(column_texts(columns[i]) for i in self.found)))


def batch_rows(rows: Iterable[Row], found: Sequence[int]) -> Iterator[Batch]:
    """Group rows of one width, in smaller batches where the first wanted cell is long."""
    pending: list[Row] = []
    size, position = 0, found[0]
    for row in rows:
        pending.append(row)
        cell = row[1][position]
        size += len(cell) if type(cell) is str else 0
        if len(pending) == BATCH_ROWS or size > BATCH_CHARACTERS:
            yield _transpose(pending)
            pending, size = [], 0
    if pending:
        yield _transpose(pending)


def column_values(column: Column) -> Sequence[Any]:
    """A column as Python values."""
    if isinstance(column, list | tuple):
        return column
    try:
        return column.to_pylist()
    except (ValueError, OverflowError):
        # Python's dates have no nanoseconds, and no year past 9999.
        return column.cast("string").to_pylist()


def column_texts(column: Column) -> list[str]:
    """A column as text."""
    return [cell if type(cell) is str else cell_text(cell) for cell in column_values(column)]


def cell_text(cell: Any) -> str:
    """A cell as text: nothing for a null, ISO 8601 for a date, and JSON for a list."""
    if cell is None:
        return ""
    if isinstance(cell, str | float):
        return str(cell)
    if isinstance(cell, list | dict | int):
        return dump_json(cell).decode()
    return str(to_jsonable_python(cell, bytes_mode="base64", fallback=str))


def dump_json(value: Any) -> bytes:
    """Valid JSON on one line, so NaN is null."""
    return to_json(value, inf_nan_mode="null", bytes_mode="base64", fallback=str)


def _transpose(rows: list[Row]) -> Batch:
    numbers, cells = zip(*rows)
    return Batch(numbers, list(zip(*cells)))
