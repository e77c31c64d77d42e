"""Which row of a sheet or a CSV file is its header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ..cells import cell_text
from ..columns import has_columns
from ..table import Row, Wanted

# The header is looked for among this many rows that are not empty.
HEADER_ROWS = 50
# Templates put up to this many full rows of labels or hints right above the columns' names.
_LABEL_ROWS = 2

_NUMBER = re.compile(r"[\s\d.,+-]*\d[\s\d.,]*")


class Header(NamedTuple):
    """A row that may be the header."""

    number: int
    names: list[str]
    width: int  # How many of the names are not blank.
    has_wanted: bool
    # How it is set off from the rows above it, if it begins a table.
    after_gap: bool = False
    under_headings: bool = False


def find_header(rows: Iterable[Row], wanted: Wanted) -> Header:
    """The header among these rows."""
    return choose_header(possible_headers(rows, wanted))


def choose_header(headers: Iterable[Header]) -> Header:
    """The first that names the wanted columns, or else the widest, for an error to list.

    Only a wider header that is set off displaces an earlier one, which was then a heading.
    """
    ordered = sorted(headers, key=lambda header: (header.number, -header.width))
    fitting = [header for header in ordered if header.has_wanted]
    rivals = fitting[:1] + [
        header
        for header in fitting
        if header.after_gap or (header.under_headings and fitting[0].width == 1)
    ]
    return max(rivals or ordered, key=lambda header: header.width, default=Header(0, [], 0, False))


def possible_headers(rows: Iterable[Row], wanted: Wanted) -> Iterator[Header]:
    """The first rows, but for those that name a wanted column only by chance, as data."""
    sample = list(islice(_filled_rows(rows), HEADER_ROWS + 1))
    widths = [sum(bool(name.strip()) for name in names) for _, names, _ in sample]
    block_start = 0
    for i, (number, names, after_gap) in enumerate(sample[:HEADER_ROWS]):
        block_start = i if after_gap else block_start
        header = Header(number, names, widths[i], has_columns(names, wanted))
        if i == 0 or not header.has_wanted:
            yield header
            continue
        n_as_wide = sum(width >= header.width for width in widths[block_start:i])
        if n_as_wide > (0 if any(map(_NUMBER.fullmatch, names)) else _LABEL_ROWS):
            continue
        split_below = [len(cells) > 1 for _, cells, _ in sample[i + 1 :]]
        in_prose = any(name[:1] == " " for name in names[1:])
        if len(names) > 1 and 2 * sum(split_below) < len(split_below) + in_prose:
            continue
        if any(split_below) and not in_prose:
            under_headings = all(is_blank(above[1:]) for _, above, _ in sample[:i])
            header = header._replace(after_gap=after_gap, under_headings=under_headings)
        yield header


def is_blank(cells: Sequence[Any]) -> bool:
    """Whether no cell holds more than spaces."""
    for cell in cells:  # noqa: SIM110 (runs for every row, and `any` is three times slower)
        if cell.strip() if type(cell) is str else cell is not None:
            return False
    return True


def _filled_rows(rows: Iterable[Row]) -> Iterator[tuple[int, list[str], bool]]:
    """Each row that holds something: its number, its texts, and whether an empty row is above."""
    after_gap = False
    for number, cells in rows:
        if not (blank := is_blank(cells)):
            yield number, list(map(cell_text, cells)), after_gap
        after_gap = blank
