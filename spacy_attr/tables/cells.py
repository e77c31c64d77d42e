"""Cells and columns as Python values, as text and as JSON."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json, to_jsonable_python

# A sequence of Python values, which may differ in type, or an Arrow array.
Column = Any


def column_values(column: Column) -> Sequence[Any]:
    """A column as Python values."""
    if isinstance(column, list | tuple):
        return column
    kind = column.type
    if (digits := _replace_float32(kind, "string")) != kind:
        # Widened directly, a float32 19.99 would be 19.989999771118164.
        column = column.cast(digits).cast(_replace_float32(kind, "float64"))
    try:
        if getattr(kind, "unit", None) == "ns" and hasattr(kind, "tz"):
            column = column.cast(_arrow().timestamp("us", kind.tz))
        return column.to_pylist()
    except (ValueError, OverflowError):
        # Python's dates have no nanoseconds, and no year past 9999.
        return column.cast("string").to_pylist()


def column_texts(column: Column) -> list[str]:
    """A column as the texts to annotate. Bytes are UTF-8."""
    return [cell if type(cell) is str else _read_as_text(cell) for cell in column_values(column)]


def take_rows(column: Column, rows: Sequence[int]) -> Column:
    """These rows of a column, in a column of the same type."""
    if isinstance(column, list | tuple):
        return [column[row] for row in rows]
    pa = _arrow()
    try:
        return column.take(pa.array(rows, pa.int64()))
    except pa.ArrowNotImplementedError:
        # Arrow has no `take` for types such as string_view.
        return pa.concat_arrays([column.slice(0, 0), *(column.slice(row, 1) for row in rows)])


def cell_text(cell: Any) -> str:
    """A cell as text: nothing for a null, ISO 8601 for a date, and JSON for a list."""
    if cell is None:
        return ""
    if isinstance(cell, str | float):
        return str(cell)
    if isinstance(cell, list | dict | int):
        return dump_json(cell).decode()
    return str(to_jsonable_python(cell, bytes_mode="base64", fallback=str))


def dump_json(value: Any) -> bytes:
    """Valid JSON on one line, so NaN is null."""
    return to_json(value, inf_nan_mode="null", bytes_mode="base64", fallback=str)


def _read_as_text(cell: Any) -> str:
    if not isinstance(cell, bytes | bytearray):
        return cell_text(cell)
    try:
        return cell.decode()
    except UnicodeError as error:
        raise ValueError(
            f"The text's column holds bytes that are not UTF-8, such as {bytes(cell[:30])!r}. "
            "Decode it first, or name another column."
        ) from error


def _replace_float32(kind: Any, other: str) -> Any:
    """An Arrow type with another in place of each float32, in lists and structs too."""
    pa = _arrow()
    if kind == pa.float32():
        return pa.type_for_alias(other)
    if "float" not in str(kind):
        return kind
    if pa.types.is_struct(kind):
        return pa.struct([part.with_type(_replace_float32(part.type, other)) for part in kind])
    if pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind):
        return pa.large_list(_replace_float32(kind.value_type, other))
    return kind


def _arrow() -> Any:
    """The corpus readers use this module as spaCy starts, which must not wait for pyarrow."""
    import pyarrow

    return pyarrow
