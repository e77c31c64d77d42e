"""What the trained finder reads from a word alone."""

from collections.abc import Sequence
from itertools import count, repeat
from operator import ne
from typing import NamedTuple

import numpy as np

from ...words.spelling import fold
from ...words.table import WordTable
from .network import WordFeatures

SUFFIX_LENGTH = 3
N_SHAPES = 8
_MENDED_LENGTHS = range(5, 20)
# The pseudo-words for the edge of a text, and for a hyphen inside a written word.
EDGE, JOINT = "<edge>", "<joint>"


class WordLists(NamedTuple):
    """The words and suffixes with a row of their own, and the modifiers whose typos are mended."""

    words: list[str]
    suffixes: list[str]
    modifiers: list[str]


class Speller:
    """Turns words into features. Row 0 of `words` and of `suffixes` stands for all the others.

    The word table's own fallbacks would cost more than the whole network. So an unlisted word is
    only checked for being a misspelt modifier, and otherwise has no vector.
    """

    def __init__(self, table: WordTable, lists: WordLists) -> None:
        self._table, self._listed = table, frozenset(table.words)
        self._words = dict(zip(lists.words, count(1)))
        self._suffixes = dict(zip(lists.suffixes, count(1)))
        self._near_modifiers = {
            variant: word
            for word in reversed(lists.modifiers)
            if word in self._listed
            for variant in _less_a_letter(word)
        }

    def __call__(self, texts: Sequence[str]) -> WordFeatures:
        listed, stand_in = self._listed, self._table.words[0]
        keys = [key if key in listed else self._mend(key) for key in map(spelling_key, texts)]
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

    def _mend(self, key: str) -> str:
        if len(key) not in _MENDED_LENGTHS or not key.isalpha():
            return key
        return next(filter(None, map(self._near_modifiers.get, _less_a_letter(key))), key)


def _less_a_letter(word: str) -> list[str]:
    """A word, and the word without each letter but the first. Words a typo apart share one."""
    return [word[:cut] + word[cut + 1 :] for cut in range(len(word), 0, -1)]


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
