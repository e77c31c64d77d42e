"""The values that users read."""

from dataclasses import dataclass
from typing import NamedTuple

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


class Selection(NamedTuple):
    """A pair's attribute (None: none of the inventory), the best one's probability, and ranking."""

    label: str | None
    score: float
    ranking: Ranking


class Similarity(NamedTuple):
    """How alike two phrases are, and the attributes that rank high for both."""

    score: float
    shared: list[str]
