"""Pair finders besides the selector's own network: parse rules, and users' functions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spacy.tokens import Doc


class Candidate(NamedTuple):
    """A pair as token ranges of its Doc, ends exclusive."""

    adjective_start: int
    adjective_end: int
    noun_start: int
    noun_end: int
    negated: bool = False
    predicative: bool = False


# Takes a batch of Docs, and gives the candidates of each.
PairFinder = Callable[[Sequence[Doc]], Sequence[Sequence[Candidate]]]


class OwnFinder(NamedTuple):
    """Tells the selector to use the finder in its model.

    lang: whose bundled finder a new model starts from, where that is not the pipe's language.
    or_parse: whether the parse rules serve for a model that has no finder.
    """

    lang: str | None
    or_parse: bool
