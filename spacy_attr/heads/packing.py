"""Stepping through many sequences at once, in both directions, without padding."""

from collections.abc import Iterator
from functools import cache

import numpy as np


class Packing:
    """A time-major order for sequences that are laid end to end.

    Sequences are taken longest first, so those still running at any step are a prefix.
    `rows[0]` lists the items as read left to right, and `rows[1]` as read right to left.
    `places` is the inverse of each, and `steps` holds each step's slice of that order.
    """

    def __init__(self, lengths: np.ndarray) -> None:
        self.ends = lengths.cumsum() - 1
        self.starts = self.ends - lengths + 1
        order = (-lengths).argsort(kind="stable")
        running = len(lengths) - np.bincount(lengths)[:-1].cumsum()
        step, sequence = np.arange(len(running)).repeat(running), order[positions(running)]
        self.rows = np.array([self.starts[sequence] + step, self.ends[sequence] - step])
        self.places = np.empty_like(self.rows)
        self.places[[[0], [1]], self.rows] = np.arange(len(step))
        edges = running.cumsum().tolist()
        self.steps = list(map(slice, [0, *edges], edges))


def pack_one(length: int) -> Packing:
    """The Packing of a single sequence."""
    return _pack_short(length) if length <= 64 else Packing(np.array([length]))


@cache
def _pack_short(length: int) -> Packing:
    return Packing(np.array([length]))


def positions(lengths: np.ndarray) -> np.ndarray:
    """Each item's place in its sequence, for sequences laid end to end."""
    if len(lengths) == 1:
        return np.arange(lengths[0])
    starts = (lengths.cumsum() - lengths).repeat(lengths)
    return np.arange(len(starts)) - starts


def length_groups(lengths: np.ndarray, size: int) -> Iterator[np.ndarray]:
    """Indices of sequences of like length, at most `size` items a group even if padded.

    A sequence longer than that is a group by itself.
    """
    order = (-lengths).argsort(kind="stable")
    start = 0
    while start < len(order):
        end = start + max(1, size // int(lengths[order[start]]))
        yield order[start:end]
        start = end
