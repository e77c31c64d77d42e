"""From words and names to the network's inputs."""

from collections.abc import Sequence
from operator import ne
from typing import NamedTuple
from zlib import crc32

import numpy as np
from spacy.strings import StringStore

from ..words.cache import WordCache
from ..words.spelling import fold
from ..words.table import RESPELT, WordTable
from .gazetteer import Gazetteer
from .names import Names
from .network import N_CHARACTERS, Design

# Of a longer word, the character network reads the two ends.
_END_CHARACTERS = 6
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"000000000")
_SHAPES = bytes.maketrans(bytes(range(ord("a"), ord("z") + 1)), b"a" * 26)
_N_AFFIXES = 5
# Lengths and positions, as the network reads them.
_SCALED = np.log1p(np.arange(31), dtype=np.float32) / 2


class Words(NamedTuple):
    """What is known of some words without their context."""

    vectors: np.ndarray
    affixes: np.ndarray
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
        """Look up folded words, a misspelt one as the word that it most likely stands for."""
        design, meant = self._design, list(map(self._meant, folded))
        vectors, trust = self._table.lookup(meant, respell=False)
        trust[list(map(ne, meant, folded))] = RESPELT
        # A listed word's vector gets unit variance, and a less certain one is shorter.
        vectors *= np.sqrt(trust * vectors.shape[1] / (np.square(vectors).sum(axis=1) + 1e-18))[
            :, None
        ]
        affixes = np.array(hash_affixes(folded, design.affix_rows or 1)).reshape(-1, _N_AFFIXES)
        ids = np.array([names.ids(meant) for names in self._lists], np.intp)
        sizes = _SCALED.take(list(map(len, folded)), mode="clip")[:, None]
        return Words(vectors, affixes, ids.reshape(-1, len(folded)).T, sizes[:, : design.gazetteer])

    def word_features(self, words: Words) -> np.ndarray:
        """The features that depend on the word alone."""
        statistics = map(Gazetteer.word_features, self._lists, words.ids.T)
        return np.concatenate([*statistics, words.sizes], axis=1)

    def context_features(self, names: Names, ids: np.ndarray) -> np.ndarray:
        """The features that depend on a token's place, given its word's `ids`."""
        bigrams = map(Gazetteer.bigram_probability, self._lists, ids.T.astype(np.int64))
        return self._context(names, list(bigrams))

    def training_inputs(self, names: Names, strings: StringStore) -> tuple[np.ndarray, ...]:
        """The arguments of `HeadNetwork.forward`, with each name left out of the gazetteer."""
        orths, word_of_token = np.unique(names.orths, return_inverse=True)
        rows = self._training_cache.gather(orths, strings, self._training_rows)
        edges = np.cumsum([2 * _END_CHARACTERS, self._table.width, _N_AFFIXES, len(self._lists)])
        spellings, vectors, affixes, ids, sizes = np.split(rows, edges, axis=1)
        columns = zip(self._lists, ids[word_of_token].T.astype(np.int64))
        unseen = [listed.as_unseen(column, names.lengths) for listed, column in columns]
        return (
            vectors,
            spellings[spellings >= 0].astype(np.int64),
            (spellings >= 0).sum(axis=1),
            affixes.astype(np.int64),
            word_of_token,
            np.hstack([*(statistics for statistics, _ in unseen), sizes[word_of_token]]),
            self._context(names, [bigrams for _, bigrams in unseen]),
            names.lengths,
        )

    def _meant(self, word: str) -> str:
        near = self._table.respellings(word)
        if not near or any(names.count(word) for names in self._lists):
            return word
        return max(near, key=lambda other: [names.count(other) for names in self._lists[::-1]])

    def _training_rows(self, texts: list[str]) -> np.ndarray:
        folded = list(map(fold, texts))
        characters, lengths = spell(folded)
        spellings = np.full((len(texts), 2 * _END_CHARACTERS), -1, np.float32)
        spellings[np.arange(2 * _END_CHARACTERS) < lengths[:, None]] = characters
        return np.hstack([spellings, *self.words(folded)])

    def _context(self, names: Names, bigrams: list[np.ndarray]) -> np.ndarray:
        design, places = self._design, names.places
        columns = np.zeros((design.n_context_features, len(places)), np.float32)
        follows = places[1:] > 0
        for row, probabilities in enumerate(bigrams):
            columns[row, 1:] = np.sqrt(probabilities) * follows
        if design.gazetteer:
            columns[len(bigrams)] = _SCALED.take(places, mode="clip")
        if design.spacing:
            columns[-1] = names.joined
        return columns.T


def spell(folded: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The character ids of words laid end to end, and how many each word has."""
    ends = _END_CHARACTERS
    cut = [word[:ends] + word[-ends:] if len(word) > 2 * ends else word or " " for word in folded]
    points = np.frombuffer("".join(cut).encode("utf-32-le", "replace"), np.uint32)
    half = N_CHARACTERS // 2
    ids = np.where(points < half, points, half + points % half).astype(np.uint8)
    characters = np.frombuffer(ids.tobytes().translate(_DIGITS_AS_ZERO), np.uint8)
    return characters, np.fromiter(map(len, cut), np.intp, len(cut))


def hash_affixes(folded: Sequence[str], n_rows: int) -> list[int]:
    """Five table rows for each word: for itself, its start, two endings and its shape."""
    hashes: list[int] = []
    for word in folded:
        text = word.encode("utf8", "replace").translate(_DIGITS_AS_ZERO)
        shape = text[:8].translate(_SHAPES)
        hashes += crc32(text), crc32(text[:3], 1), crc32(text[-1:], 2), crc32(text[-3:], 3)
        hashes.append(crc32(shape, 4))
    return [value % n_rows for value in hashes]
