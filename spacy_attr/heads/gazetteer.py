"""Statistics of an unlabelled list of names: the nine features of Magnini et al. (2018).

Only counts are kept, with a hash of each name to recognise it by.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat

import numpy as np

from ..archive import Arrays, pack_strings, unpack_strings
from ..layers.packing import positions

N_WORD_STATISTICS = 6
UNLISTED = 0

# What is summed for a word over its occurrences, in this order.
_COUNT, _NAME_LENGTH, _POSITION, _ALONE, _FIRST, _LAST = range(N_WORD_STATISTICS)
_TYPICAL_LENGTH = 5.0
_LONGEST = 30


class Gazetteer:
    """Immutable counts of words and bigrams. Words are known by id, and names by their ids."""

    def __init__(self, arrays: Arrays | None = None) -> None:
        self.arrays = arrays or {
            "words": pack_strings([""]),
            "sums": np.zeros((1, N_WORD_STATISTICS), np.float32),
            "bigrams": np.zeros(1, np.int64),
            "bigram_counts": np.zeros(1, np.float32),
            "names": np.zeros(0, np.uint64),
        }
        words = unpack_strings(self.arrays["words"])
        self._ids = dict(zip(words, range(len(words))))
        self._ratios = _ratios(self.arrays["sums"])
        first_counts = self.arrays["sums"][self.arrays["bigrams"] >> 32, _COUNT]
        self._probabilities = self.arrays["bigram_counts"] / np.maximum(first_counts, 1)

    def __len__(self) -> int:
        return len(self.arrays["names"])

    def extended(self, names: Iterable[Sequence[str]]) -> "Gazetteer":
        """A gazetteer that also counts these names, given as folded words. Repeats count once."""
        distinct = [name for name in dict.fromkeys(map(tuple, names)) if name]
        if not distinct:
            return self
        known = dict(self._ids)
        ids = np.array([known.setdefault(word, len(known)) for word in chain(*distinct)])
        lengths = np.array(list(map(len, distinct)))
        hashes = _name_hashes(ids, lengths)
        new = ~np.isin(hashes, self.arrays["names"])
        ids, lengths = ids[new.repeat(lengths)], lengths[new]

        sums = np.zeros((len(known), N_WORD_STATISTICS), np.float32)
        sums[: len(self._ids)] = self.arrays["sums"]
        np.add.at(sums, ids, _occurrences(lengths))
        pairs = _bigrams(ids)[positions(lengths)[1:] > 0]
        bigrams, where = np.unique(np.append(self.arrays["bigrams"], pairs), return_inverse=True)
        counts = np.bincount(where, np.append(self.arrays["bigram_counts"], np.ones(len(pairs))))
        return Gazetteer(
            {
                "words": pack_strings(list(known)),
                "sums": sums,
                "bigrams": bigrams,
                "bigram_counts": counts.astype(np.float32),
                "names": np.union1d(self.arrays["names"], hashes),
            }
        )

    def ids(self, words: Sequence[str]) -> list[int]:
        """The id of each folded word, or UNLISTED."""
        return list(map(self._ids.get, words, repeat(UNLISTED)))

    def count(self, word: str) -> float:
        """How often a folded word occurs."""
        return self.arrays["sums"].item(self._ids.get(word, UNLISTED), _COUNT)

    def word_features(self, ids: np.ndarray) -> np.ndarray:
        """Frequency, mean name length, mean position, can stand alone, share first, share last."""
        return self._ratios.take(ids, axis=0)

    def bigram_probability(self, ids: np.ndarray) -> np.ndarray:
        """P(word | previous word) for each word but the first."""
        return self._look_up(self._probabilities, _bigrams(ids))

    def as_unseen(self, ids: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """`word_features` and `bigram_probability`, each name left out of the counts in turn.

        Training uses these, or the network would trust counts that a new name never has.
        """
        hashes, listed = _name_hashes(ids, lengths), self.arrays["names"]
        own = (listed.searchsorted(hashes, "right") > listed.searchsorted(hashes)).repeat(lengths)
        name = np.arange(len(lengths)).repeat(lengths)
        sums = self.arrays["sums"][ids]
        sums -= _totals(name << 32 | ids, _occurrences(lengths) * own[:, None])
        bigrams, within = _bigrams(ids), name[1:] == name[:-1]
        repeats = name[1:] << 32 | np.unique(bigrams, return_inverse=True)[1]
        counts = self._look_up(self.arrays["bigram_counts"], bigrams)
        counts -= _totals(repeats, own[1:] & within)
        return _ratios(sums), within * counts / np.maximum(sums[:-1, _COUNT], 1)

    def _look_up(self, values: np.ndarray, bigrams: np.ndarray) -> np.ndarray:
        listed = self.arrays["bigrams"]
        rows = listed.searchsorted(bigrams)
        return values.take(rows, mode="clip") * (listed.take(rows, mode="clip") == bigrams)


def _occurrences(lengths: np.ndarray) -> np.ndarray:
    place, length = positions(lengths), lengths.repeat(lengths)
    sizes = (np.ones(len(place)), length.clip(max=_LONGEST), place.clip(max=_LONGEST))
    return np.array([*sizes, length == 1, place == 0, place == length - 1], np.float32).T


def _ratios(sums: np.ndarray) -> np.ndarray:
    count = sums[:, _COUNT]
    features = sums / np.maximum(count, 1)[:, None]
    features[:, _COUNT] = np.log1p(count)
    features[:, _ALONE] = sums[:, _ALONE]
    features[:, :_ALONE] /= _TYPICAL_LENGTH
    return features


def _bigrams(ids: np.ndarray) -> np.ndarray:
    return ids[:-1] << 32 | ids[1:]


def _totals(keys: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the sum of the rows that have its key."""
    group = np.unique(keys, return_inverse=True)[1]
    totals = np.zeros(values.shape, np.float32)
    np.add.at(totals, group, values)
    return totals[group]


def _name_hashes(ids: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    mixed = (positions(lengths) << 32 | ids).astype(np.uint64)
    for _ in range(2):
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return np.add.reduceat(mixed, lengths.cumsum() - lengths)
