"""From the rows of a sheet or a CSV file, and their header, to a table."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from ..columns import find_columns
from ..table import Row, Table, Wanted, batch_rows
from .header import Header, is_blank


class RowError(ValueError):
    """A row does not split into the header's columns."""


def grid_table(
    where: object, rows: Callable[[], Iterable[Row]], header: Header, wanted: Wanted, empty: Any
) -> tuple[Table, list[int]]:
    """The rows below the header, and the places of the columns that have a name or a value.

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
            raise RowError(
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
    table = Table(names, found, n_rows, lambda: batch_rows(islice(body(), n_rows), found), notes)
    return table, kept
