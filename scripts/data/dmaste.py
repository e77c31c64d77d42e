"""DMASTE's product reviews, with the opinions that Xu et al. (2023) labelled."""

import ast
import re
from itertools import accumulate
from typing import NamedTuple

from ..paths import data_file
from .heldout import without_heldout

TRAINING_DOMAINS = ("beauty", "electronics", "fashion", "home")
OTHER_DOMAINS = ("grocery", "pet")

_POLARITIES = {"POS": "positive", "NEG": "negative", "NEU": "neutral"}
_CLINGS = re.compile(r"[.,;:!?)%]+|['’](?:t|s|m|d|re|ve|ll)|-\w.*", re.IGNORECASE)

Range = tuple[int, int]


class Opinion(NamedTuple):
    """Characters of an opinion and of its target, which is None if it is implicit."""

    value: Range
    target: Range | None
    polarity: str


class Review(NamedTuple):
    """A review as people would write it, rather than as spaced tokens."""

    text: str
    opinions: list[Opinion]
    domain: str


def read_reviews(domain: str, split: str) -> list[Review]:
    """One file's reviews. The training split is without what is held out."""
    lines = data_file(f"dmaste/{domain}-{split}.txt").read_text(encoding="utf8").splitlines()
    reviews = [_review(line, domain) for line in lines if line]
    return without_heldout(reviews, lambda review: review.text) if split == "train" else reviews


def training_reviews() -> list[Review]:
    """The reviews of all four training domains."""
    return [review for domain in TRAINING_DOMAINS for review in read_reviews(domain, "train")]


def _review(line: str, domain: str) -> Review:
    text, triplets = line.split("####")[:2]
    tokens = text.split()
    written = [
        token if not before or before == "(" or _CLINGS.fullmatch(token) else f" {token}"
        for before, token in zip(["", *tokens], tokens)
    ]
    ends = list(accumulate(map(len, written)))

    def characters(indices: list[int]) -> Range:
        return ends[indices[0]] - len(tokens[indices[0]]), ends[indices[-1]]

    opinions = [
        Opinion(
            characters(value), characters(target) if target[0] >= 0 else None, _POLARITIES[sign]
        )
        for target, value, sign in ast.literal_eval(triplets)
    ]
    return Review("".join(written), opinions, domain)
