"""Finds listed phrases in a value, whatever their case, accents, hyphens and number."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from ..words.spelling import fold
from ..words.table import KNOWN, WordTable
from .inflection import singular_word
from .lexicon import Forms, by_term, load, split_terms

# Only so many words of a value are read.
MAX_WORDS = 64

_POSSESSIVE = re.compile(r"'s\b")
_WORD = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*|\+|#(?!\w)")
_RESPELT_LENGTHS = range(4, 25)

Words = tuple[str, ...]


class Match(NamedTuple):
    """The words of a value that a phrase covers, and what the phrase stands for."""

    start: int
    end: int
    meaning: str


def split_words(text: str, lang: str) -> Words:
    """The words of a text, in the form in which they are compared."""
    spellings = _spellings(lang)
    words = _WORD.findall(_POSSESSIVE.sub("", fold(text)))[:MAX_WORDS]
    singulars = (singular_word(spellings.get(word, word), lang) for word in words)
    return tuple(spellings.get(word, word) for word in singulars)


class Phrases:
    """Phrases and what each stands for. Of two that read the same, the first counts."""

    def __init__(self, meanings: Iterable[tuple[str, str]], lang: str) -> None:
        self._before, self._after = _negators(lang)
        self._meanings: dict[str, str] = {}
        self._longest = 1
        for phrase, meaning in meanings:
            if words := split_words(phrase, lang):
                self._meanings.setdefault(_key(words), meaning)
                self._longest = max(self._longest, len(words) + 1)

    def get(self, words: Sequence[str]) -> str | None:
        """What these words stand for as a whole."""
        return self._meanings.get(_key(words))

    def find(self, words: Words) -> list[Match]:
        """The longest phrases from left to right, without those that the value denies."""
        matches, start = [], 0
        while start < len(words):
            for end in range(min(start + self._longest, len(words)), start, -1):
                if (meaning := self.get(words[start:end])) is not None:
                    if not self._is_denied(words, start, end):
                        matches.append(Match(start, end, meaning))
                    break
            start = end
        return matches

    def has_negator(self, words: Words) -> bool:
        """Whether a value denies something."""
        return not (self._before.isdisjoint(words) and self._after.isdisjoint(words[1:]))

    def respell(self, words: Words, table: WordTable) -> Words:
        """The words, with each that the table lacks changed to a phrase one typo away."""
        trust = table.lookup(words).trust
        return tuple(
            next(filter(self._meanings.__contains__, _one_typo_away(word)), word)
            if known < KNOWN and len(word) in _RESPELT_LENGTHS and word.isalpha()
            else word
            for word, known in zip(words, trust)
        )

    def _is_denied(self, words: Words, start: int, end: int) -> bool:
        before, after = words[max(start - 1, 0) : start], words[end : end + 1]
        return not (self._before.isdisjoint(before) and self._after.isdisjoint(after))


def _one_typo_away(word: str) -> Iterator[str]:
    """The strings that differ by one slip and start with the same letter."""
    for cut in range(1, len(word) + 1):
        left, rest = word[:cut], word[cut:]
        yield left + rest[1:2] + rest[:1] + rest[2:]
        yield left + rest[1:]
        for letter in ascii_lowercase:
            yield from (left + letter + rest, left + letter + rest[1:])


def _key(words: Sequence[str]) -> str:
    """Words run together, so that "off white" is "offwhite", but 1 2 is not 12."""
    return "".join(word if word.isalpha() else f" {word} " for word in words)


@cache
def _spellings(lang: str) -> dict[str, str]:
    return by_term(load(Forms, lang).spellings)


@cache
def _negators(lang: str) -> tuple[frozenset[str], frozenset[str]]:
    forms = load(Forms, lang)
    before, after = split_terms(forms.negators_before), split_terms(forms.negators_after)
    return frozenset(before), frozenset(after)
