"""From the rows of a sheet or a CSV file to a table: find the header, and skip empty rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ..columns import find_columns, has_columns
from ..table import Row, Table, Wanted, batch_rows, cell_text

# The header is looked for among this many rows that are not empty.
HEADER_ROWS = 50


class Header(NamedTuple):
    """A row that may be the header. The better guess compares as the greater."""

    has_wanted: bool
    width: int
    earliness: int
    names: list[str]

    @property
    def number(self) -> int:
        """The row's number in its file."""
        return -self.earliness


def find_header(rows: Iterable[Row], wanted: Wanted) -> Header:
    """The first of the widest rows that name the wanted columns, or else of all rows."""
    best = Header(False, 0, 0, [])
    for number, cells in islice((row for row in rows if not is_blank(row[1])), HEADER_ROWS):
        names = list(map(cell_text, cells))
        width = max(i for i, name in enumerate(names, 1) if name.strip())
        best = max(best, Header(has_columns(names, wanted), width, -number, names))
    return best


def grid_table(
    where: object, rows: Callable[[], Iterable[Row]], header: Header, wanted: Wanted, empty: Any
) -> Table:
    """The rows below the header, without columns that have neither a name nor a value.

    `empty` fills a row that is short. In a table of one column an empty row is an empty
    cell, and is kept unless it comes at the end.
    """
    find_columns(where, header.names, wanted)
    width = len(header.names)
    unused = {i for i, name in enumerate(header.names) if not name.strip()}
    n_above = n_below = n_filled = n_to_last = 0
    for number, cells in rows():
        if number <= header.number:
            n_above += number < header.number and not is_blank(cells)
            continue
        n_below += 1
        if is_blank(cells):
            n_to_last = n_below if cells == [""] else n_to_last
            continue
        n_filled, n_to_last = n_filled + 1, n_below
        if len(cells) > width and not is_blank(cells[width:]):
            raise ValueError(
                f"{where}, line {number}: {len(cells)} cells, but the header has {width}. Put "
                "quotes around a cell that holds the separator, or name the extra column."
            )
        if unused:
            unused = {i for i in unused if is_blank(cells[i : i + 1])}
    kept = [i for i in range(width) if i not in unused]
    names = [header.names[i] for i in kept]
    found = find_columns(where, names, wanted)
    n_rows = n_to_last if len(kept) == 1 else n_filled

    def body() -> Iterator[Row]:
        for number, cells in rows():
            if number > header.number and (len(kept) == 1 or not is_blank(cells)):
                if unused or len(cells) != width:
                    cells = [cells[i] if i < len(cells) else empty for i in kept]
                yield number, cells

    skipped = {"above the header": n_above, "with nothing in them": n_below - n_rows}
    notes = [f"Skipped rows {why}: {n:,}." for why, n in skipped.items() if n]
    return Table(names, found, n_rows, lambda: batch_rows(islice(body(), n_rows), found), notes)


def is_blank(cells: Sequence[Any]) -> bool:
    """Whether no cell holds more than spaces."""
    for cell in cells:  # noqa: SIM110 (runs for every row, and `any` is three times slower)
        if cell.strip() if type(cell) is str else cell is not None:
            return False
    return True
