"""JSON objects whose keys are the columns: one a line, or all in one array."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, BinaryIO

from pydantic_core import from_json

from ..cells import column_values, dump_json
from ..columns import distinct_names, find_columns
from ..table import MAX_COLUMNS, OutputTable, Row, Table, Wanted, batch_rows
from .text import TextFile

MAX_ARRAY_CHARACTERS = 1_000_000_000

_Record = tuple[int, dict[str, Any]]

_EXPECTED = 'Give objects such as {"title": "oak table"}, one on each line or all in one array.'


def read_json(file: TextFile, wanted: Wanted) -> Table:
    """The columns are the keys of all the objects, in order of first use."""
    records: Callable[[], Iterable[_Record]] = partial(_line_records, file)
    if next(filter(None, map(str.strip, file)), "").startswith("["):
        records = partial(enumerate, _array_records(file), 1)
    keys: dict[str, Any] = {}
    n_rows = 0
    for _, record in records():
        keys.update(record)
        n_rows += 1
        if len(keys) > MAX_COLUMNS:
            break
    names = list(keys)
    found = find_columns(file.path, names, wanted)

    def rows() -> Iterator[Row]:
        for number, record in records():
            yield number, list(map(record.get, names))

    return Table(names, found, n_rows, lambda: batch_rows(rows(), found))


def write_jsonl(file: BinaryIO, table: OutputTable) -> None:
    """Write an object a line."""
    keys = distinct_names(table.names)
    for batch in table.batches:
        rows = zip(*map(column_values, batch.columns))
        file.write(b"".join([dump_json(dict(zip(keys, row))) + b"\n" for row in rows]))


def _line_records(file: TextFile) -> Iterator[_Record]:
    for number, line in file.numbered_lines():
        if not line.strip():
            continue
        try:
            record = from_json(line)
            if not isinstance(record, dict):
                raise ValueError("it holds another kind of value")
        except ValueError as error:
            reason = str(error).replace(" at line 1 ", " at ")
            raise ValueError(
                f"{file.path}, line {number}: {line[:40]!r} is not a JSON object ({reason}). "
                + _EXPECTED
            ) from error
        yield number, record


def _array_records(file: TextFile) -> list[dict[str, Any]]:
    lines, size = [], 0
    for line in file:
        lines.append(line)
        size += len(line)
        if size > MAX_ARRAY_CHARACTERS:
            raise ValueError(f"{file.path} is a JSON array of over 1 GB. Save it as JSONL.")
    try:
        records = from_json("".join(lines))
    except ValueError as error:
        raise ValueError(f"{file.path} is not one JSON array ({error}). {_EXPECTED}") from error
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise ValueError(f"{file.path}: item {number} of the array is no object. {_EXPECTED}")
    return records
