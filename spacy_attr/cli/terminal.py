"""Annotated rows as a table for people to read."""

from collections.abc import Sequence
from typing import Any

from ..tables.findings import PART
from ..tables.table import Column, cell_text, column_values
from .messages import print_table

_MAX_CELL_CHARACTERS = 300
_OFFSETS = ("start", "end")


def show_batch(names: Sequence[str], n_own: int, columns: Sequence[Column]) -> None:
    """Print some rows, without the offsets and the new columns that are empty."""
    shown = []
    for place, (name, column) in enumerate(zip(names, columns)):
        values = column_values(column)
        if place < n_own:
            shown.append((name, [_shorten(cell_text(value)) for value in values]))
        elif not name.endswith(_OFFSETS) and any(value is not None for value in values):
            shown.append((name, list(map(_describe, values))))
    if shown:
        headers, cells = zip(*shown)
        print_table(headers, zip(*cells), lines=any("\n" in c for column in cells for c in column))


def _describe(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(_describe_attribute, value))
    return f"{value:.2f}" if isinstance(value, float) else _shorten(cell_text(value))


def _describe_attribute(pair: dict[str, Any]) -> str:
    noun = pair["noun"] + ", a part" * (pair["describes"] == PART)
    return (
        f"{pair['label']}: {'not ' * pair['negated']}{pair['value']} ({noun}) {pair['score']:.2f}"
    )


def _shorten(text: str) -> str:
    return text if len(text) <= _MAX_CELL_CHARACTERS else text[:_MAX_CELL_CHARACTERS] + "..."
