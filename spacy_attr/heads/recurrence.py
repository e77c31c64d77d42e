"""A trained BiLSTM's forward pass in numpy."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from torch import Tensor

from .network import BiLSTM
from .packing import Packing

_HALF = np.array(0.5, np.float32)


class Recurrence:
    """Takes items as blocks of columns, and gives states as (direction, packed item, unit)."""

    def __init__(self, bilstm: BiLSTM) -> None:
        both = np.array([_joint_weights(lstm) for lstm in bilstm.directions])
        self._hidden = hidden = both.shape[1] // 4
        # Gates are reordered as output, input, forget, update. The weights of the three sigmoids
        # are halved, so that one tanh serves all four: sigmoid(x) = (1 + tanh(x / 2)) / 2.
        gates = both.reshape(2, 4, hidden, -1)[:, [3, 0, 1, 2]]
        gates[:, :3] /= 2
        self._weights = np.ascontiguousarray(gates.transpose(1, 0, 3, 2))
        # The same for a single sequence, with both directions side by side in one flat state.
        flat = np.einsum("gdiu,de->eigdu", self._weights, np.eye(2, dtype=np.float32))
        self._flat_inputs = flat[:, : -hidden - 1].reshape(-1, 8 * hidden)
        self._flat_bias = flat[:, -hidden - 1].sum(axis=0).ravel()
        self._flat_states = flat[:, -hidden:].reshape(-1, 8 * hidden)

    def __call__(self, columns: Sequence[np.ndarray], packing: Packing) -> np.ndarray:
        if len(packing.starts) == 1:
            return self._run_one(columns)
        return self._run_many(columns, packing)

    def _run_many(self, columns: Sequence[np.ndarray], packing: Packing) -> np.ndarray:
        hidden, weights = self._hidden, self._weights
        items = np.zeros((len(columns[0]), weights.shape[2]), np.float32)
        np.concatenate(columns, axis=1, out=items[:, : -hidden - 1])
        items[:, -hidden - 1] = 1
        inputs = items.take(packing.rows, axis=0)
        earlier = inputs[:, :, -hidden:]
        states = np.empty(earlier.shape, np.float32)
        state = cell = np.zeros((2, packing.steps[0].stop, hidden), np.float32)
        for step in packing.steps:
            if (size := step.stop - step.start) < cell.shape[1]:
                state, cell = state[:, :size], cell[:, :size]
            earlier[:, step] = state
            gates = inputs[:, step] @ weights
            np.tanh(gates, gates)
            sigmoids = gates[:3]
            sigmoids *= _HALF
            sigmoids += _HALF
            update = gates[3]
            update *= gates[1]
            cell *= gates[2]
            cell += update
            state = np.tanh(cell)
            state *= gates[0]
            states[:, step] = state
        return states

    def _run_one(self, columns: Sequence[np.ndarray]) -> np.ndarray:
        """Here the cost is numpy's for each call, so every array and view is made beforehand."""
        both_ways = np.concatenate([*columns, *(block[::-1] for block in columns)], axis=1)
        inputs = both_ways.dot(self._flat_inputs) + self._flat_bias
        width = 2 * self._hidden
        states = np.empty((len(inputs), width), np.float32)
        memory = np.zeros(5 * width, np.float32)
        gates, sigmoids, output = memory[: 4 * width], memory[: 3 * width], memory[:width]
        input_and_forget, update_and_cell = memory[width : 3 * width], memory[3 * width :]
        update, cell = memory[3 * width : 4 * width], memory[4 * width :]
        weights, tanh = self._flat_states, np.tanh
        for row, state in zip(inputs, states):
            gates += row
            tanh(gates, gates)
            sigmoids *= _HALF
            sigmoids += _HALF
            update_and_cell *= input_and_forget
            cell += update
            tanh(cell, state)
            state *= output
            state.dot(weights, gates)
        return states.reshape(-1, 2, self._hidden).transpose(1, 0, 2)


def to_array(tensor: Tensor) -> np.ndarray:
    """A copy of a parameter, which later training leaves alone."""
    return tensor.detach().cpu().numpy().copy()


def _joint_weights(lstm: Any) -> np.ndarray:
    """An LSTM's weights for its input, a constant one and its last state, side by side."""
    bias = (lstm.bias_ih_l0 + lstm.bias_hh_l0)[:, None]
    return np.hstack(list(map(to_array, (lstm.weight_ih_l0, bias, lstm.weight_hh_l0))))
