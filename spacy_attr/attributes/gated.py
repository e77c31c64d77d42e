"""A composition in which the noun decides which of the adjective's senses come through."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from .composition import Composition, identity_layer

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
        return self.scores(self._maps(), adjectives, nouns, pairs)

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

    def prepare(self, keys: Tensor) -> tuple[Tensor, ...]:
        return tuple(matrix @ keys.T for matrix in self._maps())

    def scores(
        self, prepared: tuple[Tensor, ...], adjectives: Tensor, nouns: Tensor, pairs: Tensor
    ) -> Tensor:
        by_adjective, by_noun, by_sense, bias = prepared
        adjectives, nouns = self._standard(adjectives), self._standard(nouns)
        senses, gates = self.senses(adjectives).relu_(), self.gates(nouns).sigmoid_()
        from_adjective, from_noun = (
            torch.addmm(bias, adjectives, by_adjective, alpha=_LINEAR),
            nouns @ by_noun,
        )
        scores = []
        for adjective, noun in [pairs] if self.training else pairs.split(_PAIRS_IN_CACHE, dim=1):
            linear = from_adjective.index_select(0, adjective)
            linear.add_(from_noun.index_select(0, noun), alpha=_LINEAR)
            gated = senses.index_select(0, adjective) * gates.index_select(0, noun)
            scores.append(torch.addmm(linear, self.dropout(gated), by_sense, alpha=2))
        return torch.cat(scores) * _DAMPING

    def _maps(self) -> tuple[Tensor, ...]:
        return self.adjective.weight.T, self.noun.weight.T, self.output.weight.T, self.output.bias

    def _standard(self, vectors: Tensor) -> Tensor:
        return self.dropout(normalize(vectors) * vectors.shape[1] ** 0.5)
