"""The trained network in numpy, arranged for prediction.

All that depends on a word alone, up to the encoder's input projection, is computed once a word.
What is left for each token is the recurrence and the decoding.
"""

from collections.abc import Iterator

import numpy as np
from spacy.strings import StringStore
from torch import Tensor

from ..words.cache import WordCache
from ..words.spelling import fold
from .decoding import N_TAGS, Chain, Decoder
from .features import Featurizer, spell
from .names import Names
from .network import BiLSTM, HeadNetwork
from .packing import Packing, length_groups

# A group of this many tokens keeps its arrays in the processor's cache.
_GROUP_TOKENS = 2048
_CACHED_WORDS = 32_768

_GATES = np.arange(4)[:, None, None]
_DIRECTIONS = np.arange(2)[:, None]

# A Doc's index in the batch, a head's start and end tokens, and its probability.
Found = tuple[int, int, int, float]


class Recurrence:
    """A BiLSTM whose inputs come already multiplied by `projection`, with `bias` added."""

    def __init__(self, bilstm: BiLSTM) -> None:
        def gates(name: str) -> np.ndarray:
            # (input, gate, direction, unit), the three sigmoid gates first. Their weights are
            # halved, since sigmoid(x) = (1 + tanh(x / 2)) / 2 lets one tanh serve all four.
            both = np.array([_array(getattr(lstm, name)) for lstm in bilstm.directions])
            split = both.reshape(2, 4, both.shape[1] // 4, -1)[:, [0, 1, 3, 2]]
            split[:, :3] /= 2
            return split.transpose(3, 1, 0, 2)

        inputs = gates("weight_ih_l0")
        self.projection = np.ascontiguousarray(inputs.reshape(len(inputs), -1))
        self.bias = (gates("bias_ih_l0") + gates("bias_hh_l0")).ravel()
        self._weights = np.ascontiguousarray(gates("weight_hh_l0").transpose(1, 2, 0, 3))

    def __call__(self, projected: np.ndarray, rows: np.ndarray, steps: list[slice]) -> np.ndarray:
        """States as (direction, packed item, unit), reading these `rows` of `projected`."""
        inputs = projected.reshape(len(projected), 4, 2, -1)[rows, _GATES, _DIRECTIONS]
        states = np.empty(inputs.shape[1:], np.float32)
        state = cell = np.zeros_like(states[:, steps[0]])
        half = np.float32(0.5)
        for step in steps:
            size = step.stop - step.start
            if step.start:
                gates = state[:, :size] @ self._weights
                gates += inputs[:, :, step]
                np.tanh(gates, out=gates)
            else:
                gates = np.tanh(inputs[:, :, step])
            sigmoids = gates[:3]
            sigmoids *= half
            sigmoids += half
            cell = cell[:, :size] * gates[1]
            cell += gates[0] * gates[3]
            state = np.multiply(np.tanh(cell), gates[2], out=states[:, step])
        return states


class Predictor:
    """A snapshot of a network's weights that finds heads. Threads can share it."""

    def __init__(self, network: HeadNetwork, featurizer: Featurizer, *, single_head: bool) -> None:
        self.single_head = single_head
        self._design = design = network.design
        self._featurizer = featurizer
        self._cache = WordCache(_CACHED_WORDS)
        if design.characters:
            self._speller = speller = Recurrence(network.char_encoder)
            embedding = _array(network.char_embedding.weight)
            self._characters = embedding @ speller.projection + speller.bias
        if design.word_hidden:
            self._word_weights = _array(network.word_layer.weight).T.copy()
            self._word_bias = _array(network.word_layer.bias)
        self._encoder = Recurrence(network.encoder)
        projection = self._encoder.projection
        edge = len(projection) - design.n_context_features
        self._word_projection, self._context_projection = projection[:edge], projection[edge:]
        self._output = _array(network.output.weight).T.reshape(2, design.hidden, N_TAGS).copy()
        self._output_bias = _array(network.output.bias)
        self._decode = Decoder(_chain(network), single_head=single_head)

    def __call__(self, names: Names, strings: StringStore) -> Iterator[Found]:
        """Every head of every name, in no particular order."""
        if len(names.lengths) == 1:
            yield from self._find(names, strings)
            return
        for group in length_groups(names.lengths, _GROUP_TOKENS):
            yield from self._find(names.select(group)[0], strings)

    def emissions(self, names: Names, strings: StringStore, packing: Packing) -> np.ndarray:
        """What `HeadNetwork.forward` gives in eval mode."""
        rows = self._cache.gather(names.orths, strings, self._word_rows)
        edge = len(self._encoder.bias)
        context = self._featurizer.context_features(names, rows[:, edge:])
        projected = context @ self._context_projection
        projected += rows[:, :edge]
        left, right = self._encoder(projected, packing.rows, packing.steps) @ self._output
        emissions = np.empty_like(left)
        emissions[packing.rows[0]] = left + self._output_bias
        emissions[packing.rows[1]] += right
        return emissions

    def _find(self, names: Names, strings: StringStore) -> Iterator[Found]:
        packing = Packing(names.lengths)
        first, last, probability = self._decode(self.emissions(names, strings, packing), packing)
        docs = names.docs[packing.ends.searchsorted(first)]
        columns = (docs, names.tokens[first], names.tokens[last] + 1, probability.round(4))
        return zip(*(column.tolist() for column in columns))

    def _word_rows(self, texts: list[str]) -> np.ndarray:
        folded = list(map(fold, texts))
        words = self._featurizer.words(folded)
        spelling = [self._spell(folded)] if self._design.characters else []
        values = np.hstack([words.vectors, *spelling, self._featurizer.word_features(words)])
        if self._design.word_hidden:
            values = np.maximum(values @ self._word_weights + self._word_bias, 0)
        return np.hstack([values @ self._word_projection + self._encoder.bias, words.ids])

    def _spell(self, folded: list[str]) -> np.ndarray:
        characters, lengths = spell(folded)
        packing = Packing(lengths)
        states = self._speller(self._characters, characters[packing.rows], packing.steps)
        place = np.empty_like(packing.rows[0])
        place[packing.rows[0]] = np.arange(len(place))
        # Both directions finish a word at the same place in the packed order.
        return np.hstack(tuple(states[:, place[packing.ends]]))


def _chain(network: HeadNetwork) -> Chain:
    if not network.design.crf:
        return Chain(np.zeros(N_TAGS), np.zeros((N_TAGS, N_TAGS)), np.zeros(N_TAGS))
    crf = network.crf
    return Chain(*map(_array, (crf.start_transitions, crf.transitions, crf.end_transitions)))


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy().copy()
