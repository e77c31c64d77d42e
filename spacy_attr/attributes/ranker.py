"""The selector's network: a composition, and the attribute vectors that it is scored against."""

import math
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss, normalize

from .composition import Composition

LOSSES = ("mse", "ranking")

_IMPOSSIBLE = -1e4


class PlainKeys(nn.Module):
    """An attribute is its name's vector, plus that of its examples. Nothing stands for NONE."""

    def forward(self, names: Tensor, values: Tensor) -> Tensor:
        return normalize(normalize(names) + normalize(values))


class LearntKeys(nn.Module):
    """An attribute is its name and examples, moved by learnt steps. One more vector is NONE.

    Both depend on the whole inventory. QUALITY means less beside DESIGN and PERFORMANCE than
    beside COLOR and SIZE, and the fewer the attributes, the more pairs lie outside them.
    """

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.name_in, self.name_out = nn.Linear(width, hidden, False), _zero_layer(hidden, width)
        self.value_in, self.value_out = nn.Linear(width, hidden, False), _zero_layer(hidden, width)
        self.company = _zero_layer(width, hidden)
        self.none = nn.Linear(width + 1, width)

    def forward(self, names: Tensor, values: Tensor) -> Tensor:
        length = names.shape[1] ** 0.5
        names, values = (self.dropout(normalize(vectors) * length) for vectors in (names, values))
        keys = names + self.name_out((self.name_in(names) + self.company(names.mean(0))).relu())
        if values.any():
            keys = keys + values + self.value_out(self.value_in(values).relu())
        keys = normalize(keys)
        size = keys.new_tensor([math.log(len(keys))])
        return torch.vstack([keys, self.none(torch.cat([keys.mean(0), size])) / length])


def _zero_layer(n_in: int, n_out: int) -> nn.Linear:
    layer = nn.Linear(n_in, n_out, bias=False)
    nn.init.zeros_(layer.weight)
    return layer


class Ranker(nn.Module):
    """Scores each attribute, and lastly NONE, for each pair. It knows no label names."""

    def __init__(
        self,
        width: int,
        *,
        composition: Callable[[int], Composition],
        loss: str,
        scale: float,
        key_hidden: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.composition = composition(width)
        learnt = key_hidden and loss == "ranking"
        self.keys = LearntKeys(width, key_hidden, dropout) if learnt else PlainKeys()
        self.loss, self.scale = loss, scale

    def prepare(self, names: Tensor, values: Tensor) -> tuple[Tensor, ...]:
        """Everything that depends on the inventory alone."""
        return self.composition.prepare(self.keys(names, values) * self.scale)

    def logits(
        self, prepared: tuple[Tensor, ...], adjectives: Tensor, nouns: Tensor, pairs: Tensor
    ) -> Tensor:
        """Scores for a softmax. `pairs` holds rows of `adjectives`, then rows of `nouns`."""
        logits = self.composition.scores(prepared, adjectives, nouns, pairs)
        if isinstance(self.keys, PlainKeys):
            return nn.functional.pad(logits, (0, 1), value=_IMPOSSIBLE)
        return logits

    def forward(
        self,
        names: Tensor,
        values: Tensor,
        adjectives: Tensor,
        nouns: Tensor,
        pairs: Tensor,
        gold: Tensor,
    ) -> Tensor:
        """The loss of each pair. `gold` marks the right columns, of which any one will do."""
        # Without a vector for NONE, a pair that has no attribute has nothing to teach.
        named = gold[:, :-1].any(1)
        if self.loss == "mse":
            phrases = self.composition(adjectives[pairs[0]], nouns[pairs[1]])
            targets = normalize(gold[:, :-1].float(), p=1) @ names
            return mse_loss(phrases, targets, reduction="none").mean(1) * named
        logits = self.logits(self.prepare(names, values), adjectives, nouns, pairs)
        losses = logits.logsumexp(1) - logits.masked_fill(~gold, _IMPOSSIBLE).logsumexp(1)
        return losses * named if isinstance(self.keys, PlainKeys) else losses
