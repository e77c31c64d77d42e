"""Titles and category names as the network reads them."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc

from ..doc.records import HEADS
from ..extensions import HEADS_KEY
from ..layers.packing import runs
from ..words.cache import PIECE, Reader, Words, standard_vectors
from ..words.pieces import read_pieces
from ..words.table import WordTable
from .network import N_FLAGS, NAME_WORDS, TITLE_WORDS, CategoryNetwork, Encoded, Texts
from .taxonomy import levels

# Only this many pieces of a text are read, from its start.
MAX_PIECES = 200

_IN_HEAD, _IN_NAME, _LEVELS_UP = range(N_FLAGS)
_READ_LEVELS = 4
_APOSTROPHES = re.compile("['’]")


class Spelt(NamedTuple):
    """Texts as words of the cache, laid end to end."""

    words: Words
    ids: np.ndarray
    flags: np.ndarray
    lengths: np.ndarray


def spell_docs(
    docs: Sequence[Doc], table: WordTable, head_trust: float = 1.0
) -> tuple[Spelt, np.ndarray]:
    """The Docs that have a letter, with any heads; and the index, start and end of each."""
    pieces = read_pieces(docs, table)
    heads = [(i, *head) for i, doc in enumerate(docs) for head in _heads(doc)]
    flags = np.zeros((len(pieces.ids), N_FLAGS), np.float32)
    owners = pieces.docs_of(np.arange(len(flags)))
    if heads:
        *columns, scores = np.array(heads).T
        index, starts, ends = np.array(columns, np.intp)
        offsets = (owners << 32) + pieces.starts
        first, last = (offsets.searchsorted((index << 32) + edge) for edge in (starts, ends))
        flags[runs(first, last - first), _IN_HEAD] = head_trust * scores.repeat(last - first)
    folded = pieces.words.folded
    is_word = [folded[i][:1].isalpha() for i in pieces.ids.tolist()]
    read = np.flatnonzero(np.bincount(owners, is_word, len(docs)))
    first, last = pieces.edges[read], pieces.edges[read + 1]
    lengths = np.minimum(last - first, MAX_PIECES)
    rows = runs(first, lengths)
    places = np.column_stack([read, pieces.starts[first], pieces.ends[last - 1]])
    return Spelt(pieces.words, pieces.ids[rows], flags[rows], lengths), places


def spell_titles(titles: Sequence[str], table: WordTable) -> Spelt:
    """Titles that are plain strings, and so have no heads."""
    return _spell(list(map(_cut, titles)), table)


def spell_names(categories: Sequence[str], table: WordTable) -> Spelt:
    """Each category's own name, followed by those of its nearest parents."""
    paths = [list(map(_cut, levels(name)[::-1][:_READ_LEVELS])) for name in categories]
    spelt = _spell([list(chain(*path)) for path in paths], table)
    spelt.flags[:, _IN_NAME] = 1
    spelt.flags[:, _LEVELS_UP] = [
        up**0.5 for path in paths for up, level in enumerate(path) for _ in level
    ]
    return spelt


def encode(network: CategoryNetwork, spelt: Spelt, reader: Reader | None = None) -> Encoded:
    """Run the network. With a `reader`, what it makes of each word is cached."""
    words, of_names = spelt.words, bool(spelt.flags[0, _IN_NAME])

    def read(ids: np.ndarray) -> torch.Tensor:
        vectors = standard_vectors(words.vectors(ids), words.trust[ids])
        return network.read_words(vectors, of_names=of_names)

    ids, order = np.unique(spelt.ids, return_inverse=True)
    if reader is None:
        rows = read(ids)
    else:
        rows = torch.from_numpy(words.rows(reader, ids, lambda new: read(new).numpy()))
    # The first hash is of the word with its digits as zeros, and the last tells digits apart.
    hashes = (words.hashes[spelt.ids, 0] ^ words.hashes[spelt.ids, -1]).astype(np.int64)
    texts = Texts(rows, order, hashes, spelt.flags, spelt.lengths)
    return network(texts, NAME_WORDS if of_names else min(TITLE_WORDS, spelt.lengths.max()))


def _heads(doc: Doc) -> list[tuple[int, int, float]]:
    if records := HEADS.read(doc):
        return [(x["start"], x["end"], x["score"]) for record in records for x in record["results"]]
    return [(head.start_char, head.end_char, 1.0) for head in doc.spans.get(HEADS_KEY, ())]


def _cut(text: str) -> list[str]:
    """Pieces without a tokenizer, which would have parted a word at its apostrophe."""
    return PIECE.findall(_APOSTROPHES.sub(" ", text))[:MAX_PIECES] or ["-"]


def _spell(texts: list[list[str]], table: WordTable) -> Spelt:
    words = table.cache.current()
    ids = words.ids(list(chain(*texts)))
    flags = np.zeros((len(ids), N_FLAGS), np.float32)
    return Spelt(words, ids, flags, np.array(list(map(len, texts))))
