"""Pairs that the user supplies on the Doc."""

from collections.abc import Sequence

from spacy.tokens import Doc

from ...gold import PAIRS_KEY, get_gold_pairs
from . import Candidate


def given_pairs(docs: Sequence[Doc]) -> list[list[Candidate]]:
    """The pairs that `spacy_attr.gold.set_gold_pairs` stored on each Doc."""
    found = []
    for doc in docs:
        pairs = get_gold_pairs(doc)
        if pairs is None and doc.text.strip():
            raise ValueError(
                f"spacy_attr.GivenPairs.v1 reads doc.spans[{PAIRS_KEY!r}], which "
                f"{doc[:12].text!r} lacks. Store pairs with spacy_attr.gold.set_gold_pairs."
            )
        bounds = {(left.start, left.end, right.start, right.end) for left, right, _ in pairs or ()}
        found.append([Candidate(*pair) for pair in sorted(bounds)])
    return found
