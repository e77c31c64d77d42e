"""The selector's network: a composition, and the attribute vectors that it is scored against."""

import math
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss, normalize

from .composition import Composition, Scorer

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
    """Scores each attribute, and lastly NONE if learnt, for each pair. It knows no label names."""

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

    @torch.no_grad()
    def scorer(self, names: np.ndarray, values: np.ndarray) -> Scorer:
        """A function from pairs to logits. What needs only the inventory is done here, once."""
        keys = self.keys(torch.from_numpy(names), torch.from_numpy(values))
        return self.composition.scorer(keys * self.scale)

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
        if self.loss == "mse":
            phrases = self.composition(adjectives[pairs[0]], nouns[pairs[1]])
            gold = gold[:, :-1]
            targets = normalize(gold.float(), p=1) @ names
            losses = mse_loss(phrases, targets, reduction="none").mean(1)
        else:
            keys = self.keys(names, values) * self.scale
            logits = self.composition.scores(keys, adjectives, nouns, pairs)
            gold = gold[:, : len(keys)]
            losses = logits.logsumexp(1) - logits.masked_fill(~gold, _IMPOSSIBLE).logsumexp(1)
        # Without a vector for NONE, a pair that has no attribute has nothing to teach.
        return losses * gold.any(1)
