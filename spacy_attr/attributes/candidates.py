"""Pairs that do not come from the selector's own finder, and the scope that pairs must lie in."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from spacy.tokens import Doc

from ..doc.joined import Result
from ..doc.scope import scope_bounds
from ..gold import PAIRS_KEY, get_gold_pairs
from .finders import Candidate, PairFinder


def given_candidates(
    docs: Sequence[Doc], finder: PairFinder | None
) -> list[list[Candidate] | None]:
    """The pairs supplied on each Doc, else those of a finder function, else None."""
    searched = [doc for doc in docs if PAIRS_KEY not in doc.spans]
    results = finder(searched) if finder and searched else [None] * len(searched)
    if len(results) != len(searched):
        raise ValueError(f"The pair finder gave {len(results)} results for {len(searched)} Docs.")
    found = iter(results)
    given = [_supplied(doc) if PAIRS_KEY in doc.spans else next(found) for doc in docs]
    return [None if pairs is None else _checked(doc, pairs) for doc, pairs in zip(docs, given)]


def within_scope(doc: Doc, pairs: list[Result], scope: str, spans_key: str | None) -> list[Result]:
    """The pairs that lie inside one of the scope's spans."""
    if scope == "doc":
        return pairs
    spans = (doc[start:end] for start, end in scope_bounds(doc, scope, spans_key))
    bounds = [(0, 0), *((span.start_char, span.end_char) for span in spans)]
    starts = [start for start, _ in bounds]
    reach = list(accumulate((end for _, end in bounds), max))
    return [
        pair
        for pair in pairs
        if reach[bisect_right(starts, min(pair["start"], pair["noun_start"])) - 1]
        >= max(pair["end"], pair["noun_end"])
    ]


def _supplied(doc: Doc) -> list[Candidate]:
    return [Candidate(a.start, a.end, n.start, n.end) for a, n, _ in get_gold_pairs(doc) or ()]


def _checked(doc: Doc, candidates: Sequence[Candidate]) -> list[Candidate]:
    distinct = {}
    for item in candidates:
        pair = item if type(item) is Candidate else Candidate(*item)
        if not (0 <= pair[0] < pair[1] <= len(doc) and 0 <= pair[2] < pair[3] <= len(doc)):
            raise ValueError(f"{pair} is empty or lies outside its Doc of {len(doc)} tokens.")
        distinct[pair[:4]] = pair
    return sorted(distinct.values())
