"""The names in a batch of Docs, as flat arrays of their tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.attrs import IS_SPACE, ORTH, SPACY
from spacy.tokens import Doc

MAX_NAME_TOKENS = 50_000

Bounds = Sequence[tuple[int, int]]

_COLUMNS = (ORTH, SPACY, IS_SPACE)


class NameTooLongError(ValueError):
    """A name has more tokens than the tagger's `max_length`."""


class Names(NamedTuple):
    """Names laid end to end. Whitespace tokens are left out, and so are names with no other."""

    orths: np.ndarray
    joined: np.ndarray  # Whether the name's next token follows without a space.
    tokens: np.ndarray  # Each token's index in its Doc.
    lengths: np.ndarray
    docs: np.ndarray  # Each name's Doc, by its index in the batch.

    @property
    def starts(self) -> np.ndarray:
        """Where each name begins in the arrays of tokens."""
        return self.lengths.cumsum() - self.lengths

    def select(self, chosen: np.ndarray) -> tuple["Names", np.ndarray]:
        """Some of the names, and the rows that their tokens had."""
        lengths = self.lengths[chosen]
        rows = self.starts[chosen].repeat(lengths) + positions(lengths)
        by_token = (self.orths[rows], self.joined[rows], self.tokens[rows])
        return Names(*by_token, lengths, self.docs[chosen]), rows


def positions(lengths: np.ndarray) -> np.ndarray:
    """Each item's place in its sequence, for sequences laid end to end."""
    starts = (lengths.cumsum() - lengths).repeat(lengths)
    return np.arange(len(starts)) - starts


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
    pieces, owners, firsts = [np.empty((0, len(_COLUMNS)), np.uint64)], [], []
    for index, (doc, ranges) in enumerate(zip(docs, bounds)):
        array = doc.to_array(_COLUMNS)
        for start, end in ranges:
            pieces.append(array[start:end])
            owners.append(index)
            firsts.append(start)
    orths, spaced, is_space = np.concatenate(pieces).T
    lengths = np.fromiter(map(len, pieces[1:]), np.intp, len(owners))
    tokens = np.array(firsts, np.intp).repeat(lengths) + positions(lengths)
    names = Names(orths, spaced == 0, tokens, lengths, np.array(owners, np.intp))
    if is_space.any():
        names = _without_spaces(names, is_space == 0)
    names.joined[names.lengths.cumsum() - 1] = False
    return names


def _without_spaces(names: Names, keep: np.ndarray) -> Names:
    joined = names.joined & np.append(keep[1:], False)
    lengths = np.add.reduceat(keep, names.starts, dtype=np.intp)
    by_token = (names.orths[keep], joined[keep], names.tokens[keep])
    return Names(*by_token, lengths[lengths > 0], names.docs[lengths > 0])
