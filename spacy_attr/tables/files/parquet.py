"""Parquet files and folders of parts, whose columns stay Arrow arrays from end to end."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..cells import Column, cell_text
from ..columns import distinct_names, find_columns
from ..table import BATCH_ROWS, Batch, OutputTable, Table, Wanted

_ROW_GROUP_BYTES = 8 << 20
_BINARY_TYPES = (pa.binary(), pa.large_binary(), pa.binary_view())
_PARTITION = re.compile("([^=]+)=(.*)")
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
# These list the input's columns, and their readers would then not see the new ones.
_FOREIGN_SCHEMAS = (
    b"org.apache.spark.sql.parquet.row.metadata",
    b"parquet.avro.schema",
    b"avro.schema",
    b"iceberg.schema",
)


def read_parquet(root: Path, parts: Sequence[Path], wanted: Wanted) -> Table:
    """Read a file, or a folder's parts, a batch at a time. Folders named key=value are columns."""
    schemas, n_rows = [], 0
    for part in parts:
        with _opened(part) as file:
            schemas.append(file.schema_arrow)
            n_rows += file.metadata.num_rows
    schema = _common_schema(root, schemas)
    partitions = _partition_columns(root, parts, schema.names)
    for name, values in partitions.items():
        schema = schema.append(pa.field(name, values.type))
    found = find_columns(root, schema.names, wanted)
    # Hive and Impala store text as bare bytes.
    is_text = [_is_binary(field.type) and _holds_text(parts, field.name) for field in schema]

    def batches() -> Iterator[Batch]:
        done = 0
        for index, part in enumerate(parts):
            constants = {name: values[index] for name, values in partitions.items()}
            for batch in _read_part(part):
                columns = _conform(batch, schema, constants)
                columns = [_as_text(c) if text else c for c, text in zip(columns, is_text)]
                yield Batch(range(done + 1, done + len(batch) + 1), columns)
                done += len(batch)

    return Table(schema.names, found, n_rows, batches, schema=schema)


def write_parquet(file: BinaryIO, table: OutputTable) -> None:
    """Write row groups of a bounded size, with the source's types and metadata."""
    source = _schema_of(table.source) if table.source and table.own else pa.schema([])
    fields = [*map(source.field, table.own), *(pa.field("", kind) for kind in table.new_types)]
    schema = pa.schema(
        [field.with_name(name) for field, name in zip(fields, distinct_names(table.names))],
        {k: v for k, v in (source.metadata or {}).items() if k not in _FOREIGN_SCHEMAS},
    )
    with pq.ParquetWriter(file, schema) as writer:
        group, size = [], 0
        for _, columns in table.batches:
            group.append(pa.record_batch(list(map(_to_array, columns, schema.types)), schema))
            size += group[-1].get_total_buffer_size()
            if size > _ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))


def _common_schema(root: Path, schemas: Sequence[pa.Schema]) -> pa.Schema:
    """Every column of any part. One that some part lacks is null there."""
    if all(schema == schemas[0] for schema in schemas):
        return schemas[0]
    try:
        common = pa.unify_schemas(schemas, promote_options="permissive")
    except pa.ArrowException as error:
        raise ValueError(f"The parts of {root} disagree on a column ({error}).") from error
    return pa.schema([field.with_nullable(True) for field in common], common.metadata)


def _partition_columns(
    root: Path, parts: Sequence[Path], taken: Sequence[str]
) -> dict[str, pa.Array]:
    """For each key in the folders' names, every part's value. A code such as 007 stays text."""
    keys = [
        {unquote(match[1]): unquote(match[2]) for match in map(_PARTITION.match, folders) if match}
        for folders in (part.relative_to(root).parts[:-1] for part in parts)
    ]
    columns = {}
    for name in dict.fromkeys(name for each in keys for name in each if name not in taken):
        values = [None if (value := each.get(name)) == _NULL_PARTITION else value for each in keys]
        numeric = all(value is None or _INTEGER.fullmatch(value) for value in values)
        columns[name] = pa.array(values, pa.string()).cast("int64" if numeric else "string")
    return columns


def _conform(
    batch: pa.RecordBatch, schema: pa.Schema, constants: dict[str, pa.Scalar]
) -> list[pa.Array]:
    if batch.schema == schema:
        return batch.columns
    return [
        batch[field.name].cast(field.type)
        if field.name in batch.schema.names
        else pa.repeat(constants.get(field.name, pa.scalar(None, field.type)), len(batch))
        for field in schema
    ]


def _is_binary(kind: pa.DataType) -> bool:
    return (kind.value_type if pa.types.is_dictionary(kind) else kind) in _BINARY_TYPES


def _holds_text(parts: Sequence[Path], name: str) -> bool:
    """Whether a column of bytes is UTF-8 throughout, with no control codes."""
    columns = (c for part in parts for batch in _read_part(part, [name]) for c in batch.columns)
    try:
        codes = (pc.match_substring_regex(_as_text(c), r"[\x00-\x08\x0e-\x1f]") for c in columns)
        return not any(pc.any(found).as_py() for found in codes)
    except pa.ArrowInvalid:
        return False


def _as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    return column.cast(pa.large_binary()).cast(pa.large_string())


def _schema_of(table: Table) -> pa.Schema:
    """The types that hold all of each column's values: text, where they are of several kinds."""
    if table.schema is not None:
        return table.schema
    types = [pa.null()] * len(table.names)
    for batch in table.batches():
        types = list(map(_widen, types, batch.columns))
    types = [pa.string() if t == pa.null() or "struct<>" in str(t) else t for t in types]
    return pa.schema(zip(table.names, types))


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
        return column if column.type == kind else pa.array(column.to_pylist(), kind)
    if kind == pa.string():
        column = [cell if cell is None or type(cell) is str else cell_text(cell) for cell in column]
    return pa.array(column, kind)


def _read_part(path: Path, names: list[str] | None = None) -> Iterator[pa.RecordBatch]:
    with _opened(path) as file:
        for batch in file.iter_batches(BATCH_ROWS, columns=names, use_threads=False):
            batch.validate(full=True)
            yield batch


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    with path.open("rb") as file:
        try:
            yield pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        except (pa.ArrowException, OSError, UnicodeError) as error:
            raise ValueError(f"{path} is damaged, or is not a Parquet file ({error}).") from error
