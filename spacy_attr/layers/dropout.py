"""Dropout that is quick on a CPU."""

import torch
from torch import Tensor


def drop(values: Tensor, rate: float, training: bool) -> Tensor:
    """Several times faster than torch's dropout, which draws from a Bernoulli."""
    if not training or not rate:
        return values
    return values * torch.rand_like(values).ge_(rate).div_(1 - rate)
