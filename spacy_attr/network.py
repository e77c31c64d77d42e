"""torch networks as thinc models, whose size follows the word table's width."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import torch
from thinc.api import ArgsKwargs, Model, PyTorchWrapper
from torch import nn

from .archive import Arrays

Build = Callable[[int], nn.Module]


def wrap_network(name: str, build: Build) -> Model:
    """A model that takes a tuple of the network's arguments, numpy arrays as tensors.

    The network is made by `build(width)` once the vectors are known. `build` must be
    picklable: a class, or a `functools.partial` of one.
    """
    return Model(name, _forward, attrs={"build": build})


def build_network(model: Model, width: int) -> Any:
    """Give the model a fresh network for vectors of this width, and return it."""
    _survive_forks()
    network = model.attrs["build"](width).eval()
    model.layers[:] = [PyTorchWrapper(network, convert_inputs=_convert_inputs)]
    return network


def get_network(model: Model) -> Any:
    """The torch module inside a model. It is in eval mode, except during an update."""
    return model.layers[0].shims[0]._model


def dump_weights(network: nn.Module) -> Arrays:
    """A network's parameters as plain arrays."""
    return {f"net.{name}": value.cpu().numpy() for name, value in network.state_dict().items()}


def load_weights(network: nn.Module, arrays: Arrays) -> None:
    """The inverse of `dump_weights`. Raises RuntimeError where names or shapes differ."""
    network.load_state_dict(
        {name[4:]: torch.from_numpy(value) for name, value in arrays.items() if name[:4] == "net."}
    )


def _forward(model: Model, inputs: tuple, is_train: bool) -> tuple[Any, Callable]:
    try:
        return model.layers[0](inputs, is_train)
    finally:
        get_network(model).eval()


def _convert_inputs(model: Model, inputs: tuple, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    # thinc's own converter asks for gradients on every array, which integer ids cannot have.
    args = tuple(
        torch.from_numpy(item) if isinstance(item, np.ndarray) else item for item in inputs
    )
    return ArgsKwargs(args=args, kwargs={}), lambda gradients: None


@cache
def _survive_forks() -> None:
    """torch's thread pool hangs in a forked child once the parent has used it."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
