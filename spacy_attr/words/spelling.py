"""Spelling variants of a word: case, accents and single typos."""

import math
import re
import unicodedata
from collections.abc import Mapping
from string import ascii_lowercase

import numpy as np

_ACCENTS = re.compile("[\u0300-\u036f]")
_HELD_LETTER = re.compile(r"(.)\1{2,}")
_RESPELT_LENGTHS = range(4, 25)
_VOWELS = frozenset("aeiouy")
_DOUBLED, _SWAPPED, _LEFT_OUT, _OTHER_VOWEL, _PUT_IN, _OTHER_LETTER = 0.0, 0.5, 1.0, 1.5, 2.0, 3.0
_FIRST_LETTER = 2.0

# A string's hash is the top bits of the sum of code point * _BASE ** (place + 1), modulo 2 ** 32.
_BASE = np.uint32(0x9E3779B1)
_HASH_BITS = 21
_SHIFT = np.uint32(32 - _HASH_BITS)
_POWERS = np.full(32, _BASE).cumprod(dtype=np.uint32)
_LETTER_TERMS = _POWERS[:, None] * np.arange(ord("a"), ord("z") + 1, dtype=np.uint32)


def fold(word: str) -> str:
    """The form under which a word is looked up: ragù, RAGU and ragu' all give ragu."""
    if not word.isascii():
        bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", word))
        word = unicodedata.normalize("NFC", bare).replace("’", "'")
    word = word.lower()
    return word.rstrip("'`") or word


class Speller:
    """Finds the listed word that a string with one typo most likely stands for.

    Nearly all such strings come from putting in one of 26 letters. Their hashes follow from the
    string's own by arithmetic, so only the few that some listed word shares are ever built.
    """

    def __init__(self, words: Mapping[str, int]) -> None:
        """`words` gives each listed word's rank, the commonest first."""
        self._words = words
        short = [word for word in words if 0 < len(word) < len(_POWERS)]
        lengths = np.fromiter(map(len, short), np.intp, len(short))
        starts = lengths.cumsum() - lengths
        codes = _code_points("".join(short))
        terms = codes * _POWERS[np.arange(len(codes)) - starts.repeat(lengths)]
        self._hashes = np.zeros(1 << _HASH_BITS, bool)
        self._hashes[np.add.reduceat(terms, starts, dtype=np.uint32) >> _SHIFT] = True

    def __call__(self, word: str) -> str | None:
        """The word meant by a folded string: a common one, reached by a likely slip."""
        return min(
            self.near(word),
            key=lambda meant: _slip_cost(word, meant) + math.log1p(self._words[meant]) / 2,
            default=None,
        )

    def near(self, word: str) -> list[str]:
        """The listed words one typo or one held letter ("gooood") away, commonest first."""
        found: list[str] = []
        if word in self._words or not word.isalpha() or len(word) not in _RESPELT_LENGTHS:
            return found
        if _HELD_LETTER.search(word):
            found += (_HELD_LETTER.sub(r"\1\1", word), _HELD_LETTER.sub(r"\1", word))
        for cut, letter in enumerate(word):
            left, rest = word[:cut], word[cut + 1 :]
            found += (left + rest, f"{left}{rest[:1]}{letter}{rest[1:]}")
        size = len(word) + 1
        terms = _code_points(f"{word}\0") * _POWERS[:size]
        after = terms[::-1].cumsum(dtype=np.uint32)[::-1]
        # The hash of the string with a gap opened at each place, and with its letter taken out.
        gapped = after[0] + np.array([after * (_BASE - 1), -terms])
        hashes = gapped[:, :, None] + _LETTER_TERMS[:size]
        for hit in self._hashes.take(hashes >> _SHIFT).ravel().nonzero()[0].tolist():
            place, index = divmod(hit, len(ascii_lowercase))
            replaces, cut = divmod(place, size)
            found.append(word[:cut] + ascii_lowercase[index] + word[cut + replaces :])
        return sorted(filter(self._words.__contains__, found), key=self._words.__getitem__)


def _slip_cost(typed: str, meant: str) -> float:
    """How unlikely it is that someone who meant one word typed the other, in nats."""
    place = next((i for i, (a, b) in enumerate(zip(typed, meant)) if a != b), None)
    place = min(len(typed), len(meant)) if place is None else place
    cost = _FIRST_LETTER if place == 0 else 0.0
    if len(typed) != len(meant):
        longer = max(typed, meant, key=len)
        if place and longer[place] == longer[place - 1]:
            return _DOUBLED
        return cost + (_LEFT_OUT if longer is meant else _PUT_IN)
    if sorted(typed) == sorted(meant):
        return cost + _SWAPPED
    return cost + (_OTHER_VOWEL if {typed[place], meant[place]} <= _VOWELS else _OTHER_LETTER)


def _code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)
