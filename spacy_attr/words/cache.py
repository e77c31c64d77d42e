"""The one bounded store of all that is worked out from a word alone."""

import re
import threading
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary
from zlib import crc32

import numpy as np

from .spelling import fold

# Once a cache holds this many words or tokens, the next batch starts an empty one.
CAPACITY = 100_000
N_HASHES = 7
# A token's piece is stored as one integer: its offset in the token above its word's id.
OFFSET_SHIFT = 32

_LETTERS = r"(?:[^\W\d_][\u0300-\u036f]*)+"
# A run of letters with its apostrophes, a number, or a single mark.
PIECE = re.compile(rf"(?:^['’])?{_LETTERS}(?:['’]{_LETTERS})*(?:['’`]$)?|\d+(?:[.,]\d+)?|\S")
_WHOLE_TOKEN = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"000000000")
_LOWER, _UPPER = bytes(range(ord("a"), ord("z") + 1)), bytes(range(ord("A"), ord("Z") + 1))
_SHAPES = bytes.maketrans(_LOWER + _UPPER, b"a" * 26 + b"A" * 26)


class Resolved(NamedTuple):
    """For each word: the listed word that it stands for, its quantised vector, and its trust."""

    meant: list[str]
    codes: np.ndarray
    scales: np.ndarray
    trust: np.ndarray


Resolve = Callable[[Sequence[str]], Resolved]


class Reader:
    """Stands for one state of a network's weights. Its rows leave the cache when it is dropped."""


class Words:
    """The words met so far, by id. It only grows, so threads can share it and ids stay valid.

    It keeps no spaCy strings or lexemes, so it is valid across memory zones.
    """

    def __init__(self, resolve: Resolve, width: int) -> None:
        self._resolve = resolve
        self._lock = threading.RLock()
        self._ids: dict[str, int] = {}
        self._tokens: dict[bool, dict[int, tuple[int, ...]]] = {False: {}, True: {}}
        self._rows: WeakKeyDictionary[Reader, tuple[np.ndarray, np.ndarray]] = WeakKeyDictionary()
        self.folded: list[str] = []
        self.meant: list[str] = []
        self.lengths = np.zeros(0, np.intp)
        self.trust = np.zeros(0, np.float32)
        self.hashes = np.zeros((0, N_HASHES), np.uint32)
        self._codes = np.zeros((0, width), np.int8)
        self._scales = np.zeros(0, np.float32)

    def __len__(self) -> int:
        return max(len(self._ids), *map(len, self._tokens.values()))

    def ids(self, texts: Sequence[str]) -> np.ndarray:
        """The id of each word as written."""
        with self._lock:
            if new := [text for text in dict.fromkeys(texts) if text not in self._ids]:
                self._add(new)
        return np.fromiter(map(self._ids.__getitem__, texts), np.intp, len(texts))

    def cut(
        self, orths: list[int], spell: Callable[[set[int]], Mapping[int, str]], *, pieces: bool
    ) -> list[tuple[int, ...]]:
        """Each token's pieces, or the token whole. `spell` gives the text of new tokens."""
        known = self._tokens[pieces]
        if new := set(orths).difference(known):
            pattern = PIECE if pieces else _WHOLE_TOKEN
            found = {
                orth: [(0, text)]
                if text.isalpha()
                else [(match.start(), match[0]) for match in pattern.finditer(text)]
                for orth, text in spell(new).items()
            }
            self.ids([word for words in found.values() for _, word in words])
            for orth, words in found.items():
                known[orth] = tuple([at << OFFSET_SHIFT | self._ids[word] for at, word in words])
        return list(map(known.__getitem__, orths))

    def vectors(self, ids: np.ndarray) -> np.ndarray:
        """The words' vectors."""
        return self._codes[ids] * self._scales[ids, None]

    def rows(
        self, reader: Reader, ids: np.ndarray, compute: Callable[[np.ndarray], np.ndarray]
    ) -> np.ndarray:
        """What a network makes of one or more words. `compute` gets the ids that are new to it."""
        with self._lock:
            done, rows = self._rows.get(reader) or (np.zeros(0, bool), np.zeros((0, 0), np.float32))
            done = _with_room(done, len(self._ids))
            new = ids[~done[ids]]
            if len(new):
                new = np.unique(new)
                computed = compute(new)
                rows = _with_room(rows if len(rows) else computed[:0], len(self._ids))
                rows[new], done[new] = computed, True
                self._rows[reader] = done, rows
            return rows.take(ids, axis=0)

    def _add(self, texts: list[str]) -> None:
        folded = list(map(fold, texts))
        meant, codes, scales, trust = self._resolve(folded)
        columns = {
            "lengths": list(map(len, texts)),
            "trust": trust,
            "hashes": list(map(_hashes, texts, folded)),
            "_codes": codes,
            "_scales": scales,
        }
        start, end = len(self._ids), len(self._ids) + len(texts)
        for name, values in columns.items():
            array = _with_room(getattr(self, name), end)
            array[start:end] = values
            setattr(self, name, array)
        self.folded += folded
        self.meant += meant
        self._ids.update(zip(texts, count(start)))


class WordCache:
    """Hands out the current `Words`, and starts afresh when they are too many."""

    def __init__(self, resolve: Resolve, width: int, capacity: int = CAPACITY) -> None:
        self._resolve, self._width, self.capacity = resolve, width, capacity
        self._words = Words(resolve, width)

    def current(self) -> Words:
        """The words for one batch, whose ids mean nothing to a later call's."""
        if len(self._words) > self.capacity:
            self._words = Words(self._resolve, self._width)
        return self._words


def standard_vectors(vectors: np.ndarray, trust: np.ndarray) -> np.ndarray:
    """As networks read them: a listed word has unit variance, and a less certain one is shorter."""
    squares = np.einsum("ij,ij->i", vectors, vectors)
    return vectors * np.sqrt(trust * vectors.shape[1] / (squares + 1e-18))[:, None]


def _hashes(text: str, folded: str) -> tuple[int, ...]:
    """For the word, its start, two endings and its shape; then its capitals, and its digits."""
    exact = folded.encode("utf8", "replace")
    word = exact.translate(_DIGITS_AS_ZERO)
    capitals = text[:3].encode("ascii", "replace").translate(_SHAPES).translate(_DIGITS_AS_ZERO)
    features = (
        word,
        word[:3],
        word[-1:],
        word[-3:],
        word[:8].translate(_SHAPES),
        capitals,
        word[-2:] if word == exact else exact[:5],
    )
    return tuple(map(crc32, features, range(N_HASHES)))


def _with_room(array: np.ndarray, size: int) -> np.ndarray:
    if len(array) >= size:
        return array
    grown = np.zeros((max(size, 2 * len(array), 1024), *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown
