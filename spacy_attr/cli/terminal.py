"""Annotated rows as a table for people to read."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..tables.cells import cell_text, column_values
from ..tables.findings import PART
from ..tables.table import Batch, OutputTable
from .messages import output_width, print_table, say

_MAX_CELL_CHARACTERS = 300
_OFFSETS = ("start", "end")
_DESCRIBED = ("attributes", "score")
# A column reads well at this width, or at that of its longest line if that is less.
_READABLE_WIDTH = 16
_COLUMN_GAP = 3


class _Shown(NamedTuple):
    name: str
    cells: list[str]
    is_optional: bool

    @property
    def width(self) -> int:
        lines = (line for cell in (self.name, *self.cells) for line in cell.split("\n"))
        return min(max(map(len, lines)), _READABLE_WIDTH) + _COLUMN_GAP


def show_table(table: OutputTable) -> None:
    """Print the text, the new columns, and as many of the others as there is room for."""
    left_out: set[int] = set()
    for batch in table.batches:
        columns = _columns(table, batch)
        room = output_width() - 1 - sum(c.width for c in columns.values() if not c.is_optional)
        fits = room >= 0
        for place, column in list(columns.items()):
            if column.is_optional and (room := room - column.width) < 0 and (fits or place > 0):
                left_out.add(place)
                del columns[place]
        if columns:
            (_print_columns if fits else _print_records)(list(columns.values()))
    if left_out:
        say(f"Columns that do not fit here: {len(left_out):,}. A file from --output has them all.")


def _columns(table: OutputTable, batch: Batch) -> dict[int, _Shown]:
    """By their places, without the offsets and the new columns that are empty."""
    texts = table.source.found if table.source else ()
    shown = {}
    for place, (name, column) in enumerate(zip(table.names, batch.columns)):
        values = column_values(column)
        if place < len(table.own):
            cells = [_shorten(cell_text(value)) for value in values]
            shown[place] = _Shown(name, cells, table.own[place] not in texts)
        elif not name.endswith(_OFFSETS) and any(value is not None for value in values):
            describe = _describe if name.endswith(_DESCRIBED) else _show_value
            shown[place] = _Shown(name, list(map(describe, values)), False)
    return shown


def _print_columns(columns: Sequence[_Shown]) -> None:
    lines = any("\n" in cell for column in columns for cell in column.cells)
    print_table([c.name for c in columns], zip(*(c.cells for c in columns)), lines=lines)


def _print_records(columns: Sequence[_Shown]) -> None:
    """Each row as a list of its cells, where the columns would be too narrow side by side."""
    rows = []
    for cells in zip(*(column.cells for column in columns)):
        rows += [(column.name, cell) for column, cell in zip(columns, cells) if cell] + [("", "")]
    print_table(["column", "value"], rows[:-1])


def _describe(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(_describe_attribute, value))
    return f"{value:.2f}" if isinstance(value, float) else _shorten(cell_text(value))


def _show_value(value: Any) -> str:
    return f"{value:.12g}" if isinstance(value, float) else _describe(value)


def _describe_attribute(pair: dict[str, Any]) -> str:
    noun = pair["noun"] + ", a part" * (pair["describes"] == PART)
    value = "not " * pair["negated"] + pair["value"]
    notes = filter(None, (noun, pair["polarity"], "hypothetical" * pair["hypothetical"]))
    return f"{pair['label']}: {value} ({', '.join(notes)}) {pair['score']:.2f}"


def _shorten(text: str) -> str:
    return text if len(text) <= _MAX_CELL_CHARACTERS else text[:_MAX_CELL_CHARACTERS] + "..."
