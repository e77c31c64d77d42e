"""Findings as Arrow columns: nested, wide or long."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import pyarrow as pa

from .findings import Findings, Pair, own_pairs, pairs_in_cells

ERROR = "annotation_error"
DOC = "serialised_doc"

Columns = dict[str, pa.Array]

_TEXT, _NUMBER, _FLAG = pa.string(), pa.float64(), pa.bool_()
_VALUE_FIELDS = {"label": _TEXT, "value": _TEXT, "noun": _TEXT, "score": _NUMBER, "negated": _FLAG}
_CONTEXT_FIELDS = {"degree": _TEXT, "sentence": _TEXT}
_DETAIL_FIELDS = {
    "describes": _TEXT,
    **dict.fromkeys(("start", "end", "noun_start", "noun_end"), pa.int64()),
    "canonical": _TEXT,
    "polarity": _TEXT,
    "hypothetical": _FLAG,
}


class Contents(NamedTuple):
    """What a pipeline finds, and in which columns."""

    heads: bool
    categories: bool
    labels: Sequence[str]  # Empty without a selector.
    lang: str
    columns: Sequence[str]  # The texts' columns, if there are several.


class LaidOut(NamedTuple):
    """New columns, and each of their rows' input row (None: one row for each, in order)."""

    columns: Columns
    sources: list[int] | None = None


def nested(rows: Sequence[Findings], contents: Contents) -> LaidOut:
    """A row for each text, with its attributes in a list."""
    columns = _of_whole_text(rows, contents)
    if contents.labels:
        record = pa.struct({**_VALUE_FIELDS, **_detail_fields(contents)})
        columns["attributes"] = pa.array([_pairs(row, contents) for row in rows], pa.list_(record))
    return LaidOut({**columns, ERROR: errors(rows)})


def docs(rows: Sequence[Findings], contents: Contents) -> LaidOut:
    """The same, with the serialised Docs as a last column."""
    return LaidOut({**nested(rows, contents).columns, DOC: _column(rows, "doc", pa.large_binary())})


def wide(rows: Sequence[Findings], contents: Contents) -> LaidOut:
    """A row for each text, and a column for each attribute, with the product's own values."""
    found: dict[str, dict[int, dict[str, None]]] = {label: {} for label in contents.labels}
    for place, row in enumerate(rows):
        for pair in own_pairs(row.pairs):
            found[pair["label"]].setdefault(place, {})[normalise(pair["value"])] = None
    columns = _of_whole_text(rows, contents)
    if taken := found.keys() & {*columns, ERROR}:
        raise ValueError(f"An attribute named {taken.pop()!r} cannot have a column. Rename it.")
    for label, values in found.items():
        cells = ((place, ", ".join(distinct)) for place, distinct in values.items())
        columns[label] = sparse_column(cells, len(rows), _TEXT)
    return LaidOut({**columns, ERROR: errors(rows)})


def long(rows: Sequence[Findings], contents: Contents) -> LaidOut:
    """A row for each pair, and one for each text that was refused."""
    sources: list[int] = []
    records: list[Pair] = []
    for place, row in enumerate(rows):
        pairs = _pairs(row, contents) or ([{}] if row.error else [])
        sources += [place] * len(pairs)
        records += pairs
    repeated = [rows[place] for place in sources]
    columns = _of_whole_text(repeated, contents)
    for name, kind in {**_VALUE_FIELDS, **_CONTEXT_FIELDS, **_detail_fields(contents)}.items():
        if contents.heads or name != "describes":
            columns[name] = pa.array([pair.get(name) for pair in records], kind)
    return LaidOut({**columns, ERROR: errors(repeated)}, sources)


def selections(results: Sequence[Any]) -> LaidOut:
    """A row for each ready-made pair, from its Selection or None."""
    return LaidOut({key: _column(results, key, _VALUE_FIELDS[key]) for key in ("label", "score")})


def errors(rows: Sequence[Findings]) -> pa.Array:
    """Why each row, or a part of it, was not annotated."""
    return _column(rows, "error", _TEXT)


def sparse_column(cells: Iterable[tuple[int, Any]], n_rows: int, kind: pa.DataType) -> pa.Array:
    """A column with these cells at their places, and nulls elsewhere."""
    values: list[Any] = [None] * n_rows
    for place, cell in cells:
        values[place] = cell
    return pa.array(values, kind)


def normalise(text: str) -> str:
    """A value as it is counted and compared: in lower case, with composed accents."""
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def _detail_fields(contents: Contents) -> dict[str, pa.DataType]:
    return {**_DETAIL_FIELDS, "column": _TEXT} if contents.columns else _DETAIL_FIELDS


def _pairs(row: Findings, contents: Contents) -> list[Pair] | None:
    pairs = pairs_in_cells(row)
    if pairs and contents.columns:
        return [{**pair, "column": contents.columns[pair["source"]]} for pair in pairs]
    return pairs


def _of_whole_text(rows: Sequence[Findings], contents: Contents) -> Columns:
    columns = {}
    for name in ["head"] * contents.heads + ["category"] * contents.categories:
        columns[name] = _column(rows, name, _TEXT)
        columns[f"{name}_score"] = _column(rows, f"{name}_score", _NUMBER)
    return columns


def _column(items: Sequence[Any], attribute: str, kind: pa.DataType) -> pa.Array:
    return pa.array([getattr(item, attribute, None) for item in items], kind)
