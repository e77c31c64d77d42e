"""The trained network in numpy, arranged for prediction.

All that depends on a word alone is computed once a word.
What is left for each token is the recurrence and the decoding.
"""

import numpy as np
from spacy.strings import StringStore
from torch import nn

from ..words.cache import WordCache
from ..words.spelling import fold
from .decoding import N_TAGS, constrain, decode_many, decode_one
from .features import Featurizer, spell
from .names import Names
from .network import HeadNetwork
from .packing import Packing, length_groups, pack_one
from .recurrence import Recurrence, to_array

# A group of this many tokens keeps its arrays in the processor's cache.
_GROUP_TOKENS = 2048


# A Doc's index in the batch, a head's start and end tokens, and its probability.
Found = tuple[int, int, int, float]


class Predictor:
    """A snapshot of a network's weights that finds heads. Threads can share it."""

    def __init__(self, network: HeadNetwork, featurizer: Featurizer, *, single_head: bool) -> None:
        self.single_head = single_head
        self._design = design = network.design
        self._featurizer = featurizer
        self._cache = WordCache()
        if design.characters:
            self._speller = Recurrence(network.char_encoder)
            self._characters = to_array(network.char_embedding.weight)
        if design.affix_rows:
            self._affixes = to_array(network.affix_embedding.weight)
        if design.word_hidden:
            self._word_layer = _Linear(network.word_layer)
            self._word_output = _Linear(network.word_output)
        self._encoder = Recurrence(network.encoder)
        self._output = _Linear(network.output)
        self._chain = constrain(*_crf_scores(network), single_head=single_head)

    def __call__(self, names: Names, strings: StringStore) -> list[Found]:
        """Every head of every name, in no particular order."""
        if not len(names.lengths):
            return []
        emissions = self.emissions(names, strings)
        if len(names.lengths) == 1:
            doc, tokens = names.docs.item(), names.tokens.tolist()
            heads = decode_one(self._chain, emissions)
            return [(doc, tokens[first], tokens[last] + 1, round(p, 4)) for first, last, p in heads]
        packing = Packing(names.lengths)
        first, last, probability = decode_many(self._chain, emissions, packing)
        docs = names.docs[packing.ends.searchsorted(first)]
        columns = (docs, names.tokens[first], names.tokens[last] + 1, probability.round(4))
        return list(zip(*(column.tolist() for column in columns)))

    def emissions(self, names: Names, strings: StringStore) -> np.ndarray:
        """What `HeadNetwork.forward` gives in eval mode."""
        words = self._cache.gather(names.orths, strings, self._word_rows)
        if len(names.lengths) == 1:
            return self._emissions(names, words, pack_one(len(words)))
        emissions = np.empty((len(words), N_TAGS), np.float32)
        for group in length_groups(names.lengths, _GROUP_TOKENS):
            part, rows = names.select(group)
            emissions[rows] = self._emissions(part, words.take(rows, axis=0), Packing(part.lengths))
        return emissions

    def _emissions(self, names: Names, words: np.ndarray, packing: Packing) -> np.ndarray:
        edge = words.shape[1] - self._design.n_lists
        context = self._featurizer.context_features(names, words[:, edge:])
        states = self._encoder([words[:, :edge], context], packing)
        scores = states @ self._output.weights.reshape(2, -1, N_TAGS)
        left = scores[0].take(packing.places[0], axis=0)
        return left + scores[1].take(packing.places[1], axis=0) + self._output.bias

    def _word_rows(self, texts: list[str]) -> np.ndarray:
        folded = list(map(fold, texts))
        words = self._featurizer.words(folded)
        columns = [words.vectors]
        if self._design.characters:
            characters, lengths = spell(folded)
            packing = Packing(lengths)
            states = self._speller([self._characters[characters]], packing)
            # Both directions finish a word at the same place in the packed order.
            columns += list(states[:, packing.places[0, packing.ends]])
        if self._design.affix_rows:
            columns.append(self._affixes.take(words.affixes, axis=0).sum(axis=1))
        values = np.concatenate([*columns, self._featurizer.word_features(words)], axis=1)
        if self._design.word_hidden:
            values = self._word_output(np.maximum(self._word_layer(values), 0))
        return np.concatenate([values, words.ids], axis=1, dtype=np.float32)


class _Linear:
    def __init__(self, layer: nn.Linear) -> None:
        self.weights = to_array(layer.weight.T)
        self.bias = to_array(layer.bias)

    def __call__(self, values: np.ndarray) -> np.ndarray:
        return values @ self.weights + self.bias


def _crf_scores(network: HeadNetwork) -> list[np.ndarray]:
    if not network.design.crf:
        return [np.zeros(N_TAGS), np.zeros((N_TAGS, N_TAGS)), np.zeros(N_TAGS)]
    crf = network.crf
    return list(map(to_array, (crf.start_transitions, crf.transitions, crf.end_transitions)))
