"""A bidirectional LSTM over sequences that are laid end to end."""

import numpy as np
import torch
from torch import Tensor, nn

from .packing import length_groups

# A padded group of this many items keeps its arrays in the processor's cache.
_GROUP_ITEMS = 1536


class BiLSTM(nn.Module):
    """Two LSTMs over padded groups of like length, which on a CPU beat packed sequences."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.directions = nn.ModuleList(nn.LSTM(width, hidden) for _ in range(2))

    def forward(self, items: Tensor, lengths: np.ndarray) -> Tensor:
        """The left-to-right state at each item, beside the right-to-left one."""
        if len(lengths) == 1:
            forward, backward = self.directions
            items = items[:, None]
            return torch.cat([forward(items)[0], backward(items.flip(0))[0].flip(0)], dim=2)[:, 0]
        ends = lengths.cumsum() - 1
        groups = list(length_groups(lengths, _GROUP_ITEMS))
        states = []
        for lstm, firsts, sign in zip(self.directions, (ends - lengths + 1, ends), (1, -1)):
            outputs, places, done = [], np.empty(len(items), np.int64), 0
            for group in groups:
                steps = np.arange(lengths[group[0]])[:, None]
                real = (steps < lengths[group]).ravel()
                # Padding comes after a sequence's end, so any row will do for it.
                rows = (firsts[group] + sign * steps).ravel() * real
                padded = items.index_select(0, torch.from_numpy(rows))
                outputs.append(lstm(padded.view(len(steps), len(group), -1))[0].flatten(0, 1))
                places[rows[real]] = done + real.nonzero()[0]
                done += len(rows)
            states.append(torch.cat(outputs).index_select(0, torch.from_numpy(places)))
        return torch.cat(states, dim=1)
