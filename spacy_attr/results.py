"""The values that users read."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from spacy.tokens import Span

Ranking = list[tuple[str, float]]

_DEGREE_WORDS = frozenset(
    {
        *("a bit", "a little", "a tad", "kind of", "sort of"),
        *("absolutely", "almost", "amazingly", "awfully", "barely", "completely", "especially"),
        *("exceptionally", "excessively", "extra", "extremely", "fairly", "far", "highly"),
        *("incredibly", "kinda", "least", "less", "more", "most", "much", "overly", "pretty"),
        *("particularly", "perfectly", "quite", "rather", "really", "relatively", "reasonably"),
        *("ridiculously", "slightly", "so", "somewhat", "super", "surprisingly", "terribly"),
        *("too", "totally", "truly", "ultra", "unbelievably", "utterly", "very", "way"),
    }
)


@dataclass(slots=True)
class AttributePair:
    """An adjective, its noun, and the attribute that it sets (None: none of the inventory)."""

    adjective: Span
    noun: Span
    label: str | None
    score: float
    ranking: Ranking
    negated: bool
    predicative: bool

    @property
    def degree(self) -> Span | None:
        """The degree words next to the adjective: "too" small, "a bit" slow, big "enough"."""
        doc, end = self.adjective.doc, self.adjective.start
        start = end
        while start and (
            step := next(
                (n for n in (2, 1) if doc[max(start - n, 0) : start].text.lower() in _DEGREE_WORDS),
                0,
            )
        ):
            start = max(start - step, 0)
        if start < end:
            return doc[start:end]
        after = doc[self.adjective.end : self.adjective.end + 1]
        return after if after.text.lower() == "enough" else None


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
