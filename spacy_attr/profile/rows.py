"""A profile as a table, with a row for each value, noun or attribute."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from .counts import Counts, Spellings
from .mentions import POLARITIES
from .tally import N_QUOTES, Tally

GROUP = "group"

_TEXT, _FLAG, _COUNT = pa.string(), pa.bool_(), pa.int64()
_FIGURES = dict.fromkeys(("count", "documents", *POLARITIES), _COUNT)
_QUOTES = {f"quote_{n + 1}": _TEXT for n in range(N_QUOTES)}
_TOTALS = dict.fromkeys(("noun_documents", "label_documents", "all_documents"), _COUNT)
_VALUE = {"label": _TEXT, "noun": _TEXT, "value": _TEXT, "degree": _TEXT, "negated": _FLAG}
_COLUMNS = {
    "value": {**_VALUE, **_FIGURES, "hypothetical": _FLAG, **_TOTALS},
    "noun": {"label": _TEXT, "noun": _TEXT, "values": _TEXT, **_FIGURES}
    | {"label_documents": _COUNT, "all_documents": _COUNT},
    "attribute": {"label": _TEXT, "nouns": _TEXT, **_FIGURES, "all_documents": _COUNT},
}
_LISTED = 10


def schema(per: str, *, grouped: bool) -> pa.Schema:
    """The table's columns."""
    if per not in _COLUMNS:
        raise ValueError(f"A profile has a row per {', '.join(_COLUMNS)}, not per {per!r}.")
    return pa.schema(({GROUP: _TEXT} if grouped else {}) | _COLUMNS[per] | _QUOTES)


def read_rows(counts: Counts, spellings: Spellings, per: str) -> Iterator[dict[str, Any]]:
    """The commonest attribute first, within it the commonest noun, and within that the value."""
    for label, attribute in counts.attributes.ranked():
        row = {"label": label, "all_documents": counts.documents}
        if per == "attribute":
            nouns = ((name, noun.count) for name, noun in attribute.ranked())
            yield row | {"nouns": _list_commonest(nouns, _LISTED)} | _figures(attribute)
            continue
        for name, noun in attribute.ranked():
            row |= {"noun": name or None, "label_documents": attribute.documents}
            if per == "noun":
                yield row | {"values": list_values(label, noun, spellings)} | _figures(noun)
                continue
            row["noun_documents"] = noun.documents
            for value, degrees in noun.ranked():
                row |= {"negated": value.negated, "hypothetical": value.hypothetical}
                row["value"] = spellings.word(label, value)
                for degree, tally in degrees.ranked():
                    yield row | {"degree": degree or None} | _figures(tally)


def list_values(
    label: str, noun: Tally, spellings: Spellings, limit: int = _LISTED, figure: str = "count"
) -> str:
    """Such as "small (12), not big (3), and 5 more", with this figure of each value's tally."""
    values = ((spellings.phrase(label, v), getattr(tally, figure)) for v, tally in noun.ranked())
    return _list_commonest(values, limit)


def _list_commonest(parts: Iterable[tuple[str, int]], limit: int) -> str:
    ranked = sorted(filter(all, parts), key=lambda part: -part[1])
    listed = [f"{name} ({number:,})" for name, number in ranked[:limit]]
    return ", ".join(listed + [f"and {len(ranked) - limit:,} more"] * (len(ranked) > limit))


def _figures(tally: Tally) -> dict[str, Any]:
    quotes = {name: quote.text for name, quote in zip(_QUOTES, tally.quotes())}
    return {name: getattr(tally, name) for name in _FIGURES} | quotes
