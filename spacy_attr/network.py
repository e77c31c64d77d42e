"""torch networks as thinc models, whose size follows the word table's width."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import torch
from thinc.api import Model, NumpyOps, Optimizer, PyTorchShim
from torch import nn

from .archive import Arrays

Build = Callable[..., nn.Module]


class _CpuShim(PyTorchShim):
    """Hands a network's parameters to thinc's optimizer in place, and keeps them on the CPU.

    thinc's own shim swaps each parameter for a new tensor that holds on to the old one, so its
    memory grows with every step.
    """

    def __init__(self, network: nn.Module) -> None:
        super().__init__(network, device=torch.device("cpu"))

    def finish_update(self, optimizer: Optimizer) -> None:
        for name, parameter in self._model.named_parameters():
            if parameter.grad is not None:
                weights: Any = parameter.detach().numpy()
                gradient: Any = parameter.grad.numpy()
                weights[...] = optimizer((self.id, name), weights, gradient)[0]
                parameter.grad = None

    def to_device(self, device_type: str, device_id: int) -> None:
        """The networks are too small to gain from a GPU."""


def wrap_network(name: str, build: Build, **attrs: Any) -> Model:
    """A model that takes a tuple of the network's arguments, and gives its output.

    The network is made by `build(width)` once the vectors are known. `build` must be
    picklable: a class, or a `functools.partial` of one.
    """
    return Model(name, _forward, attrs={"build": build, **attrs}, ops=NumpyOps())


def build_network(model: Model, width: int, **settings: Any) -> Any:
    """Give the model a fresh network for vectors of this width, and return it."""
    _survive_forks()
    network = model.attrs["build"](width, **settings).eval()
    model.shims[:] = [_CpuShim(network)]
    return network


def get_network(model: Model) -> Any:
    """The torch module inside a model. It is in eval mode, except during an update."""
    return model.shims[0]._model


@contextmanager
def training(network: nn.Module) -> Iterator[None]:
    """Switch dropout and gradients on."""
    try:
        network.train()
        with torch.enable_grad():
            yield
    finally:
        network.eval()


def dump_weights(network: nn.Module) -> Arrays:
    """A network's parameters as plain arrays."""
    return {f"net.{name}": value.numpy() for name, value in network.state_dict().items()}


def load_weights(network: nn.Module, arrays: Arrays) -> None:
    """The inverse of `dump_weights`. Raises RuntimeError where names or shapes differ."""
    network.load_state_dict(
        {name[4:]: torch.from_numpy(value) for name, value in arrays.items() if name[:4] == "net."}
    )


def _forward(model: Model, inputs: tuple, is_train: bool) -> tuple[Any, Callable]:
    network = get_network(model)
    with training(network) if is_train else torch.no_grad():
        output = network(*inputs)
    return output.detach().numpy(), lambda gradient: output.backward(torch.from_numpy(gradient))


@cache
def _survive_forks() -> None:
    """torch's thread pool hangs in a forked child once the parent has used it."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
