"""The finder that reads a dependency parse."""

from collections.abc import Sequence

from spacy.tokens import Doc

from ...lang.en.parsing.rules import read_pairs
from ...lang.en.parsing.tree import Tree
from . import Candidate


class ParseFinder:
    """Finds pairs by rules over the Doc's parse. Tags and parts of speech are optional."""

    def __call__(self, docs: Sequence[Doc]) -> list[list[Candidate]]:
        for doc in docs:
            if not doc.has_annotation("DEP"):
                raise ValueError(
                    "spacy_attr.ParseFinder.v1 needs a parser before this pipe. Add one, or use "
                    "the default spacy_attr.AutoFinder.v1, which needs none."
                )
        return [read_pairs(Tree(doc)) for doc in docs]
