"""Parquet files, whose columns stay Arrow arrays from end to end."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from ..columns import find_columns
from ..table import BATCH_ROWS, Batch, Column, Table, Wanted, cell_text

_ROW_GROUP_BYTES = 8 << 20


def read_parquet(path: Path, wanted: Wanted) -> Table:
    """Read a batch at a time."""
    with _opened(path) as file:
        schema, n_rows = file.schema_arrow, file.metadata.num_rows
        names = schema.names

    def batches() -> Iterator[Batch]:
        done = 0
        with _opened(path) as file:
            for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
                batch.validate(full=True)
                yield Batch(range(done + 1, done + len(batch) + 1), batch.columns)
                done += len(batch)

    return Table(names, find_columns(path, names, wanted), n_rows, batches, schema=schema)


def write_parquet(file: BinaryIO, schema: pa.Schema, batches: Iterable[Sequence[Column]]) -> None:
    """Write row groups of a bounded size."""
    with pq.ParquetWriter(file, schema) as writer:
        group, size = [], 0
        for columns in batches:
            group.append(pa.record_batch(list(map(_to_array, columns, schema.types)), schema))
            size += group[-1].nbytes
            if size > _ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))


def column_types(table: Table) -> list[pa.DataType]:
    """The type that holds all of each column's values: text, where they are of several kinds."""
    if table.schema is not None:
        return table.schema.types
    types = [pa.null()] * len(table.names)
    for batch in table.batches():
        types = list(map(_widen, types, batch.columns))
    return [pa.string() if kind == pa.null() or "struct<>" in str(kind) else kind for kind in types]


def _widen(kind: pa.DataType, values: Column) -> pa.DataType:
    if kind == pa.string():
        return kind
    kinds = set(map(type, values)) - {type(None)}
    if len(kinds) > 1 and kinds != {int, float}:
        return pa.string()
    try:
        both = [pa.schema({"": each}) for each in (kind, pa.array(values).type)]
        return pa.unify_schemas(both, promote_options="permissive").types[0]
    except (pa.ArrowException, OverflowError):
        return pa.string()


def _to_array(column: Column, kind: pa.DataType) -> pa.Array:
    if isinstance(column, pa.Array):
        return column
    if kind == pa.string():
        column = [cell if cell is None or type(cell) is str else cell_text(cell) for cell in column]
    return pa.array(column, kind)


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    with path.open("rb") as file:
        try:
            yield pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        except (pa.ArrowException, OSError, UnicodeError) as error:
            raise ValueError(f"{path} is damaged, or is not a Parquet file ({error}).") from error
