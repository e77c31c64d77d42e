"""Sequences of different lengths, laid end to end in one array."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import torch
from torch.nn.functional import embedding_bag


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


def runs(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The rows of runs that begin at `starts`, laid end to end."""
    return starts.repeat(lengths) + positions(lengths)


def flatten(lists: Sequence[Sequence[int]]) -> tuple[np.ndarray, np.ndarray]:
    """Lists of integers laid end to end, and their lengths."""
    lengths = np.fromiter(map(len, lists), np.intp, len(lists))
    return np.fromiter(chain.from_iterable(lists), np.intp, lengths.sum()), lengths


def weighted_sums(rows: np.ndarray, weights: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The weighted sum of each run of rows."""
    return embedding_bag(
        torch.arange(len(rows)),
        torch.from_numpy(rows).float(),
        torch.from_numpy(lengths.cumsum() - lengths),
        mode="sum",
        per_sample_weights=torch.from_numpy(weights),
    ).numpy()
