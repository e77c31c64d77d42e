"""The selector's losses, each summed over a batch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, mse_loss, normalize

from ..layers.finder import ALSO, BEST, IMPOSSIBLE, LONGEST_SPAN, NOUN, TYPE, VALUE, Encoded, Finder
from .finding import Values
from .kinds import FLAG_COLUMNS, FLAGS, KIND_COLUMNS, KINDS, POLARITIES, POLARITY_COLUMNS, TYPE_KIND
from .supervision import GoldLink

_UNKNOWN = -100
_KIND_IDS = {kind: index for index, kind in enumerate(KINDS)}
_POLARITY_IDS = {polarity: index for index, polarity in enumerate(POLARITIES)}
_KIND_WEIGHT = 0.5


def ranking_loss(logits: Tensor, right: np.ndarray) -> Tensor:
    """`right` marks each row's right columns, NONE's last, of which any one will do."""
    gold = torch.from_numpy(right[:, : logits.shape[1]])
    losses = logits.logsumexp(1) - logits.masked_fill(~gold, IMPOSSIBLE).logsumexp(1)
    # Without a vector for NONE, a pair that has no attribute has nothing to teach.
    return (losses * gold.any(1)).sum()


def regression_loss(phrases: Tensor, names: Tensor, right: np.ndarray) -> Tensor:
    """The paper's loss: the squared distance from each phrase to its attribute's vector."""
    gold = torch.from_numpy(right[:, :-1])
    losses = mse_loss(phrases, normalize(gold.float(), p=1) @ names, reduction="none").mean(1)
    return (losses * gold.any(1)).sum()


def span_loss(encoded: Encoded, gold: Sequence[GoldLink], complete: np.ndarray) -> Tensor:
    """Gold values and types should score high, and where a piece's text is `complete`, no others.

    A gold pair with the detail "unsure" may or may not be a value.
    """
    targets = np.zeros((len(complete), NOUN, LONGEST_SPAN), np.float32)
    weights = targets + complete[:, None, None]
    for link in gold:
        if (extra := link.last - link.first) < LONGEST_SPAN:
            place = link.last, TYPE if link.details.get("kind") == TYPE_KIND else VALUE, extra
            targets[place], weights[place] = 1, not link.details.get("unsure")
    logits = encoded.spans[:, :NOUN]
    weights *= logits.detach().numpy() > IMPOSSIBLE
    return binary_cross_entropy_with_logits(
        logits, torch.from_numpy(targets), torch.from_numpy(weights), reduction="sum"
    )


def field_loss(values: Values, gold: Sequence[GoldLink]) -> Tensor:
    """For the flags, polarity and kind of each gold value, where they are known."""
    details = [link.details for link in gold]
    fields = values.fields[values.forced]
    flags = torch.tensor([[float(known.get(flag, -1)) for flag in FLAGS] for known in details])
    loss = binary_cross_entropy_with_logits(
        fields[:, FLAG_COLUMNS], flags.clamp(min=0), (flags >= 0).float(), reduction="sum"
    )
    for name, ids, columns, weight in (
        ("polarity", _POLARITY_IDS, POLARITY_COLUMNS, 1.0),
        ("kind", _KIND_IDS, KIND_COLUMNS, _KIND_WEIGHT),
    ):
        targets = torch.tensor([ids.get(known.get(name, ""), _UNKNOWN) for known in details])
        loss = loss + weight * cross_entropy(fields[:, columns], targets, reduction="sum")
    return loss


def pointer_loss(
    finder: Finder, encoded: Encoded, values: Values, gold: Sequence[GoldLink]
) -> Tensor:
    """For where the nouns end and begin, of the gold values that are not the product's own."""
    rows = [(value, *link[3:5]) for value, link in zip(values.forced, gold) if points(link)]
    if not rows:
        return torch.zeros(())
    owners, first, last = np.array(rows).T
    chosen, places = np.unique(owners, return_inverse=True)
    logits, around = finder.point(
        encoded, values.context[chosen], values.first[chosen], values.last[chosen]
    )
    right = np.zeros(around.shape, bool)
    np.logical_or.at(right, places, around[places] == last[:, None])
    inside = logits[:, :, BEST].detach().numpy() > IMPOSSIBLE
    right &= inside
    weights = torch.from_numpy(inside & right.any(axis=1, keepdims=True)).float()
    also = binary_cross_entropy_with_logits(
        logits[:, :, ALSO], torch.from_numpy(right).float(), weights, reduction="sum"
    )
    extra = np.minimum(last - first, LONGEST_SPAN - 1)
    lengths = encoded.spans[last, NOUN]
    reachable = lengths.detach().numpy()[np.arange(len(extra)), extra] > IMPOSSIBLE
    targets = torch.from_numpy(np.where(reachable, extra, _UNKNOWN))
    starts = cross_entropy(lengths, targets, reduction="sum")
    return ranking_loss(logits[:, :, BEST], right) + also / 2 + starts


def points(link: GoldLink) -> bool:
    """Whether a gold pair's noun is one for the pointer to find."""
    return not (link.details.get("own") or link.details.get("unsure"))
