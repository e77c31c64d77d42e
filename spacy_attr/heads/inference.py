"""The trained network in numpy, arranged for prediction.

All that depends on a word alone is computed once a word.
What is left for each token is the recurrence and the decoding.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.strings import StringStore
from torch import Tensor, nn

from ..words.cache import WordCache
from ..words.spelling import fold
from .decoding import N_TAGS, constrain, decode_many, decode_one
from .features import Featurizer, spell
from .names import Names
from .network import BiLSTM, HeadNetwork
from .packing import Packing, length_groups, pack_one

# A group of this many tokens keeps its arrays in the processor's cache.
_GROUP_TOKENS = 2048

_HALF = np.array(0.5, np.float32)

# A Doc's index in the batch, a head's start and end tokens, and its probability.
Found = tuple[int, int, int, float]


class Recurrence:
    """A BiLSTM's forward pass over packed sequences, one matrix product a step."""

    def __init__(self, bilstm: BiLSTM) -> None:
        both = np.array([_joint_weights(lstm) for lstm in bilstm.directions])
        self._hidden = both.shape[1] // 4
        # The three sigmoid gates go first, with their weights halved: one tanh then serves all
        # four gates, since sigmoid(x) = (1 + tanh(x / 2)) / 2.
        gates = both.reshape(2, 4, self._hidden, -1)[:, [0, 1, 3, 2]]
        gates[:, :3] /= 2
        self._weights = np.ascontiguousarray(gates.transpose(1, 0, 3, 2))

    def __call__(self, columns: Sequence[np.ndarray], packing: Packing) -> np.ndarray:
        """States as (direction, packed item, unit), for items given as blocks of columns."""
        hidden, weights = self._hidden, self._weights
        items = np.zeros((len(columns[0]), weights.shape[2]), np.float32)
        np.concatenate(columns, axis=1, out=items[:, : -hidden - 1])
        items[:, -hidden - 1] = 1
        inputs = items.take(packing.rows, axis=0)
        earlier = inputs[:, :, -hidden:]
        states = np.empty(earlier.shape, np.float32)
        state = cell = np.zeros((2, packing.steps[0].stop, hidden), np.float32)
        for step in packing.steps:
            if (size := step.stop - step.start) < cell.shape[1]:
                state, cell = state[:, :size], cell[:, :size]
            earlier[:, step] = state
            gates = inputs[:, step] @ weights
            np.tanh(gates, gates)
            sigmoids = gates[:3]
            sigmoids *= _HALF
            sigmoids += _HALF
            update = gates[3]
            update *= gates[0]
            cell *= gates[1]
            cell += update
            state = np.tanh(cell)
            state *= gates[2]
            states[:, step] = state
        return states


class Predictor:
    """A snapshot of a network's weights that finds heads. Threads can share it."""

    def __init__(self, network: HeadNetwork, featurizer: Featurizer, *, single_head: bool) -> None:
        self.single_head = single_head
        self._design = design = network.design
        self._featurizer = featurizer
        self._cache = WordCache()
        if design.characters:
            self._speller = Recurrence(network.char_encoder)
            self._characters = _array(network.char_embedding.weight)
        if design.affix_rows:
            self._affixes = _array(network.affix_embedding.weight)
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
        self.weights = _array(layer.weight.T)
        self.bias = _array(layer.bias)

    def __call__(self, values: np.ndarray) -> np.ndarray:
        return values @ self.weights + self.bias


def _joint_weights(lstm: Any) -> np.ndarray:
    """An LSTM's weights for its input, a constant one and its last state, side by side."""
    bias = (lstm.bias_ih_l0 + lstm.bias_hh_l0)[:, None]
    return np.hstack(list(map(_array, (lstm.weight_ih_l0, bias, lstm.weight_hh_l0))))


def _crf_scores(network: HeadNetwork) -> list[np.ndarray]:
    if not network.design.crf:
        return [np.zeros(N_TAGS), np.zeros((N_TAGS, N_TAGS)), np.zeros(N_TAGS)]
    crf = network.crf
    return list(map(_array, (crf.start_transitions, crf.transitions, crf.end_transitions)))


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy().copy()
