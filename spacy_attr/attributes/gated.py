"""A composition in which the noun decides which of the adjective's senses come through."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from .composition import Composition, identity_layer


class Gated(Composition):
    """p = Aa + Nn + W relu(Ua + Vn), on words of equal length.

    Each hidden unit is a sense that the noun can switch on or off. Scores are p·k for unit
    attribute vectors k: they rank as cosines do, and the length of p says how sure the model is.
    That also lets A, N and W be multiplied into the inventory beforehand.
    """

    def __init__(
        self, width: int, *, hidden: int, dropout: float, noun_share: float, attribute_share: float
    ) -> None:
        super().__init__(width)
        self.noun_share, self.attribute_share = noun_share, attribute_share
        self.adjective, self.noun = identity_layer(width), identity_layer(width)
        self.adjective_senses = nn.Linear(width, hidden)
        self.noun_gates = nn.Linear(width, hidden, bias=False)
        self.output = nn.Linear(hidden, width)
        self.dropout = nn.Dropout(dropout)

    def forward(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        pairs = torch.arange(len(nouns)).expand(2, -1)
        return self.scores(self.prepare(torch.eye(nouns.shape[1])), adjectives, nouns, pairs)

    def meaning(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        """p keeps little but the attribute, so the words' own sum stands beside it."""
        words = (1 - self.noun_share) * normalize(adjectives) + self.noun_share * normalize(nouns)
        return torch.hstack(
            [
                normalize(words) * (1 - self.attribute_share) ** 0.5,
                normalize(self(adjectives, nouns)) * self.attribute_share**0.5,
            ]
        )

    def prepare(self, keys: Tensor) -> tuple[Tensor, ...]:
        layers = (self.adjective, self.noun, self.output)
        return (*((keys @ layer.weight).T for layer in layers), keys @ self.output.bias)

    def scores(
        self, prepared: tuple[Tensor, ...], adjectives: Tensor, nouns: Tensor, pairs: Tensor
    ) -> Tensor:
        by_adjective, by_noun, by_sense, bias = prepared
        adjectives, nouns = self._standard(adjectives), self._standard(nouns)
        senses = _sum_pairs(self.adjective_senses(adjectives), self.noun_gates(nouns), pairs)
        linear = _sum_pairs(adjectives @ by_adjective, nouns @ by_noun, pairs)
        return torch.addmm(linear * _LINEAR + bias, self.dropout(senses.relu_()), by_sense)

    def _standard(self, vectors: Tensor) -> Tensor:
        return self.dropout(normalize(vectors) * vectors.shape[1] ** 0.5)


_LINEAR = 0.5


def _sum_pairs(adjectives: Tensor, nouns: Tensor, pairs: Tensor) -> Tensor:
    return adjectives.index_select(0, pairs[0]).add_(nouns.index_select(0, pairs[1]))
