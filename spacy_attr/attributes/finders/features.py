"""What the trained finder reads from a word alone."""

from collections.abc import Sequence
from itertools import count, repeat
from operator import ne

import numpy as np

from ...words.spelling import fold
from ...words.table import WordTable
from .network import WordFeatures

SUFFIX_LENGTH = 3
N_SHAPES = 8
# The pseudo-words for the edge of a text, and for a hyphen inside a written word.
EDGE, JOINT = "<edge>", "<joint>"


class Speller:
    """Turns words into features. Row 0 of `words` and of `suffixes` stands for all the others."""

    def __init__(self, table: WordTable, words: Sequence[str], suffixes: Sequence[str]) -> None:
        self._table, self._listed = table, frozenset(table.words)
        self._words = dict(zip(words, count(1)))
        self._suffixes = dict(zip(suffixes, count(1)))

    def __call__(self, texts: Sequence[str]) -> WordFeatures:
        keys = list(map(spelling_key, texts))
        # Unlisted words get no vector: respelling them would cost more than the whole network.
        listed, stand_in = self._listed, self._table.words[0]
        known = [key if key in listed else stand_in for key in keys]
        vectors = self._table.lookup(known).vectors
        vectors[np.fromiter(map(ne, known, keys), bool, len(keys))] = 0
        suffixes = [key[-SUFFIX_LENGTH:] for key in keys]
        return WordFeatures(
            vectors,
            np.fromiter(map(self._words.get, keys, repeat(0)), np.intp, len(keys)),
            np.fromiter(map(self._suffixes.get, suffixes, repeat(0)), np.intp, len(keys)),
            np.fromiter(map(_shape, texts), np.intp, len(keys)),
        )


def spelling_key(text: str) -> str:
    """The form under which a token is known. That of "Brand-New" is "new"."""
    if text.isalpha():
        return text.lower() if text.isascii() else fold(text)
    if text.isspace():
        return "<line>" if "\n" in text else "<space>"
    return fold(text.rpartition("-")[2] or text)


def _shape(text: str) -> int:
    if text.isalpha():
        return 0 if text.islower() else 1 if text.istitle() else 2 if text.isupper() else 3
    if text[0].isdigit():
        return 4 if text[-1].isdigit() else 5
    return 6 if "-" in text[1:-1] else 7
