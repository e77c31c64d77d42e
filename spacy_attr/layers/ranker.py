"""The selector's network: a composition, and the attribute vectors that it is scored against."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from .compositions import Composition
from .dropout import drop
from .finder import Finder

LOSSES = ("mse", "ranking")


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
        self.dropout = dropout
        self.name_in, self.name_out = nn.Linear(width, hidden, False), _zero_layer(hidden, width)
        self.value_in, self.value_out = nn.Linear(width, hidden, False), _zero_layer(hidden, width)
        self.company = _zero_layer(width, hidden)
        self.none = nn.Linear(width + 1, width)

    def forward(self, names: Tensor, values: Tensor) -> Tensor:
        length = names.shape[1] ** 0.5
        names, values = (
            drop(normalize(vectors) * length, self.dropout, self.training)
            for vectors in (names, values)
        )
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
    """Scores each attribute, and lastly NONE if learnt, for each pair. It knows no label names.

    It may hold a finder, and a layer through which that finder's context moves a value's vector.
    """

    finder: Finder | None
    context: nn.Linear | None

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
        self.width, self.loss, self.scale = width, loss, scale
        self.finder = self.context = None

    def read_context(self) -> None:
        """Add the layer that reads the finder's context."""
        assert self.finder is not None
        self.context = nn.Linear(self.finder.design.context_width, self.width, bias=False)
        nn.init.zeros_(self.context.weight)

    def prepare(self, names: Tensor, values: Tensor) -> Any:
        """What depends on the inventory alone, from its names' and its examples' vectors."""
        moves = None if self.context is None else self.context.weight.T
        return self.composition.prepare(self.keys(names, values) * self.scale, moves)

    def forward(
        self,
        prepared: Any,
        adjectives: Tensor,
        nouns: Tensor,
        pairs: Tensor,
        context: Tensor | None = None,
    ) -> Tensor:
        """Logits for each pair, from the distinct words and each pair's two rows among them."""
        return self.composition.scores(prepared, adjectives, nouns, pairs, context)
