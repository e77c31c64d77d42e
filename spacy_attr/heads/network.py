"""The BiLSTM-CRF of Magnini et al. (2018)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torchcrf import CRF

from ..layers.bilstm import BiLSTM
from ..layers.crf import Chain
from ..layers.dropout import drop
from ..layers.packing import length_groups
from ..layers.word_encoder import WordEncoder, WordInputs
from .decoding import N_TAGS, with_after_tags
from .gazetteer import N_WORD_STATISTICS

AFFIX_WIDTH = 24
N_REPEAT_FEATURES = 3
_PADDED_PIECES = 8192


@dataclass(frozen=True, kw_only=True)
class Design:
    """The network's switches and sizes. docs/heads.md describes each."""

    characters: bool
    gazetteer: bool
    crf: bool
    lexicon: bool
    spacing: bool
    pieces: bool
    after_tag: bool = False
    repeats: bool = False
    char_width: int
    char_hidden: int
    affix_rows: int
    word_hidden: int
    word_width: int
    hidden: int
    dropout: float
    input_dropout: float

    @property
    def n_tags(self) -> int:
        """O, B and I, and perhaps a tag for the pieces after the first head."""
        return N_TAGS + self.after_tag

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
        """Features of a token in its name: bigram probabilities, position, repeats, spacing."""
        return self.n_lists + self.gazetteer + N_REPEAT_FEATURES * self.repeats + self.spacing


class HeadInputs(NamedTuple):
    """Names laid end to end. Each piece has the index of its word, and two rows of features."""

    words: WordInputs
    order: np.ndarray
    word_features: np.ndarray
    context_features: np.ndarray
    lengths: np.ndarray


class HeadNetwork(nn.Module):
    """Scores the tags for each piece of names laid end to end."""

    def __init__(self, vector_width: int, *, design: Design) -> None:
        super().__init__()
        self.design = design
        self.words = WordEncoder(
            vector_width,
            n_features=design.n_word_features,
            char_width=design.char_width,
            char_hidden=design.char_hidden * design.characters,
            affix_rows=design.affix_rows,
            affix_width=AFFIX_WIDTH,
            hidden=design.word_hidden,
            width=design.word_width,
            dropout=design.input_dropout,
        )
        self.encoder = BiLSTM(self.words.width + design.n_context_features, design.hidden)
        self.output = nn.Linear(2 * design.hidden, design.n_tags)
        if design.crf:
            self.crf = CRF(design.n_tags, batch_first=True)

    def forward(
        self,
        words: WordInputs,
        order: np.ndarray,
        word_features: np.ndarray,
        context_features: np.ndarray,
        lengths: np.ndarray,
    ) -> Tensor:
        """Tag scores, from the fields of `HeadInputs`."""
        return self.tag(self.words(words, order, word_features), context_features, lengths)

    def tag(self, words: Tensor, context_features: np.ndarray, lengths: np.ndarray) -> Tensor:
        """The part of `forward` after the word encoder, whose rows prediction caches."""
        states = self.encoder(torch.cat([words, torch.from_numpy(context_features)], 1), lengths)
        return self.output(drop(states, self.design.dropout, self.training))

    def chain(self, temperature: float) -> Chain:
        """The CRF's scores of first tags, transitions and last tags."""
        if not self.design.crf:
            size = self.design.n_tags
            return Chain(np.zeros(size), np.zeros((size, size)), np.zeros(size))
        parts = (self.crf.start_transitions, self.crf.transitions, self.crf.end_transitions)
        return Chain(*(part.detach().numpy() / temperature for part in parts))

    def loss(self, emissions: Tensor, tags: Tensor, lengths: np.ndarray) -> Tensor:
        """The negative log-likelihood of the tags, summed over names."""
        if self.design.after_tag:
            tags = torch.from_numpy(with_after_tags(tags.numpy(), lengths))
        if not self.design.crf:
            return cross_entropy(emissions, tags, reduction="sum")
        starts, likelihoods = lengths.cumsum() - lengths, []
        for group in length_groups(lengths, _PADDED_PIECES):
            steps = np.arange(lengths[group[0]])
            mask = steps < lengths[group, None]
            rows = (starts[group, None] + steps) * mask
            likelihoods.append(self.crf(emissions[rows], tags[rows], torch.from_numpy(mask)))
        return -torch.stack(likelihoods).sum()
