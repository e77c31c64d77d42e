"""A composition in which the noun decides which of the adjective's senses come through."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from .compositions import Composition, identity_layer, standard
from .dropout import drop

# These start p at about unit length, so that its scores are on the scale of cosines.
_DAMPING = 0.1
_LINEAR = 0.5
# The hidden rows of this many pairs stay in the processor's cache.
_PAIRS_IN_CACHE = 256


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
        self.dropout = dropout
        self.register_buffer("paraphrase", torch.zeros(2 * width, width))

    def forward(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        pairs = torch.arange(len(nouns)).expand(2, -1)
        return self.scores(self._fold(lambda weights: weights), adjectives, nouns, pairs)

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

    def prepare(self, keys: Tensor, context: Tensor | None = None) -> "_Weights":
        return self._fold(keys.matmul, context)

    def scores(
        self,
        prepared: "_Weights",
        adjectives: Tensor,
        nouns: Tensor,
        pairs: Tensor,
        context: Tensor | None = None,
    ) -> Tensor:
        hidden = len(prepared.output)
        adjectives = self._drop(standard(adjectives))
        adjectives = torch.addmm(prepared.adjective_bias, adjectives, prepared.adjective)
        nouns = self._drop(standard(nouns)) @ prepared.noun
        gates = (nouns[:, :hidden] + prepared.gate_bias).tanh() + 1  # 2σ(x) = 1 + tanh(x / 2)
        linear = nouns[:, hidden:].contiguous()
        blocks, size = [], pairs.shape[1] if self.training else _PAIRS_IN_CACHE
        for start in range(0, pairs.shape[1], size):
            adjective, noun = pairs[:, start : start + size]
            own = adjectives.index_select(0, adjective)
            if context is not None and prepared.context is not None:
                own = own.addmm_(self._drop(context[start : start + size]), prepared.context)
            gated = self._drop(own[:, :hidden].relu() * gates.index_select(0, noun))
            direct = own[:, hidden:] + linear.index_select(0, noun)
            blocks.append(torch.addmm(direct, gated, prepared.output))
        return torch.cat(blocks)

    def _drop(self, values: Tensor) -> Tensor:
        return drop(values, self.dropout, self.training)

    def _fold(
        self, project: Callable[[Tensor], Tensor], context: Tensor | None = None
    ) -> "_Weights":
        linear = _LINEAR * _DAMPING
        adjective = torch.vstack([self.senses.weight, project(self.adjective.weight) * linear]).T
        return _Weights(
            adjective,
            torch.cat([self.senses.bias, project(self.output.bias) * _DAMPING]),
            torch.vstack([self.gates.weight / 2, project(self.noun.weight) * linear]).T,
            self.gates.bias / 2,
            project(self.output.weight).T * _DAMPING,
            None if context is None else context @ adjective,
        )


class _Weights(NamedTuple):
    """The weights with an inventory multiplied in. A word gives hidden units, then scores."""

    adjective: Tensor
    adjective_bias: Tensor
    noun: Tensor
    gate_bias: Tensor
    output: Tensor
    context: Tensor | None
