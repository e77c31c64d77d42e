"""From words and names to the network's inputs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.strings import StringStore

from ..words.cache import WordCache
from ..words.spelling import fold
from ..words.table import WordTable
from .gazetteer import Gazetteer
from .names import Names, positions
from .network import N_CHARACTERS, Design

# Of a longer word, the character network reads the two ends.
_END_CHARACTERS = 6
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"000000000")
_LONGEST = 30


class Words(NamedTuple):
    """What is known of some words without their context."""

    vectors: np.ndarray
    ids: np.ndarray  # A column for each list of names.
    sizes: np.ndarray  # Scaled lengths: one column, or none without gazetteer features.


class Featurizer:
    """Computes the inputs that a Design asks for. Words are folded, so case never matters."""

    def __init__(self, design: Design, table: WordTable, lists: Sequence[Gazetteer]) -> None:
        self._design = design
        self._table = table
        self._lists = lists
        self._training_cache = WordCache()

    def words(self, folded: Sequence[str]) -> Words:
        """Look up folded words. Vectors get the length that unit variance would give them."""
        vectors = self._table.lookup(folded).vectors
        norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors) / vectors.shape[1])
        vectors /= np.maximum(norms, 1e-9)[:, None]
        ids = np.array([names.ids(folded) for names in self._lists], np.float32)
        sizes = _scaled(np.fromiter(map(len, folded), np.intp, len(folded)))[:, None]
        return Words(vectors, ids.reshape(-1, len(folded)).T, sizes[:, : self._design.gazetteer])

    def word_features(self, words: Words) -> np.ndarray:
        """The features that depend on the word alone."""
        ids = words.ids.T.astype(np.int64)
        return np.hstack([*map(Gazetteer.word_features, self._lists, ids), words.sizes])

    def context_features(self, names: Names, ids: np.ndarray) -> np.ndarray:
        """The features that depend on a token's place, given its word's `ids`."""
        columns = zip(self._lists, ids.T.astype(np.int64))
        bigrams = [listed.bigram_probability(column, names.lengths) for listed, column in columns]
        return self._context(names, bigrams)

    def training_inputs(self, names: Names, strings: StringStore) -> tuple[np.ndarray, ...]:
        """The arguments of `HeadNetwork.forward`, with each name left out of the gazetteer."""
        orths, word_of_token = np.unique(names.orths, return_inverse=True)
        rows = self._training_cache.gather(orths, strings, self._training_rows)
        edges = np.cumsum([2 * _END_CHARACTERS, self._table.width, len(self._lists)])
        spellings, vectors, ids, sizes = np.split(rows, edges, axis=1)
        columns = zip(self._lists, ids[word_of_token].T.astype(np.int64))
        unseen = [listed.as_unseen(column, names.lengths) for listed, column in columns]
        return (
            vectors,
            spellings[spellings >= 0].astype(np.int64),
            (spellings >= 0).sum(axis=1),
            word_of_token,
            np.hstack([*(statistics for statistics, _ in unseen), sizes[word_of_token]]),
            self._context(names, [bigrams for _, bigrams in unseen]),
            names.lengths,
        )

    def _training_rows(self, texts: list[str]) -> np.ndarray:
        folded = list(map(fold, texts))
        characters, lengths = spell(folded)
        spellings = np.full((len(texts), 2 * _END_CHARACTERS), -1, np.float32)
        spellings[np.arange(2 * _END_CHARACTERS) < lengths[:, None]] = characters
        return np.hstack([spellings, *self.words(folded)])

    def _context(self, names: Names, bigrams: list[np.ndarray]) -> np.ndarray:
        columns = [np.sqrt(probability) for probability in bigrams]
        if self._design.gazetteer:
            columns.append(_scaled(positions(names.lengths)))
        if self._design.spacing:
            columns.append(names.joined)
        return np.array(columns, np.float32).reshape(len(columns), len(names.orths)).T


def spell(folded: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The character ids of words laid end to end, and how many each word has."""
    ends = _END_CHARACTERS
    cut = [word[:ends] + word[-ends:] if len(word) > 2 * ends else word or " " for word in folded]
    points = np.frombuffer("".join(cut).encode("utf-32-le", "replace"), np.uint32)
    half = N_CHARACTERS // 2
    ids = np.where(points < half, points, half + points % half).astype(np.uint8)
    characters = np.frombuffer(ids.tobytes().translate(_DIGITS_AS_ZERO), np.uint8)
    return characters, np.fromiter(map(len, cut), np.intp, len(cut))


def _scaled(counts: np.ndarray) -> np.ndarray:
    return np.log1p(np.minimum(counts, _LONGEST), dtype=np.float32) / 2
