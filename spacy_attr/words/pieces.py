"""Docs as the networks read them: flat arrays of pieces.

A piece is a run of letters, a number or a single mark. Titles are full of forms such as
"Mug,350ml,White" that a tokenizer leaves whole, and pieces make them alike on every pipeline.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LENGTH, ORTH
from spacy.tokens import Doc

from ..layers.packing import flatten
from .cache import OFFSET_SHIFT, Words
from .table import WordTable

_COLUMNS: list[int | str] = [ORTH, IDX]


class Pieces(NamedTuple):
    """The pieces of a batch of Docs, laid end to end. Whitespace has none."""

    words: Words
    ids: np.ndarray  # Each piece's word.
    starts: np.ndarray  # Its characters in its Doc.
    ends: np.ndarray
    tokens: np.ndarray  # Its token, counted through the batch.
    token_edges: np.ndarray  # Each Doc's first token, and then the number of tokens.
    edges: np.ndarray  # The same for pieces.

    @property
    def joined(self) -> np.ndarray:
        """Whether the next piece follows without a space."""
        joined = np.zeros(len(self.ids) + 1, bool)
        joined[1:-1] = self.ends[:-1] == self.starts[1:]
        joined[self.edges] = False
        return joined[1:]

    def docs_of(self, rows: np.ndarray) -> np.ndarray:
        """The index of each piece's Doc."""
        return self.edges.searchsorted(rows, "right") - 1

    def rows_of(self, docs: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        """The first piece at or after each token of its Doc."""
        return self.tokens.searchsorted(self.token_edges[docs] + tokens)

    def locate(self, index: int, source: Doc, ranges: np.ndarray) -> np.ndarray:
        """Token ranges of another Doc with one Doc's text, as ranges of that one's pieces.

        Characters other than whitespace are counted. An edge that falls inside a piece is -1.
        """
        first, end = self.edges[index : index + 2]
        sizes = self.ends[first:end] - self.starts[first:end]
        edges = np.append(0, sizes.cumsum())
        lengths, is_space = source.to_array([LENGTH, IS_SPACE]).astype(np.intp).T
        lengths *= 1 - is_space
        if lengths.sum() != edges[-1]:  # A merged token has spaces inside.
            lengths = np.array([len("".join(token.text.split())) for token in source])
        wanted = np.append(0, lengths.cumsum())[ranges]
        found = edges.searchsorted(wanted)
        return np.where(edges.take(found, mode="clip") == wanted, first + found, -1)


def read_pieces(docs: Sequence[Doc], table: WordTable, *, whole_tokens: bool = False) -> Pieces:
    """Cut one or more Docs into pieces, or take each token as one."""
    arrays = [doc.to_array(_COLUMNS) for doc in docs]
    tokens = np.concatenate(arrays)
    token_edges = np.cumsum([0, *map(len, arrays)])
    words = table.cache.current()
    orths = tokens[:, 0].tolist()
    spell = partial(_spell, docs, arrays)
    packed, counts = flatten(words.cut(orths, spell, pieces=not whole_tokens))
    ids, owners = packed & ((1 << OFFSET_SHIFT) - 1), np.arange(len(tokens)).repeat(counts)
    starts = tokens[owners, 1].astype(np.intp) + (packed >> OFFSET_SHIFT)
    edges = owners.searchsorted(token_edges)
    return Pieces(words, ids, starts, starts + words.lengths[ids], owners, token_edges, edges)


def _spell(docs: Sequence[Doc], arrays: list[np.ndarray], orths: set[int]) -> dict[int, str]:
    # A pipe that came by `source=` keeps its old vocab, so words are read from the Docs' own.
    vocab = docs[0].vocab
    if all(doc.vocab is vocab for doc in docs):
        return dict(zip(orths, map(vocab.strings.__getitem__, orths)))
    return {
        orth: doc.vocab.strings[orth]
        for doc, array in zip(docs, arrays)
        for orth in orths.intersection(array[:, 0].tolist())
    }
