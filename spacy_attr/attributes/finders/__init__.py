"""Pair finders: which adjective goes with which noun."""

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
