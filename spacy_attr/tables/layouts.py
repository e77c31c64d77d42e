"""Findings as Arrow columns: nested, wide or long."""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import pyarrow as pa

from .findings import ATTRIBUTE_FIELDS, CONTEXT_FIELDS, HEAD, Findings
from .runner import Refusal

ERROR = "annotation_error"
DOC = "serialised_doc"

Outcome = Findings | Refusal
Columns = dict[str, pa.Array]


class LaidOut(NamedTuple):
    """New columns, and each of their rows' input row (None: one row for each, in order)."""

    columns: Columns
    sources: list[int] | None = None


def nested(outcomes: Sequence[Outcome], *, heads: bool, attributes: bool) -> LaidOut:
    """A row for each text, with its attributes in a list."""
    columns = _heads(outcomes) if heads else {}
    if attributes:
        columns["attributes"] = _column(outcomes, "pairs", pa.list_(pa.struct(ATTRIBUTE_FIELDS)))
    return LaidOut({**columns, ERROR: _column(outcomes, "reason", pa.string())})


def with_docs(laid: LaidOut, outcomes: Sequence[Outcome]) -> LaidOut:
    """Add the serialised Docs as a last column."""
    return LaidOut({**laid.columns, DOC: _column(outcomes, "doc", pa.large_binary())})


def wide(outcomes: Sequence[Outcome], labels: Sequence[str]) -> LaidOut:
    """A row for each text, and a column for each attribute, with the head's own values."""
    found: dict[str, dict[int, dict[str, None]]] = {label: {} for label in labels}
    for row, outcome in enumerate(outcomes):
        for pair in getattr(outcome, "pairs", ()):
            if pair["describes"] == HEAD and not pair["negated"]:
                found[pair["label"]].setdefault(row, {})[normalise(pair["value"])] = None
    columns = _heads(outcomes)
    if taken := found.keys() & {*columns, ERROR}:
        raise ValueError(f"An attribute named {taken.pop()!r} cannot have a column. Rename it.")
    for label, values in found.items():
        cells: list[str | None] = [None] * len(outcomes)
        for row, distinct in values.items():
            cells[row] = ", ".join(distinct)
        columns[label] = pa.array(cells, pa.string())
    return LaidOut({**columns, ERROR: _column(outcomes, "reason", pa.string())})


def long(outcomes: Sequence[Outcome], *, heads: bool) -> LaidOut:
    """A row for each pair, and one for each text that was refused."""
    sources: list[int] = []
    records: list[dict[str, Any]] = []
    for row, outcome in enumerate(outcomes):
        pairs = getattr(outcome, "pairs", [{}])
        sources += [row] * len(pairs)
        records += pairs
    repeated = [outcomes[row] for row in sources]
    columns = _heads(repeated) if heads else {}
    for field in (*ATTRIBUTE_FIELDS[:5], *CONTEXT_FIELDS, *ATTRIBUTE_FIELDS[5:]):
        if heads or field.name != "describes":
            columns[field.name] = pa.array([pair.get(field.name) for pair in records], field.type)
    return LaidOut({**columns, ERROR: _column(repeated, "reason", pa.string())}, sources)


def selections(results: Sequence[Any]) -> LaidOut:
    """A row for each ready-made pair, from its Selection or None."""
    label, score = ATTRIBUTE_FIELDS[0], ATTRIBUTE_FIELDS[3]
    return LaidOut(
        {field.name: _column(results, field.name, field.type) for field in (label, score)}
    )


def normalise(text: str) -> str:
    """A value as it is counted and compared: in lower case, with composed accents."""
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def _heads(outcomes: Sequence[Outcome]) -> Columns:
    return {
        "head": _column(outcomes, "head", pa.string()),
        "head_score": _column(outcomes, "head_score", pa.float64()),
    }


def _column(items: Sequence[Any], attribute: str, kind: pa.DataType) -> pa.Array:
    return pa.array([getattr(item, attribute, None) for item in items], kind)
