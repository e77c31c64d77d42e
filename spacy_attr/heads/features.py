"""From names to the tagger's inputs. Words are folded, so case never matters."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
import torch

from ..layers.word_encoder import WordInputs
from ..words.cache import Reader, Words, standard_vectors
from ..words.table import KNOWN, MISSING, RESPELT, WordTable
from .gazetteer import Gazetteer
from .names import Names
from .network import N_REPEAT_FEATURES, HeadInputs, HeadNetwork

_CASELESS_HASHES = 5
# A stem's hash is cached as a float, which holds this many bits exactly.
_STEM_BITS = 24
# Lengths and positions, as the network reads them.
_SCALED = np.log1p(np.arange(31), dtype=np.float32) / 2


class Featurizer:
    """Computes what one state of a network reads, and caches all that depends on a word alone."""

    def __init__(self, network: HeadNetwork, table: WordTable, lists: Sequence[Gazetteer]) -> None:
        self._network, self._design, self._table, self._lists = (
            network,
            network.design,
            table,
            lists,
        )
        self._reader = Reader()

    def training_inputs(self, names: Names) -> HeadInputs:
        """The network's inputs, with each name left out of the lists' counts."""
        ids, order = np.unique(names.ids, return_inverse=True)
        words, listed, sizes = self._words(names.pieces.words, ids)
        unseen = [
            gazetteer.as_unseen(column, names.lengths)
            for gazetteer, column in zip(self._lists, listed[order].T)
        ]
        features = np.hstack([*(statistics for statistics, _ in unseen), sizes[order]])
        context = self._context(names, [bigrams for _, bigrams in unseen], listed[order, -1])
        return HeadInputs(words, order, features, context, names.lengths)

    @torch.inference_mode()
    def emissions(self, names: Names) -> np.ndarray:
        """The network's tag scores for each piece."""
        words = names.pieces.words
        rows = words.rows(self._reader, names.ids, lambda ids: self._encode(words, ids))
        edge = rows.shape[1] - len(self._lists) - 1
        *listed, stems = rows[:, edge:].T.astype(np.int64)
        bigrams = map(Gazetteer.bigram_probability, self._lists, listed)
        context = self._context(names, list(bigrams), stems)
        return self._network.tag(torch.from_numpy(rows[:, :edge]), context, names.lengths).numpy()

    def _encode(self, words: Words, ids: np.ndarray) -> np.ndarray:
        inputs, listed, sizes = self._words(words, ids)
        features = np.hstack([*map(Gazetteer.word_features, self._lists, listed.T), sizes])
        encoded = self._network.words(inputs, features=features).numpy()
        return np.concatenate([encoded, listed], axis=1, dtype=np.float32)

    def _words(self, words: Words, ids: np.ndarray) -> tuple[WordInputs, np.ndarray, np.ndarray]:
        """The encoder's inputs, the words' ids in each list and stems' hashes, and lengths."""
        folded = list(map(words.folded.__getitem__, ids.tolist()))
        meant = list(map(words.meant.__getitem__, ids.tolist()))
        vectors, trust = words.vectors(ids), words.trust[ids]
        if not self._design.pieces:
            self._read_whole_tokens(folded, meant, vectors, trust)
        stems = (word.removesuffix("s").encode(errors="replace") for word in folded)
        hashes = [crc32(stem) % (1 << _STEM_BITS) for stem in stems]
        listed = np.array([*(gazetteer.ids(meant) for gazetteer in self._lists), hashes], np.int64)
        sizes = _SCALED.take(list(map(len, folded)), mode="clip")[:, None]
        inputs = WordInputs(
            standard_vectors(vectors, trust), words.hashes[ids, :_CASELESS_HASHES], folded
        )
        return inputs, listed.T, sizes[:, : self._design.gazetteer]

    def _read_whole_tokens(
        self, folded: list[str], meant: list[str], vectors: np.ndarray, trust: np.ndarray
    ) -> None:
        """Mend the vectors for a tagger of whole tokens.

        A token such as "t-shirt" is a phrase, and a typo is the option that the lists favour.
        """
        phrases, rows = np.flatnonzero(trust == MISSING), np.flatnonzero(trust == RESPELT)
        vectors[phrases], trust[phrases] = self._table.lookup([folded[i] for i in phrases])
        for i in rows.tolist():
            options = [folded[i]]
            if not any(gazetteer.count(folded[i]) for gazetteer in self._lists):
                options = self._table.speller.near(folded[i])
            meant[i] = max(options, key=lambda word: [g.count(word) for g in self._lists[::-1]])
        found = self._table.resolve([meant[i] for i in rows], respell=False)
        vectors[rows] = found.codes * found.scales[:, None]
        trust[rows] = np.where(found.trust == KNOWN, RESPELT, found.trust)

    def _context(self, names: Names, bigrams: list[np.ndarray], stems: np.ndarray) -> np.ndarray:
        design, places = self._design, names.places
        columns = np.zeros((design.n_context_features, len(places)), np.float32)
        follows = places[1:] > 0
        for row, probabilities in enumerate(bigrams):
            columns[row, 1:] = np.sqrt(probabilities) * follows
        if design.gazetteer:
            columns[len(bigrams)] = _SCALED.take(places, mode="clip")
        if design.repeats:
            first = len(bigrams) + design.gazetteer
            columns[first : first + N_REPEAT_FEATURES] = repeats(stems, names.lengths)
        if design.spacing:
            columns[-1] = names.joined
        return columns.T


def repeats(stems: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Rows for whether each stem comes earlier in its name, later, and just before."""
    keys = np.arange(len(lengths)).repeat(lengths) << _STEM_BITS | stems
    order = keys.argsort(kind="stable")
    again = keys[order[1:]] == keys[order[:-1]]
    found = np.zeros((N_REPEAT_FEATURES, len(keys)), bool)
    found[0, order[1:]] = found[1, order[:-1]] = again
    found[2, 1:] = keys[1:] == keys[:-1]
    return found
