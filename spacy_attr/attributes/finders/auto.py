"""The default finder: the parse in ordinary sentences, and the trained network elsewhere."""

from bisect import bisect_right
from collections.abc import Sequence

from spacy.tokens import Doc

from ...pretrained import bundled_languages
from . import Candidate
from .parse import read_pairs
from .trained import KIND, TrainedFinder
from .tree import Tree


class AutoFinder:
    """Runs the trained finder, and lets a parse overrule it in ordinary sentences."""

    def __init__(self) -> None:
        self._trained = TrainedFinder()
        self._languages = bundled_languages(KIND)

    def __call__(self, docs: Sequence[Doc]) -> list[list[Candidate]]:
        return [
            _merge(doc, pairs) if doc.has_annotation("DEP") else pairs
            for doc, pairs in zip(docs, self._trained(docs))
        ]


def _merge(doc: Doc, trained: list[Candidate]) -> list[Candidate]:
    parsed = read_pairs(Tree(doc))
    taken = {i for pair in parsed for i in range(pair[0], pair[1])}
    return sorted(parsed + [p for p in trained if taken.isdisjoint(range(p[0], p[1]))])
