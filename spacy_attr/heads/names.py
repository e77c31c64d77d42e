"""The names in a batch of Docs, as flat arrays of their tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.attrs import IS_SPACE, ORTH, SPACY
from spacy.tokens import Doc

from .packing import positions

MAX_NAME_TOKENS = 50_000

Bounds = Sequence[tuple[int, int]]

_COLUMNS: list[int | str] = [ORTH, SPACY, IS_SPACE]


class NameTooLongError(ValueError):
    """A name has more tokens than the tagger's `max_length`."""


class Names(NamedTuple):
    """Names laid end to end. Whitespace tokens are left out, and so are names with no other."""

    orths: np.ndarray
    joined: np.ndarray  # Whether the name's next token follows without a space.
    tokens: np.ndarray  # Each token's index in its Doc.
    places: np.ndarray  # And in its name.
    lengths: np.ndarray
    docs: np.ndarray  # Each name's Doc, by its index in the batch.

    @property
    def starts(self) -> np.ndarray:
        """Where each name begins in the arrays of tokens."""
        return self.lengths.cumsum() - self.lengths

    def select(self, chosen: np.ndarray) -> tuple["Names", np.ndarray]:
        """Some of the names, and the rows that their tokens had."""
        lengths = self.lengths[chosen]
        places = positions(lengths)
        rows = self.starts[chosen].repeat(lengths) + places
        by_token = (self.orths[rows], self.joined[rows], self.tokens[rows], places)
        return Names(*by_token, lengths, self.docs[chosen]), rows


def check_lengths(doc: Doc, bounds: Bounds, max_length: int) -> None:
    """Raise NameTooLongError if any of these token ranges is over the limit."""
    for start, end in bounds:
        if end - start > max_length:
            raise NameTooLongError(
                f"The name starting {doc[start : start + 6].text[:60]!r} has {end - start:,} "
                f"tokens, and head_noun_tagger's max_length is {max_length:,}. For prose, set "
                'scope="sentences" or scope="noun_chunks".'
            )


def collect_names(docs: Sequence[Doc], bounds: Sequence[Bounds]) -> Names:
    """The names that these token ranges mark in each Doc."""
    pieces: list[np.ndarray] = []
    layout: list[int] = []
    for index, (doc, ranges) in enumerate(zip(docs, bounds)):
        array = doc.to_array(_COLUMNS)
        for start, end in ranges:
            pieces.append(array if end - start == len(array) else array[start:end])
            layout += index, start, end - start
    table = np.concatenate(pieces or [np.empty((0, len(_COLUMNS)), np.uint64)])
    owners, firsts, lengths = np.array(layout, np.intp).reshape(-1, 3).T
    places = positions(lengths)
    tokens = firsts.repeat(lengths) + places
    names = Names(table[:, 0], table[:, 1] == 0, tokens, places, lengths, owners)
    if np.count_nonzero(table[:, 2]):
        names = _without_spaces(names, table[:, 2] == 0)
    names.joined[names.lengths.cumsum() - 1] = False
    return names


def _without_spaces(names: Names, keep: np.ndarray) -> Names:
    joined = names.joined & np.append(keep[1:], False)
    lengths = np.add.reduceat(keep, names.starts, dtype=np.intp)
    by_token = (names.orths[keep], joined[keep], names.tokens[keep], positions(lengths))
    return Names(*by_token, lengths[lengths > 0], names.docs[lengths > 0])
