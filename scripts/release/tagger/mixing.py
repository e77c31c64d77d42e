"""What the two languages' corpora share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from spacy_attr.formats.marks import MarkedText


class Corpus(NamedTuple):
    """Training names, whole names for the gazetteer, and heads for the lexicon.

    `finishing` names are for a short second training, if there is one.
    """

    names: list[MarkedText]
    gazetteer: list[str]
    lexicon: list[str]
    finishing: Sequence[MarkedText] = ()


def head_texts(names: Iterable[MarkedText]) -> list[str]:
    """Every head, in lower case."""
    return [name.text[start:end].lower() for name in names for start, end in name.heads]


def listed_heads(names: Iterable[MarkedText], random: Random, rare_share: float) -> list[str]:
    """The heads, but only a share of those seen once, so that training meets unlisted heads."""
    counts = Counter(head_texts(names))
    return [head for head, count in counts.items() if count > 1 or random.random() < rare_share]
