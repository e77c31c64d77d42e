"""The trained finder's network: word vectors, dilated convolutions, and a pointer to the noun.

It is written once, for numpy arrays in prediction and torch tensors in training. A batch is one
flat run of tokens with no padding, and a last row that stands for anything outside a token's text.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

DILATIONS = (1, 2, 4, 1)
# Where a modifier's noun may end. Pointing at itself means that it has none.
OFFSETS = np.arange(-20, 10)
SELF = int(np.flatnonzero(OFFSETS == 0)[0])

# The columns of `Network.tag` and of `Network.point`.
MAY_MODIFY, JOINS_MODIFIER, JOINS_NOUN = range(3)
BEST, ALSO, NEGATED, PREDICATIVE = range(4)

# For each offset, the mask of those that lie between it and the modifier.
BETWEEN = (OFFSETS * (OFFSETS[:, None] - OFFSETS) > 0).astype(np.float32)

_STEPS = np.outer(DILATIONS, [-1, 0, 1])[:, None]


class WordFeatures(NamedTuple):
    """What is known of words out of context: a vector, and rows of three learnt tables."""

    vectors: Any
    words: Any
    suffixes: Any
    shapes: Any


class Layout(NamedTuple):
    """For each row of a batch, the first row of its text and the row after the last."""

    starts: np.ndarray
    ends: np.ndarray

    @classmethod
    def between(cls, edges: np.ndarray) -> "Layout":
        """The layout of texts that start and end at these rows, and of the row for the outside."""
        bounds = np.zeros((2, edges[-1] + 1), dtype=np.intp)
        sizes = edges[1:] - edges[:-1]
        bounds[0, :-1], bounds[1, :-1] = edges[:-1].repeat(sizes), edges[1:].repeat(sizes)
        return cls(bounds[0], bounds[1])

    def around(self, rows: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """The rows at these offsets from each row, or the batch's last row beyond the text."""
        found = rows[:, None] + offsets
        outside = found < self.starts.take(rows)[:, None]
        outside |= found >= self.ends.take(rows)[:, None]
        found[outside] = len(self.starts) - 1
        return found


def _take(array: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return array.take(rows, axis=0)


def _relu(array: np.ndarray) -> np.ndarray:
    return np.maximum(array, 0, out=array)


class Network(NamedTuple):
    """Weights by name, and the two operations that differ between array libraries."""

    weights: Mapping[str, Any]
    take: Callable[[Any, np.ndarray], Any] = _take
    relu: Callable[[Any], Any] = _relu

    def embed(self, features: WordFeatures) -> Any:
        """A row for each word, whatever its context."""
        hidden = features.vectors @ self.weights["vectors"]
        hidden += self.take(self.weights["suffixes"], features.suffixes)
        hidden += self.take(self.weights["shapes"], features.shapes)
        own = self.take(self.weights["words"], features.words)
        return self.relu(hidden) @ self.weights["embed"] + own

    def encode(self, states: Any, layout: Layout) -> Any:
        """Mix each token's row with those of its neighbours."""
        neighbours = layout.around(np.arange(len(states)), _STEPS)
        for layer, rows in enumerate(neighbours):
            window = self.take(states, rows).reshape(len(states), -1)
            states = states + self.relu(self._affine(window, f"conv{layer}"))
        return states

    def tag(self, states: Any) -> Any:
        """Logits for each token: may it end a modifier, and does it continue a span?"""
        return self._affine(states, "tag")

    def point(self, states: Any, modifiers: np.ndarray, nouns: np.ndarray) -> Any:
        """Logits for each modifier and each of `OFFSETS`, whose rows are `nouns`."""
        hidden = self.take(states @ self.weights["noun"], nouns)
        hidden += self.weights["between"] @ self.take(
            self.relu(states @ self.weights["path"]), nouns
        )
        hidden += (self.take(states, modifiers) @ self.weights["modifier"])[:, None]
        hidden += self.weights["offsets"]
        logits = self._affine(self.relu(hidden).reshape(-1, hidden.shape[2]), "point")
        return logits.reshape(*nouns.shape, logits.shape[1])

    def _affine(self, rows: Any, name: str) -> Any:
        result = rows @ self.weights[name]
        result += self.weights[f"{name}_bias"]
        return result
