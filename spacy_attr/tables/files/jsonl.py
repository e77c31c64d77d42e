"""JSON Lines: one object a line, whose keys are the columns."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from ..columns import find_columns
from ..table import MAX_COLUMNS, Row, Table, Wanted, batch_rows
from .text import read_lines


def read_jsonl(path: Path, wanted: Wanted, encoding: str) -> Table:
    """The columns are the keys of all the objects, in order of first use."""
    keys: dict[str, Any] = {}
    n_rows = 0
    for _, record in _records(path, encoding):
        keys.update(record)
        n_rows += 1
        if len(keys) > MAX_COLUMNS:
            break
    names = list(keys)
    found = find_columns(path, names, wanted)

    def rows() -> Iterator[Row]:
        for number, record in _records(path, encoding):
            yield number, list(map(record.get, names))

    return Table(names, found, n_rows, lambda: batch_rows(rows(), found))


def _records(path: Path, encoding: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in read_lines(path, encoding):
        if not line.strip():
            continue
        try:
            record = from_json(line)
            if not isinstance(record, dict):
                raise ValueError("it holds another kind of value")
        except ValueError as error:
            reason = str(error).replace(" at line 1 ", " at ")
            if line.lstrip().startswith("["):
                reason = "it starts an array"
            raise ValueError(
                f"{path}, line {number}: {line[:40]!r} is not a JSON object ({reason}). JSONL "
                'has one whole object on each line, such as {"title": "oak table"}.'
            ) from error
        yield number, record
