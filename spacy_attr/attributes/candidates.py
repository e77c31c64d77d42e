"""The pairs that the selector labels: supplied or found, checked, and within its scope."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from spacy.tokens import Doc

from ..gold import PAIRS_KEY, get_gold_pairs
from ..scope import scope_bounds
from .finders import Candidate, PairFinder


def find_candidates(
    docs: Sequence[Doc], finder: PairFinder, scope: str, spans_key: str | None
) -> list[list[Candidate]]:
    """Each Doc's distinct pairs in text order. Pairs supplied on a Doc replace the finder's."""
    searched = [doc for doc in docs if PAIRS_KEY not in doc.spans]
    results = finder(searched) if searched else []
    if len(results) != len(searched):
        raise ValueError(f"The pair finder gave {len(results)} results for {len(searched)} Docs.")
    found = iter(results)
    return [
        _within(doc, _supplied(doc) if PAIRS_KEY in doc.spans else next(found), scope, spans_key)
        for doc in docs
    ]


def _supplied(doc: Doc) -> list[Candidate]:
    return [Candidate(a.start, a.end, n.start, n.end) for a, n, _ in get_gold_pairs(doc) or ()]


def _within(
    doc: Doc, candidates: Sequence[Candidate], scope: str, spans_key: str | None
) -> list[Candidate]:
    distinct = {}
    for item in candidates:
        pair = item if type(item) is Candidate else Candidate(*item)
        if not (0 <= pair[0] < pair[1] <= len(doc) and 0 <= pair[2] < pair[3] <= len(doc)):
            raise ValueError(f"{pair} is empty or lies outside its Doc of {len(doc)} tokens.")
        distinct[pair[:4]] = pair
    pairs = sorted(distinct.values())
    if scope == "doc":
        return pairs
    bounds = [(0, 0), *scope_bounds(doc, scope, spans_key)]
    starts = [start for start, _ in bounds]
    reach = list(accumulate((end for _, end in bounds), max))
    return [
        pair
        for pair in pairs
        if reach[bisect_right(starts, min(pair[0], pair[2])) - 1] >= max(pair[1], pair[3])
    ]
