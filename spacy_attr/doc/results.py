"""The values that users read."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from ..facets import Quantity, canonical_value, read_quantity
from ..lang import read_list
from .joined import Result
from .records import Record
from .spans import locate

Ranking = list[tuple[str, float]]


class _Field:
    """A field of a stored result, which leaves out those that have their default."""

    def __init__(self, default: Any = None) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, pair: "AttributePair", owner: type) -> Any:
        return self if pair is None else pair.result.get(self._name, self._default)


class AttributePair:
    """A value, its noun, and the attribute that it sets. Its Spans are made when they are read."""

    __slots__ = ("doc", "record", "result")

    label = _Field()
    score = _Field(0.0)
    negated = _Field(False)
    predicative = _Field(False)
    part = _Field(False)
    hypothetical = _Field(False)
    polarity = _Field()

    def __init__(self, doc: Doc, record: Record, result: Result) -> None:
        self.doc, self.record, self.result = doc, record, result

    @property
    def adjective(self) -> Span:
        """The value as written."""
        return locate(self.doc, self.result["start"], self.result["end"])

    @property
    def noun(self) -> Span:
        """What the value describes."""
        return locate(self.doc, self.result["noun_start"], self.result["noun_end"])

    @property
    def canonical(self) -> str | None:
        """The value as a filter would list it. None if a closed list has no place for it."""
        if "canonical" in self.result:
            return self.result["canonical"]
        return canonical_value(*self._as_written())

    @property
    def quantity(self) -> Quantity | None:
        """The numbers of a measure or a count, in one unit for each kind."""
        return read_quantity(*self._as_written())

    @property
    def ranking(self) -> Ranking:
        """The best (attribute, probability), best first, even if the label is None."""
        return list(map(tuple, self.result["ranking"]))

    @property
    def pipe(self) -> str:
        """The name of the selector that found the pair."""
        return self.record["pipe"]

    @property
    def degree(self) -> Span | None:
        """The degree words next to the adjective: "too" small, "a bit" slow, big "enough"."""
        doc, value = self.doc, self.adjective
        before, after = _degree_words(self.record.get("lang", "en"))
        start = end = value.start
        while step := next(
            (n for n in (2, 1) if n <= start and doc[start - n : start].text.lower() in before), 0
        ):
            start -= step
        if start < end:
            return doc[start:end]
        following = doc[value.end : value.end + 1]
        return following if following.text.lower() in after else None

    def _as_written(self) -> tuple[str, str | None, str]:
        record, result = self.record, self.result
        text = record["text"][result["start"] : result["end"]]
        return text, result.get("kind"), record.get("lang", "en")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, AttributePair):
            return NotImplemented
        return self.doc is other.doc and self.result == other.result

    def __repr__(self) -> str:
        return (
            f"AttributePair(adjective={self.adjective}, noun={self.noun}, label={self.label!r}, "
            f"score={self.score})"
        )


@cache
def _degree_words(lang: str) -> tuple[frozenset[str], frozenset[str]]:
    return frozenset(read_list(lang, "degree-before")), frozenset(read_list(lang, "degree-after"))


class Selection:
    """A pair's attribute (None: none of the inventory), and the best attribute's probability.

    The ranking stays in its batch's arrays until it is read, which spares most of its cost.
    """

    __slots__ = ("label", "score", "_ranked", "_row")

    def __init__(
        self, label: str | None, score: float, ranked: tuple[np.ndarray, np.ndarray], row: int
    ) -> None:
        self.label, self.score, self._ranked, self._row = label, score, ranked, row

    @property
    def ranking(self) -> Ranking:
        """The best (attribute, probability), best first, even if the label is None."""
        labels, scores = self._ranked
        return list(zip(labels[self._row].tolist(), scores[self._row].tolist()))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Selection):
            return NotImplemented
        return (self.label, self.ranking) == (other.label, other.ranking)

    def __repr__(self) -> str:
        return f"Selection(label={self.label!r}, score={self.score}, ranking={self.ranking})"


class Similarity(NamedTuple):
    """How alike two phrases are, and the attributes that rank high for both."""

    score: float
    shared: list[str]
