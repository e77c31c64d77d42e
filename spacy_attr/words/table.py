"""A quantised table of word vectors that has an answer for any string."""

import hashlib
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from ..archive import Arrays, dump_archive, load_archive, pack_strings, unpack_strings
from .spelling import Respeller, fold
from .subwords import fit_subwords, ngrams

# How far a vector can be trusted, by the way it was found.
KNOWN, RESPELT, GUESSED, MISSING = 1.0, 0.75, 0.25, 0.0

_PARTS = re.compile(r"[^\s_/\-‐-―]+")
_RESPELT_LENGTHS = range(4, 25)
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

    @classmethod
    def build(
        cls, words: Sequence[str], vectors: np.ndarray, *, levels: int = 127, subwords: int = 12_000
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
        vectors = np.concatenate([vectors, gram_vectors])
        scales = np.abs(vectors).max(axis=1) / np.float32(levels)
        vectors /= np.maximum(scales, 1e-12)[:, None]
        arrays = {
            "words": pack_strings(keys),
            "ngrams": pack_strings(grams),
            "codes": vectors.round().astype(np.int8),
            "scales": scales,
        }
        digest = hashlib.sha256()
        for array in arrays.values():
            digest.update(array.tobytes())
        return cls(arrays, digest.hexdigest()[:16])

    @classmethod
    def load(cls, source: Path | bytes) -> "WordTable":
        """Read a table that `to_bytes` wrote."""
        header, arrays = load_archive("words", source)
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

    def lookup(
        self, words: Sequence[str], *, last_weight: float = 1.0, respell: bool = True
    ) -> Lookup:
        """Vectors for words or phrases, whatever their case and accents.

        An unlisted phrase is the mean of its words, the last one counting `last_weight` times.
        An unlisted word is the commonest word one typo away, or else the mean of its n-grams.
        What has none of these, such as a model number, gets zeros.
        `respell=False` is for a caller that has already chosen among the `respellings`.
        """
        rows = np.fromiter(map(self._rows.get, words, repeat(-1)), np.intp, len(words))
        trust = np.full(len(words), KNOWN, dtype=np.float32)
        unlisted = {}
        for i in np.flatnonzero(rows < 0).tolist():
            key = fold(words[i])
            row = self._rows.get(key)
            if row is None:
                unlisted[i] = key
            else:
                rows[i] = row
        vectors = self._vectors(rows)
        for i, key in unlisted.items():
            vectors[i], trust[i] = self._fall_back(key, last_weight, respell)
        return Lookup(vectors, trust)

    def respellings(self, folded: str) -> list[str]:
        """The listed words one typo away from an unlisted one, commonest first."""
        if folded in self._rows or not folded.isalpha() or len(folded) not in _RESPELT_LENGTHS:
            return []
        return sorted(self._respell(folded), key=self._rows.__getitem__)

    def _vectors(self, rows: np.ndarray) -> np.ndarray:
        vectors = self._codes[rows].astype(np.float32)
        vectors *= self._scales[rows, None]
        return vectors

    def _fall_back(
        self, key: str, last_weight: float, respell: bool
    ) -> tuple[np.ndarray | float, float]:
        parts = _PARTS.findall(key)[-_MOST_PARTS:]
        if parts and parts != [key]:
            return self._compose(parts, last_weight)
        if not key.isalpha() or len(key) > _LONGEST_GUESS:
            return 0.0, MISSING
        if respell and (near := self.respellings(key)):
            row = self._rows[near[0]]
            return self._codes[row] * self._scales[row], RESPELT
        rows = [row for row in map(self._ngram_rows.get, ngrams(key)) if row is not None]
        if not rows:
            return 0.0, MISSING
        return self._scales.take(rows) @ self._codes.take(rows, axis=0) / len(rows), GUESSED

    def _compose(self, parts: list[str], last_weight: float) -> tuple[np.ndarray | float, float]:
        vectors, trust = self.lookup(parts)
        lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
        weights = trust.copy()
        weights[-1] *= last_weight
        total = weights @ vectors
        if not total.any():
            return 0.0, MISSING
        # A mean is shorter than its parts; a phrase should weigh as much as a word.
        return total * (weights @ lengths / weights.sum() / np.sqrt(total @ total)), trust.max()

    @cached_property
    def _respell(self) -> Respeller:
        return Respeller(self._rows)

    @cached_property
    def _ngram_rows(self) -> dict[str, int]:
        grams = unpack_strings(self._arrays["ngrams"])
        return {gram: row for row, gram in enumerate(grams, len(self.words))}
