"""The names in a batch of Docs, as flat arrays of their pieces."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..layers.packing import positions, runs
from ..words.pieces import Pieces

Bounds = Sequence[tuple[int, int]]


class NameTooLongError(ValueError):
    """A name has more tokens than the tagger's `max_length`."""


class Names(NamedTuple):
    """Names laid end to end, as rows of their batch's pieces. None is empty."""

    pieces: Pieces
    rows: np.ndarray
    lengths: np.ndarray

    @property
    def starts(self) -> np.ndarray:
        """Where each name begins in `rows`."""
        return self.lengths.cumsum() - self.lengths

    @property
    def ids(self) -> np.ndarray:
        """Each piece's word."""
        return self.pieces.ids[self.rows]

    @property
    def places(self) -> np.ndarray:
        """Each piece's place in its name."""
        return positions(self.lengths)

    @property
    def joined(self) -> np.ndarray:
        """Whether the name's next piece follows without a space."""
        joined = self.pieces.joined[self.rows]
        joined[self.lengths.cumsum() - 1] = False
        return joined


def check_lengths(doc: Doc, bounds: Bounds, max_length: int) -> None:
    """Raise NameTooLongError if any of these token ranges is over the limit."""
    for start, end in bounds:
        if end - start > max_length:
            raise NameTooLongError(
                f"The name starting {doc[start : start + 6].text[:60]!r} has {end - start:,} "
                f"tokens, and head_noun_tagger's max_length is {max_length:,}. For prose, set "
                'scope="sentences" or scope="noun_chunks".'
            )


def collect_names(pieces: Pieces, bounds: Sequence[Bounds]) -> Names:
    """The names that these token ranges mark in each Doc."""
    ranges = [(index, *pair) for index, pairs in enumerate(bounds) for pair in pairs]
    table = np.array(ranges, np.intp).reshape(-1, 3)
    starts, ends = pieces.rows_of(table[:, :1], table[:, 1:]).T
    filled = starts < ends
    lengths = (ends - starts)[filled]
    return Names(pieces, runs(starts[filled], lengths), lengths)
