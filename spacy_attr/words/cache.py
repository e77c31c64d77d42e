"""A bounded store for whatever a network computes from a word alone."""

import threading
from collections.abc import Callable
from itertools import repeat

import numpy as np
from spacy.strings import StringStore

Compute = Callable[[list[str]], np.ndarray]


class WordCache:
    """Rows of floats keyed by a word's hash, emptied when full.

    It keeps no spaCy strings or lexemes, so it stays valid across memory zones.
    Threads can share it, and a pickled copy starts empty.
    """

    def __init__(self, capacity: int = 65_536) -> None:
        self._capacity = capacity
        self._lock = threading.Lock()
        self._slots: dict[int, int] = {}
        self._rows = np.empty((0, 0), dtype=np.float32)

    def __reduce__(self) -> tuple[type["WordCache"], tuple[int]]:
        return WordCache, (self._capacity,)

    def gather(self, orths: np.ndarray, strings: StringStore, compute: Compute) -> np.ndarray:
        """A row for each of one or more hashes; `compute` gets the words not yet stored."""
        if len(orths) > self._capacity:
            starts = range(0, len(orths), self._capacity)
            pieces = (orths[start : start + self._capacity] for start in starts)
            return np.concatenate([self.gather(piece, strings, compute) for piece in pieces])
        keys = orths.tolist()
        with self._lock:
            slots = self._find(keys)
            new = list(dict.fromkeys(orths[slots < 0].tolist()))
            if len(self._slots) + len(new) > self._capacity:
                self._slots.clear()
                new = list(dict.fromkeys(keys))
            if new:
                self._store(new, compute([strings[key] for key in new]))
                slots = self._find(keys)
            return self._rows.take(slots, axis=0)

    def _find(self, keys: list[int]) -> np.ndarray:
        return np.fromiter(map(self._slots.get, keys, repeat(-1)), np.intp, len(keys))

    def _store(self, keys: list[int], rows: np.ndarray) -> None:
        if not self._slots:
            self._rows = np.empty((self._capacity, rows.shape[1]), dtype=np.float32)
        start = len(self._slots)
        self._rows[start : start + len(keys)] = rows
        self._slots.update(zip(keys, range(start, start + len(keys))))
