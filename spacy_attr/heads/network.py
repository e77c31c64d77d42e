"""The BiLSTM-CRF of Magnini et al. (2018), as it is trained."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torchcrf import CRF

from .decoding import N_TAGS
from .gazetteer import N_WORD_STATISTICS

N_CHARACTERS = 256
AFFIX_WIDTH = 24


@dataclass(frozen=True, kw_only=True)
class Design:
    """The network's switches and sizes. docs/heads.md describes each."""

    characters: bool
    gazetteer: bool
    crf: bool
    lexicon: bool
    spacing: bool
    char_width: int
    char_hidden: int
    affix_rows: int
    word_hidden: int
    word_width: int
    hidden: int
    dropout: float
    input_dropout: float

    @property
    def n_lists(self) -> int:
        """How many lists of names give statistics."""
        return self.gazetteer + self.lexicon

    @property
    def n_word_features(self) -> int:
        """Features of a word alone: its statistics in each list, and its length."""
        return self.n_lists * N_WORD_STATISTICS + self.gazetteer

    @property
    def n_context_features(self) -> int:
        """Features of a token in its name: a bigram probability a list, position and spacing."""
        return self.n_lists + self.gazetteer + self.spacing


class BiLSTM(nn.Module):
    """Two LSTMs over padded sequences, which on a CPU train much faster than packed ones."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.directions = nn.ModuleList(nn.LSTM(width, hidden) for _ in range(2))

    def forward(self, items: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """The left-to-right and right-to-left state at each item of sequences laid end to end."""
        sequence = torch.repeat_interleave(lengths)
        place = torch.arange(len(items)) - (lengths.cumsum(0) - lengths)[sequence]
        shape = (int(lengths.max()), len(lengths), items.shape[1])
        states = []
        for lstm, step in zip(self.directions, (place, lengths[sequence] - 1 - place)):
            rows = step * len(lengths) + sequence
            padded = items.new_zeros(shape).flatten(0, 1).index_copy(0, rows, items)
            states.append(lstm(padded.view(shape))[0].flatten(0, 1).index_select(0, rows))
        return states[0], states[1]


class HeadNetwork(nn.Module):
    """Scores the tags O, B and I for each token of names laid end to end."""

    def __init__(self, design: Design, vector_width: int) -> None:
        super().__init__()
        self.design = design
        width = vector_width + design.n_word_features
        if design.characters:
            self.char_embedding = nn.Embedding(N_CHARACTERS, design.char_width)
            self.char_encoder = BiLSTM(design.char_width, design.char_hidden)
            width += 2 * design.char_hidden
        if design.affix_rows:
            self.affix_embedding = nn.Embedding(design.affix_rows, AFFIX_WIDTH)
            nn.init.zeros_(self.affix_embedding.weight)
            width += AFFIX_WIDTH
        if design.word_hidden:
            self.word_layer = nn.Linear(width, design.word_hidden)
            self.word_output = nn.Linear(design.word_hidden, design.word_width)
            width = design.word_width
        self.encoder = BiLSTM(width + design.n_context_features, design.hidden)
        self.output = nn.Linear(2 * design.hidden, N_TAGS)
        if design.crf:
            self.crf = CRF(N_TAGS, batch_first=True)

    def forward(
        self,
        vectors: Tensor,
        characters: Tensor,
        word_lengths: Tensor,
        affixes: Tensor,
        word_of_token: Tensor,
        word_features: Tensor,
        context_features: Tensor,
        lengths: Tensor,
    ) -> Tensor:
        """Tag scores. The first four arguments describe each distinct word once."""
        design = self.design
        if design.characters:
            left, right = self.char_encoder(self.char_embedding(characters), word_lengths)
            ends = word_lengths.cumsum(0)
            vectors = torch.cat([vectors, left[ends - 1], right[ends - word_lengths]], dim=1)
        if design.affix_rows:
            vectors = torch.cat([vectors, self.affix_embedding(affixes).sum(dim=1)], dim=1)
        words = self._drop(vectors.index_select(0, word_of_token), design.input_dropout)
        words = torch.cat([words, word_features], dim=1)
        if design.word_hidden:
            words = self.word_layer(words).relu()
            words = self.word_output(self._drop(words, design.input_dropout))
        states = self.encoder(torch.cat([words, context_features], dim=1), lengths)
        return self.output(self._drop(torch.cat(states, dim=1), design.dropout))

    def loss(self, emissions: Tensor, tags: Tensor, lengths: Tensor) -> Tensor:
        """The negative log-likelihood of the tags, summed over names."""
        if not self.design.crf:
            return cross_entropy(emissions, tags, reduction="sum")
        mask = torch.arange(int(lengths.max())) < lengths[:, None]
        rows = (mask.flatten().cumsum(0) - 1).view(mask.shape)
        return -self.crf(emissions[rows], tags[rows], mask)

    def _drop(self, values: Tensor, rate: float) -> Tensor:
        # Several times faster on a CPU than torch's dropout, which draws from a Bernoulli.
        if not self.training or not rate:
            return values
        return values * torch.rand_like(values).ge_(rate).div_(1 - rate)
