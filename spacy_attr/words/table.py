"""A quantised table of word vectors that has an answer for any string."""

import hashlib
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from ..archive import Arrays, dump_archive, load_archive, pack_strings, unpack_strings
from ..layers.packing import flatten, weighted_sums
from .cache import Resolved, WordCache
from .spelling import Speller, fold
from .subwords import fit_subwords, ngrams

# How far a vector can be trusted, by the way it was found.
KNOWN, RESPELT, GUESSED, MISSING = 1.0, 0.75, 0.25, 0.0

_PARTS = re.compile(r"[^\s_/\-‐-―]+")
_FINEST = 127
_LONGEST_GUESS = 40
_MOST_PARTS = 32

# Pipes that were saved with the same table share one copy of it.
_loaded: "WeakValueDictionary[str, WordTable]" = WeakValueDictionary()


class Lookup(NamedTuple):
    """A vector for each word, and how far each can be trusted."""

    vectors: np.ndarray
    trust: np.ndarray


class WordTable:
    """Immutable word vectors, stored as 8-bit integers with a scale a row.

    Words are listed commonest first. The rows after theirs belong to character n-grams.
    """

    def __init__(self, arrays: Arrays, fingerprint: str) -> None:
        self.fingerprint = fingerprint
        self._arrays = arrays
        self._codes, self._scales = arrays["codes"], arrays["scales"]
        self.words = unpack_strings(arrays["words"])
        self._rows = dict(zip(self.words, range(len(self.words))))
        self.cache = WordCache(self.resolve, self.width)

    @classmethod
    def build(
        cls,
        words: Sequence[str],
        vectors: np.ndarray,
        *,
        levels: int = _FINEST,
        subwords: int = 12_000,
    ) -> "WordTable":
        """Make a table from words, commonest first, and their vectors.

        Of the spellings that fold to one word, the plain one wins, or else the first.
        Fewer `levels` (steps on each side of zero) make a table that compresses better.
        """
        chosen: dict[str, int] = {}
        for row, word in enumerate(words):
            key = fold(word)
            if key.isprintable() and key.strip() and (key == word or key not in chosen):
                chosen[key] = row
        if not chosen or not np.isfinite(vectors).all():
            raise ValueError("A word table needs at least one word, and finite vectors.")
        keys = list(chosen)
        vectors = np.asarray(vectors[list(chosen.values())], dtype=np.float32)
        grams, gram_vectors = fit_subwords(keys, vectors, subwords)
        codes, scales = _quantise(np.concatenate([vectors, gram_vectors]), levels)
        arrays = {
            "words": pack_strings(keys),
            "ngrams": pack_strings(grams),
            "codes": codes,
            "scales": scales,
        }
        digest = hashlib.sha256()
        for array in arrays.values():
            digest.update(array.tobytes())
        return cls(arrays, digest.hexdigest()[:16])

    @classmethod
    def load(cls, source: Path | bytes) -> "WordTable":
        """Read a table that `to_bytes` wrote."""
        header, arrays, _ = load_archive("words", source)
        fingerprint = header["fingerprint"]
        table = _loaded.get(fingerprint)
        if table is None:
            table = _loaded[fingerprint] = cls(arrays, fingerprint)
        return table

    def to_bytes(self) -> bytes:
        """The table as an archive."""
        return dump_archive("words", {"fingerprint": self.fingerprint}, self._arrays)

    def __reduce__(self) -> tuple[type["WordTable"], tuple[Arrays, str]]:
        return WordTable, (self._arrays, self.fingerprint)

    @property
    def width(self) -> int:
        """The length of a vector."""
        return self._codes.shape[1]

    def __contains__(self, word: str) -> bool:
        return fold(word) in self._rows

    def lookup(self, texts: Sequence[str], *, last_weight: float = 1.0) -> Lookup:
        """Vectors for words or phrases, whatever their case and accents.

        An unlisted phrase is the mean of its words, the last one counting `last_weight` times.
        An unlisted word is the listed one that it misspells, or else the mean of its n-grams.
        What has none of these, such as a model number, gets zeros.
        """
        rows = np.fromiter(map(self._rows.get, texts, repeat(-1)), np.intp, len(texts))
        unlisted, phrases = [], []
        for i in np.flatnonzero(rows < 0).tolist():
            key = fold(texts[i])
            if key in self._rows:
                rows[i] = self._rows[key]
            else:
                unlisted.append(i)
                phrases.append(_PARTS.findall(key)[-_MOST_PARTS:] or [""])
        vectors = self._codes[rows] * self._scales[rows, None]
        trust = np.full(len(texts), KNOWN, dtype=np.float32)
        if unlisted:
            vectors[unlisted], trust[unlisted] = self._compose(phrases, last_weight)
        return Lookup(vectors, trust)

    def resolve(self, folded: Sequence[str], *, respell: bool = True) -> Resolved:
        """What the table makes of single folded words. The cache calls this once for each."""
        meant = list(folded)
        rows = np.fromiter(map(self._rows.get, folded, repeat(-1)), np.intp, len(folded))
        trust = np.where(rows < 0, MISSING, KNOWN).astype(np.float32)
        guessed, grams = [], []
        for i in np.flatnonzero(rows < 0).tolist():
            word = folded[i]
            if not word.isalpha() or len(word) > _LONGEST_GUESS:
                continue
            if respell and (near := self.speller(word)):
                meant[i], rows[i], trust[i] = near, self._rows[near], RESPELT
            elif found := list(filter(None, map(self._ngram_rows.get, ngrams(word)))):
                guessed.append(i)
                grams.append(found)
        codes, scales = self._codes[rows], self._scales[rows] * (rows >= 0)
        if guessed:
            flat, sizes = flatten(grams)
            sums = weighted_sums(self._codes[flat], self._scales[flat], sizes)
            codes[guessed], scales[guessed] = _quantise(sums / sizes[:, None], _FINEST)
            trust[guessed] = GUESSED
        return Resolved(meant, codes, scales, trust)

    @cached_property
    def speller(self) -> Speller:
        """The one speller of this table's words."""
        return Speller(self._rows)

    def _compose(self, phrases: list[list[str]], last_weight: float) -> Lookup:
        words = self.cache.current()
        ids, sizes = words.ids(list(chain(*phrases))), np.array(list(map(len, phrases)))
        starts = sizes.cumsum() - sizes
        vectors, trust = words.vectors(ids), words.trust[ids]
        weights = trust.copy()
        weights[starts + sizes - 1] *= last_weight
        totals = weighted_sums(vectors, weights, sizes)
        # A mean is shorter than its parts; a phrase should weigh as much as a word.
        wanted = np.add.reduceat(weights * _lengths(vectors), starts)
        totals *= (wanted / (np.add.reduceat(weights, starts) * _lengths(totals) + 1e-12))[:, None]
        return Lookup(totals, np.maximum.reduceat(trust, starts))

    @cached_property
    def _ngram_rows(self) -> dict[str, int]:
        grams = unpack_strings(self._arrays["ngrams"])
        return {gram: row for row, gram in enumerate(grams, len(self.words))}


def _lengths(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", vectors, vectors))


def _quantise(vectors: np.ndarray, levels: int) -> tuple[np.ndarray, np.ndarray]:
    scales = np.abs(vectors).max(axis=1) / np.float32(levels)
    return (vectors / np.maximum(scales, 1e-12)[:, None]).round().astype(np.int8), scales
