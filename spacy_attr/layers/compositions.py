"""The composition functions of Hartung et al. (2017), section 3.2.

Each makes a phrase vector p from an adjective vector a and a noun vector n.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize


class Composition(nn.Module):
    """A way to compose phrases, and to score attributes against them by cosine.

    A subclass is built with the vectors' width, and needs only `forward`.
    """

    def __init__(self, width: int) -> None:
        super().__init__()

    def forward(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        raise NotImplementedError

    def meaning(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        """The vectors whose cosine is the similarity of two phrases."""
        return self(adjectives, nouns)

    def prepare(self, keys: Tensor, context: Tensor | None = None) -> Any:
        """What `scores` needs of an inventory's attribute vectors, worked out once.

        `context` is the matrix by which a pair's context moves its adjective's standard vector.
        """
        return keys, context

    def scores(
        self,
        prepared: Any,
        adjectives: Tensor,
        nouns: Tensor,
        pairs: Tensor,
        context: Tensor | None = None,
    ) -> Tensor:
        """A score for each pair and attribute. `pairs` holds adjective rows, then noun rows."""
        (keys, moves), adjectives = prepared, adjectives[pairs[0]]
        if context is not None and moves is not None:
            adjectives = (standard(adjectives) + context @ moves) / adjectives.shape[1] ** 0.5
        return normalize(self(adjectives, nouns[pairs[1]])) @ keys.T


class WeightedAddition(Composition):
    """p = αa + βn. With weights of 0 and 1 this is the adjective, the noun, or plain addition."""

    def __init__(self, width: int, *, alpha: float, beta: float) -> None:
        super().__init__(width)
        self.alpha, self.beta = alpha, beta

    def forward(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        return self.alpha * adjectives + self.beta * nouns


class Multiplication(Composition):
    """p = a ⊙ n."""

    def forward(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        return adjectives * nouns


class Dilation(Composition):
    """p = (u·u)v + (λ-1)(u·v)u, from Mitchell and Lapata (2010).

    The paper's "Noun Dilation" has u = n and v = a, and its "Adj. Dilation" the reverse.
    """

    def __init__(self, width: int, *, along_noun: bool, factor: float) -> None:
        super().__init__(width)
        self.along_noun, self.factor = along_noun, factor

    def forward(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        u, v = (nouns, adjectives) if self.along_noun else (adjectives, nouns)
        uu, uv = (u * u).sum(1, keepdim=True), (u * v).sum(1, keepdim=True)
        return uu * v + (self.factor - 1) * uv * u


class FullAdditive(Composition):
    """p = Aa + Nn (equation 4). A matrix starts as the identity, and stays so if not weighted.

    Dropout on the words and a factor β on the noun are not in the paper.
    """

    def __init__(
        self,
        width: int,
        *,
        weight_adjective: bool,
        weight_noun: bool,
        beta: float = 1.0,
        dropout: float = 0.0,
    ) -> None:
        super().__init__(width)
        self.beta, self.dropout = beta, nn.Dropout(dropout)
        self.adjective = identity_layer(width) if weight_adjective else nn.Identity()
        self.noun = identity_layer(width) if weight_noun else nn.Identity()

    def forward(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        return self.adjective(self.dropout(adjectives)) + self.beta * self.noun(self.dropout(nouns))


class TensorProduct(Composition):
    """p = (Σ_k a_k T_k) n (equations 5 and 6). Each of the matrices T_k starts as the identity."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.tensor = nn.Parameter(torch.eye(width).repeat(width, 1, 1))

    def forward(self, adjectives: Tensor, nouns: Tensor) -> Tensor:
        return torch.cat(
            [
                torch.bmm(torch.tensordot(a, self.tensor, dims=1), n[:, :, None])[:, :, 0]
                for a, n in zip(adjectives.split(256), nouns.split(256))
            ]
        )


def identity_layer(width: int) -> nn.Linear:
    """A trainable linear map that starts as the identity."""
    layer = nn.Linear(width, width, bias=False)
    nn.init.eye_(layer.weight)
    return layer


def standard(vectors: Tensor) -> Tensor:
    """Rows scaled so that the mean square is one. Zero rows stay zero."""
    return vectors * (vectors.shape[1] ** 0.5 / vectors.norm(dim=1, keepdim=True).clamp(min=1e-9))
