"""The default finder."""

from collections.abc import Sequence

from spacy.tokens import Doc

from . import Candidate
from .parse import read_pairs
from .tree import Tree


class AutoFinder:
    """Reads the parse where the Doc has one."""

    def __call__(self, docs: Sequence[Doc]) -> list[list[Candidate]]:
        return [read_pairs(Tree(doc)) if doc.has_annotation("DEP") else [] for doc in docs]
