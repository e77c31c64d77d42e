"""Stepping through many sequences at once, in both directions, without padding."""

from collections.abc import Iterator

import numpy as np


class Packing:
    """A time-major order for sequences that are laid end to end.

    Sequences are taken longest first, so those still running at any step are a prefix.
    `rows[0]` lists the items as read left to right, and `rows[1]` as read right to left.
    `steps` holds each step's slice of that order.
    """

    def __init__(self, lengths: np.ndarray) -> None:
        self.ends = lengths.cumsum() - 1
        self.starts = self.ends - lengths + 1
        order = (-lengths).argsort(kind="stable")
        running = np.arange(lengths[order[0]])[:, None] < lengths[order]
        step, rank = running.nonzero()
        sequence = order[rank]
        self.rows = np.array([self.starts[sequence] + step, self.ends[sequence] - step])
        edges = running.sum(axis=1).cumsum().tolist()
        self.steps = list(map(slice, [0, *edges], edges))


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
