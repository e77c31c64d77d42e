"""The part of a network that reads a word alone, so that its output can be cached."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from .bilstm import BiLSTM
from .dropout import drop

N_CHARACTERS = 256
# Of a longer word, the character network reads the two ends.
_END_CHARACTERS = 6


class WordInputs(NamedTuple):
    """Distinct words: their vectors, the hashes of their affixes, and their folded spellings."""

    vectors: np.ndarray
    hashes: np.ndarray
    spellings: Sequence[str] = ()


class WordEncoder(nn.Module):
    """Joins a word's vector, characters, hashed affixes and features, then two optional layers."""

    def __init__(
        self,
        vector_width: int,
        *,
        n_features: int = 0,
        char_width: int = 0,
        char_hidden: int = 0,
        affix_rows: int,
        affix_width: int,
        hidden: int,
        width: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.char_hidden, self.affix_rows, self.hidden = char_hidden, affix_rows, hidden
        self.dropout = dropout
        self.width = vector_width + n_features
        if char_hidden:
            self.char_embedding = nn.Embedding(N_CHARACTERS, char_width)
            self.char_encoder = BiLSTM(char_width, char_hidden)
            self.width += 2 * char_hidden
        if affix_rows:
            self.affix_embedding = nn.Embedding(affix_rows, affix_width)
            nn.init.zeros_(self.affix_embedding.weight)
            self.width += affix_width
        if hidden:
            self.word_layer = nn.Linear(self.width, hidden)
            self.word_output = nn.Linear(hidden, width)
            self.width = width

    def forward(
        self, words: WordInputs, order: np.ndarray | None = None, features: np.ndarray | None = None
    ) -> Tensor:
        """A row for each word, or for each index in `order`. `features` go with those rows."""
        columns = [torch.from_numpy(words.vectors)]
        if self.char_hidden:
            characters, lengths = _spell(words.spellings)
            states = self.char_encoder(self.char_embedding(torch.from_numpy(characters)), lengths)
            ends = lengths.cumsum()
            left, right = states.chunk(2, dim=1)
            columns += left[ends - 1], right[ends - lengths]
        if self.affix_rows:
            rows = torch.from_numpy((words.hashes % self.affix_rows).astype(np.int64))
            columns.append(embedding_bag(rows, self.affix_embedding.weight, mode="sum"))
        values = torch.cat(columns, dim=1)
        if order is not None:
            values = values.index_select(0, torch.from_numpy(order))
        values = drop(values, self.dropout, self.training)
        if features is not None:
            values = torch.cat([values, torch.from_numpy(features)], dim=1)
        if self.hidden:
            values = drop(self.word_layer(values).relu(), self.dropout, self.training)
            values = self.word_output(values)
        return values


def _spell(folded: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The character ids of words laid end to end, and how many each word has."""
    ends = _END_CHARACTERS
    cut = [word[:ends] + word[-ends:] if len(word) > 2 * ends else word or " " for word in folded]
    points = np.frombuffer("".join(cut).encode("utf-32-le", "replace"), np.uint32).astype(np.int64)
    half = N_CHARACTERS // 2
    ids = np.where(points < half, points, half + points % half)
    ids[(ord("0") < ids) & (ids <= ord("9"))] = ord("0")
    return ids, np.fromiter(map(len, cut), np.intp, len(cut))
