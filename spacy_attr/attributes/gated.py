"""A composition in which the noun decides which of the adjective's senses come through."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from .composition import Composition, Scorer, identity_layer

# These start p at about unit length, so that its scores are on the scale of cosines.
_DAMPING = 0.1
_LINEAR = 0.5
# The hidden rows of this many pairs stay in the processor's cache.
_PAIRS_IN_CACHE = 128


class Gated(Composition):
    """p = Aa + Nn + W (relu(Ua) ⊙ 2σ(Vn)), on words of equal length.

    Each hidden unit is a sense of the adjective that the noun turns up or down. Scores are p·k
    for unit attribute vectors k: they rank as cosines do, and the length of p says how sure the
    model is. That also lets A, N and W be multiplied into the inventory beforehand.
    """

    paraphrase: Tensor

    def __init__(
        self, width: int, *, hidden: int, dropout: float, noun_share: float, attribute_share: float
    ) -> None:
        super().__init__(width)
        self.noun_share, self.attribute_share = noun_share, attribute_share
        self.adjective, self.noun = identity_layer(width), identity_layer(width)
        self.senses = nn.Linear(width, hidden)
        self.gates = nn.Linear(width, hidden)
        self.output = nn.Linear(hidden, width)
        self.dropout = nn.Dropout(dropout)
        self.register_buffer("paraphrase", torch.zeros(2 * width, width))

    def forward(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        pairs = torch.arange(len(nouns)).expand(2, -1)
        return _scores(self._fold(lambda weights: weights), self.dropout, adjectives, nouns, pairs)

    def meaning(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        """p keeps little but the attribute, so two views of the whole phrase stand beside it.

        They are the words' weighted sum, and their image under `paraphrase`, which the bundled
        model has distilled from a sentence encoder and which is otherwise zero.
        """
        adjectives, nouns = normalize(adjectives), normalize(nouns)
        views = (
            (torch.lerp(adjectives, nouns, self.noun_share), (1 - self.attribute_share) / 2),
            (torch.hstack([adjectives, nouns]) @ self.paraphrase, (1 - self.attribute_share) / 2),
            (self(adjectives, nouns), self.attribute_share),
        )
        return torch.hstack([normalize(view) * share**0.5 for view, share in views])

    def scores(self, keys: Tensor, adjectives: Tensor, nouns: Tensor, pairs: Tensor) -> Tensor:
        return _scores(self._fold(keys.matmul), self.dropout, adjectives, nouns, pairs)

    def scorer(self, keys: Tensor) -> Scorer:
        """The same sums in numpy, whose calls cost a fraction of torch's."""
        weights = _Weights(*(tensor.contiguous().numpy() for tensor in self._fold(keys.matmul)))
        return partial(_scores, weights, np.asarray)

    def _fold(self, project: Callable[[Tensor], Tensor]) -> "_Weights":
        linear = _LINEAR * _DAMPING
        return _Weights(
            torch.vstack([self.senses.weight, project(self.adjective.weight) * linear]).T,
            torch.cat([self.senses.bias, project(self.output.bias) * _DAMPING]),
            torch.vstack([self.gates.weight / 2, project(self.noun.weight) * linear]).T,
            self.gates.bias / 2,
            project(self.output.weight).T * _DAMPING,
        )


class _Weights(NamedTuple):
    """The weights with an inventory multiplied in. A word gives hidden units, then scores."""

    adjective: Any
    adjective_bias: Any
    noun: Any
    gate_bias: Any
    output: Any


def _scores(weights: _Weights, dropout: Callable, adjectives: Any, nouns: Any, pairs: Any) -> Any:
    """p·k for each pair and attribute, in numpy or in torch."""
    xp: Any = torch if isinstance(nouns, Tensor) else np
    hidden = len(weights.output)
    adjectives = dropout(_standard(adjectives)) @ weights.adjective + weights.adjective_bias
    nouns = dropout(_standard(nouns)) @ weights.noun
    senses = adjectives[:, :hidden].clip(0, None)
    gates = 1 + xp.tanh(nouns[:, :hidden] + weights.gate_bias)  # 2σ(x) = 1 + tanh(x / 2)
    blocks, size = [], _PAIRS_IN_CACHE if xp is np else pairs.shape[1]
    for start in range(0, pairs.shape[1], size):
        adjective, noun = pairs[:, start : start + size]
        gated = dropout(senses[adjective] * gates[noun]) @ weights.output
        blocks.append(gated + adjectives[adjective, hidden:] + nouns[noun, hidden:])
    return xp.concatenate(blocks)


def _standard(vectors: Any) -> Any:
    """Rows scaled so that the mean square is one. Zero rows stay zero."""
    return vectors * ((vectors * vectors).sum(1)[:, None] / vectors.shape[1] + 1e-24) ** -0.5
