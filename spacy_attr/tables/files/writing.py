"""Write a table a batch at a time."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from ..columns import distinct_names
from ..table import Column, cell_text, column_values, dump_json

Batches = Iterable[Sequence[Column]]

# What a spreadsheet would compute on opening a CSV file. A signed number is not that.
_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d.,]*(?:[eE][+-]?\d+)?\s*$))")
_PLAIN = {str, int, float, type(None)}


def write_delimited(
    file: BinaryIO, names: Sequence[str], batches: Batches, *, separator: str, escape_from: int
) -> None:
    """Write UTF-8 CSV. From column `escape_from` on, an apostrophe keeps a formula as text."""
    _write_rows(file, [[*names[:escape_from], *_escaped(names[escape_from:])]], separator)
    for columns in batches:
        cells = [_csv_cells(column) for column in columns]
        cells[escape_from:] = map(_escaped, cells[escape_from:])
        _write_rows(file, zip(*cells), separator)


def write_jsonl(file: BinaryIO, names: Sequence[str], batches: Batches) -> None:
    """Write an object a line."""
    keys = distinct_names(names)
    for columns in batches:
        rows = zip(*map(column_values, columns))
        file.write(b"".join([dump_json(dict(zip(keys, row))) + b"\n" for row in rows]))


def count_formulas(column: Column) -> int:
    """How many cells a spreadsheet would compute, if it opened them as CSV."""
    return sum(type(c) is str and c[:1] in "=@+-" and is_formula(c) for c in column_values(column))


def is_formula(text: str) -> bool:
    """Whether a spreadsheet would compute this CSV cell."""
    return _FORMULA.match(text) is not None


def _csv_cells(column: Column) -> Sequence[object]:
    values = column_values(column)
    return values if _PLAIN.issuperset(map(type, values)) else list(map(cell_text, values))


def _escaped(cells: Sequence[object]) -> Sequence[object]:
    return [f"'{cell}" if type(cell) is str and is_formula(cell) else cell for cell in cells]


def _write_rows(file: BinaryIO, rows: Iterable[Sequence[object]], separator: str) -> None:
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(rows)
    file.write(buffer.getvalue().encode())
