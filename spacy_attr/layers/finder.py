"""The value finder: a BiLSTM, a score for every short span, and a pointer from value to noun."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, pad

from .bilstm import BiLSTM
from .dropout import drop
from .packing import positions, runs
from .word_encoder import WordEncoder

# What a span may be. A type is the noun of a product's own values.
VALUE, TYPE, NOUN = range(3)
# The pointer's columns: the value's best noun ends here, or a further one does.
BEST, ALSO = range(2)

LONGEST_SPAN = 12
# How many pieces before and after a value its noun may end.
BEFORE, AFTER = 36, 14
IMPOSSIBLE = -1e4

_RARE = -2.0


@dataclass(frozen=True, kw_only=True)
class FinderDesign:
    """The finder's sizes. docs/attributes.md describes those that a config sets."""

    n_fields: int
    width: int
    hidden: int
    depth: int
    dropout: float
    affix_rows: int
    affix_width: int = 32
    word_hidden: int = 256
    context_width: int = 128
    pointer_width: int = 32


class Encoded(NamedTuple):
    """Passages laid end to end, with a row for each piece."""

    words: Tensor
    states: Tensor
    # Logits for each last piece, each of VALUE, TYPE and NOUN, and each length less one.
    spans: Tensor
    passages: np.ndarray  # Each piece's passage.
    edges: np.ndarray  # Each passage's first piece, and then the number of pieces.


class Finder(nn.Module):
    """Finds spans, describes them, and points at their nouns. It knows no language or label."""

    _window: Tensor
    _between: Tensor

    def __init__(self, vector_width: int, design: FinderDesign) -> None:
        super().__init__()
        self.design = design
        states, context, pointer = 2 * design.hidden, design.context_width, design.pointer_width
        self.words = WordEncoder(
            vector_width,
            affix_rows=design.affix_rows,
            affix_width=design.affix_width,
            hidden=design.word_hidden,
            width=design.width,
            dropout=design.dropout,
        )
        self.joined = nn.Parameter(torch.randn(design.width) / 4)
        widths = [design.width] + [states] * (design.depth - 1)
        self.encoders = nn.ModuleList(BiLSTM(width, design.hidden) for width in widths)
        self.edges = nn.Linear(states, 9)
        self.lengths = nn.Parameter(torch.zeros(3, LONGEST_SPAN) + 2 * _RARE)
        self.context = nn.Linear(2 * states + design.width + 3, context)
        self.fields = nn.Linear(context, design.n_fields)
        self.query = nn.Linear(context, pointer)
        self.keys = nn.Linear(states, 2 * pointer)
        self.offsets = nn.Parameter(torch.randn(BEFORE + AFTER, pointer) / 4)
        self.pointer = nn.Linear(pointer, 2)
        self.register_buffer("_window", _window_sums(), persistent=False)
        self.register_buffer("_between", _between_sums(), persistent=False)

    def forward(self, words: Tensor, joined: np.ndarray, lengths: np.ndarray) -> Encoded:
        """Read passages, from the word encoder's row for each piece.

        A span's logit is the sum of its first piece's, its inner pieces' and its last piece's.
        """
        words = torch.addr(words, torch.from_numpy(joined.astype(np.float32)), self.joined)
        states = words
        for depth, encoder in enumerate(self.encoders):
            found = drop(encoder(states, lengths), self.design.dropout, self.training)
            states = states + found if depth else found
        edges = self.edges(states)
        windows = pad(edges[:, :6], (0, 0, LONGEST_SPAN - 1, 0)).unfold(0, LONGEST_SPAN, 1)
        spans = windows.reshape(len(edges), 3, -1) @ self._window + edges[:, 6:, None]
        crossing = np.arange(LONGEST_SPAN) > positions(lengths)[:, None, None]
        spans = (spans + self.lengths).masked_fill(torch.from_numpy(crossing), IMPOSSIBLE)
        passages = np.arange(len(lengths)).repeat(lengths)
        return Encoded(words, states, spans, passages, np.append(0, lengths.cumsum()))

    def describe(self, encoded: Encoded, first: np.ndarray, last: np.ndarray) -> Tensor:
        """Each span's context: what the ranker, the pointer and `fields` read of it."""
        sizes = last - first + 1
        inside, starts = map(torch.from_numpy, (runs(first, sizes), sizes.cumsum() - sizes))
        logits = encoded.spans.detach().numpy()[last, :NOUN, np.minimum(sizes, LONGEST_SPAN) - 1]
        summary = np.column_stack([logits.clip(-8, 8) / 4, np.log(sizes)]).astype(np.float32)
        columns = [
            encoded.states.index_select(0, torch.from_numpy(first)),
            encoded.states.index_select(0, torch.from_numpy(last)),
            embedding_bag(inside, encoded.words, starts),
            torch.from_numpy(summary),
        ]
        return self.context(torch.cat(columns, dim=1)).relu()

    def point(
        self, encoded: Encoded, context: Tensor, first: np.ndarray, last: np.ndarray
    ) -> tuple[Tensor, np.ndarray]:
        """BEST and ALSO logits for the pieces around each span, and which pieces those are."""
        rows = np.hstack(
            [first[:, None] + np.arange(-BEFORE, 0), last[:, None] + np.arange(1, AFTER + 1)]
        )
        passages = encoded.passages[first, None]
        outside = (rows < encoded.edges[passages]) | (rows >= encoded.edges[passages + 1])
        rows[outside] = 0
        found = self.keys(encoded.states).index_select(0, torch.from_numpy(rows.ravel()))
        keys, path = found.view(*rows.shape, -1).chunk(2, dim=2)
        hidden = keys + self._between @ path.relu() + self.query(context)[:, None] + self.offsets
        logits = self.pointer(hidden.relu())
        return logits.masked_fill(torch.from_numpy(outside)[:, :, None], IMPOSSIBLE), rows


def _window_sums() -> Tensor:
    """Maps a window's "first" and "inner" logits, oldest first, to a logit for each length."""
    firsts = torch.eye(LONGEST_SPAN).flip(0)
    return torch.vstack([firsts, firsts.cumsum(0) - firsts])


def _between_sums() -> Tensor:
    """For each place around a value, a mask of the places between it and the value."""
    places = torch.cat([torch.arange(-BEFORE, 0), torch.arange(1, AFTER + 1)])
    return (places * (places[:, None] - places) > 0).float() / 4
