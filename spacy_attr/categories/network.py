"""The network that matches titles with categories. It knows no category and no language."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, normalize

from ..layers.bilstm import BiLSTM
from ..layers.dropout import drop
from ..layers.packing import positions

# What is known of a piece besides its word: see `Texts`.
N_FLAGS = 3
TITLE_WORDS, NAME_WORDS = 12, 8
SHORTLIST = 20

# What a cosine, and the weights of the evidence from words, are multiplied by.
SCALE, _EVIDENCE = 12.0, 20.0
_NEVER = -1e4
_SHOP_ROWS = 8192


@dataclass(frozen=True)
class Design:
    """The network's sizes."""

    width: int = 128
    match_width: int = 96
    word_hidden: int = 512
    context: int = 24
    dropout: float = 0.3


class Texts(NamedTuple):
    """The pieces of titles or of names, laid end to end. No text is empty."""

    rows: Tensor  # What `read_words` made of the distinct words.
    order: np.ndarray  # Each piece's row.
    hashes: np.ndarray  # Equal for pieces that are spelt alike.
    flags: np.ndarray  # Its head's score; whether it is in a name; levels above the name's own.
    lengths: np.ndarray


class Encoded(NamedTuple):
    """For each text: one vector, and its weightiest words."""

    vectors: Tensor
    words: Tensor
    hashes: Tensor
    shares: Tensor  # Each word's share of the text.
    gates: Tensor  # How much a match with it counts by itself.

    @property
    def features(self) -> Tensor:
        """The vector, beside a more even mean of the words, in which a brand or a range shows."""
        mean = torch.bmm(self.shares[:, None] ** 0.25, self.words)[:, 0]
        return torch.cat([self.vectors, normalize(mean)], dim=1)


class ShopLayer(nn.Module):
    """What one shop's rows teach: a shift for each of its words, and for each of its categories."""

    def __init__(self, n_categories: int, design: Design) -> None:
        super().__init__()
        self.words = nn.Parameter(torch.zeros(_SHOP_ROWS, design.width))
        self.categories = nn.Parameter(torch.zeros(n_categories, design.width + design.match_width))
        self.biases = nn.Parameter(torch.zeros(n_categories))

    def forward(self, titles: Encoded) -> Tensor:
        """The shift of each title's vector. A word has two rows, so that few words are confused."""
        rows = torch.cat([titles.hashes, titles.hashes // _SHOP_ROWS], dim=1) % _SHOP_ROWS
        weights = titles.shares.detach().sqrt().repeat(1, 2)
        return embedding_bag(rows, self.words, mode="sum", per_sample_weights=weights)


class Keys(NamedTuple):
    """A vector and a bias for each category, and the shop layer that they go with."""

    vectors: Tensor
    biases: Tensor
    shop: ShopLayer | None = None


class CategoryNetwork(nn.Module):
    """Shortlists categories by one vector a text, then compares them with the title word by word.

    It starts as the plain comparison of the first dimensions of the word vectors.
    """

    def __init__(self, vector_width: int, design: Design) -> None:
        super().__init__()
        self.design = design
        self.sizes = [design.width, design.match_width, design.context]
        self.direct = nn.Linear(vector_width, sum(self.sizes), bias=False)
        self.word_layer = nn.Linear(vector_width, design.word_hidden)
        self.word_outputs = nn.ModuleList(
            nn.Linear(design.word_hidden, sum(self.sizes)) for _ in ("title", "name")
        )
        self.context = BiLSTM(design.context + N_FLAGS, design.context)
        self.weigh = nn.Linear(3 * design.context + N_FLAGS, 3)
        # For each of the three kinds of match in `fine_scores`, and for its cube.
        self.evidence = nn.Parameter(torch.tensor([0.0, 0.2, 0.0, 0.2, 0.0, 0.1]))
        self.none = nn.Parameter(torch.tensor([0.3]))
        self.shop: ShopLayer | None = None
        with torch.no_grad():
            for block in self.direct.weight.split(self.sizes)[:2]:
                nn.init.eye_(block)
            for weights in (*self.word_outputs.parameters(), *self.weigh.parameters()):
                weights.zero_()
            # Heads start out weightier than other words, and the names of parents lighter.
            self.weigh.weight[:, -N_FLAGS:] = torch.tensor([0.4, 0.0, -1.0])

    def read_words(self, vectors: np.ndarray, *, of_names: bool) -> Tensor:
        """What depends on a word alone: its meaning, its vector for matching, and its role."""
        values = drop(torch.from_numpy(vectors), self.design.dropout, self.training)
        hidden = drop(self.word_layer(values).relu(), self.design.dropout, self.training)
        rows = self.direct(values) + self.word_outputs[of_names](hidden)
        meaning, match, role = rows.split(self.sizes, dim=1)
        return torch.cat([meaning, normalize(match), role], dim=1)

    def forward(self, texts: Texts, n_words: int) -> Encoded:
        """Weigh each text's words in their context, and keep the weightiest."""
        meanings, matches, roles = texts.rows.split(self.sizes, dim=1)
        order, lengths = torch.from_numpy(texts.order), texts.lengths
        inputs = torch.cat([roles[order], torch.from_numpy(texts.flags)], dim=1)
        weights = self.weigh(torch.cat([self.context(inputs, lengths), inputs], dim=1))
        places = torch.from_numpy(_weightiest(weights[:, 0].detach().numpy(), lengths, n_words))
        pooled, shares, gates = weights[places].masked_fill(places[..., None] < 0, _NEVER).unbind(2)
        rows = order[places]
        vectors = embedding_bag(
            rows, meanings.contiguous(), mode="sum", per_sample_weights=pooled.softmax(dim=1)
        )
        words = matches.index_select(0, rows.flatten()).unflatten(0, rows.shape)
        hashes = torch.from_numpy(texts.hashes)[places]
        return Encoded(normalize(vectors), words, hashes, shares.softmax(dim=1), gates.sigmoid())

    def rough_scores(self, titles: Encoded, keys: Keys) -> Tensor:
        """Every title against every category. Keys that learnt from titles fit `features`."""
        if keys.shop is not None:
            titles = titles._replace(vectors=titles.vectors + keys.shop(titles))
        vectors = titles.vectors if keys.vectors.shape[1] == self.design.width else titles.features
        return torch.addmm(keys.biases, vectors, keys.vectors.T, alpha=SCALE)

    def fine_scores(
        self, titles: Encoded, names: Encoded, rough: Tensor, columns: Tensor
    ) -> Tensor:
        """Each title against its own columns, and last the score that none of them is right."""
        words, hashes, shares, gates = (
            part.index_select(0, columns.flatten()).unflatten(0, columns.shape)
            for part in names[1:]
        )
        alike = torch.bmm(words.flatten(1, 2), titles.words.transpose(1, 2))
        alike = alike.masked_fill(hashes.flatten(1)[..., None] == titles.hashes[:, None], 1.0)
        alike = alike.unflatten(1, words.shape[1:3]).relu()
        # How well the title has each of the name's words, and the name each of the title's.
        found = (alike * titles.gates[:, None, None]).amax(dim=3)
        named = (alike * gates[..., None]).amax(dim=2)
        kinds = ((found, shares), (named, titles.shares[:, None]), (found, gates))
        evidence = [(best**power * by).sum(dim=2) for best, by in kinds for power in (1, 3)]
        scores = rough.gather(1, columns) + torch.stack(evidence, dim=2) @ self.evidence * _EVIDENCE
        return torch.cat([scores, (self.none * SCALE).expand(len(scores), 1)], dim=1)


def _weightiest(weights: np.ndarray, lengths: np.ndarray, n_words: int) -> np.ndarray:
    """The places of each text's weightiest pieces, padded with -1."""
    owners, ranks = np.arange(len(lengths)).repeat(lengths), positions(lengths)
    places, kept = np.full((len(lengths), n_words), -1), ranks < n_words
    places[owners[kept], ranks[kept]] = np.lexsort((-weights, owners))[kept]
    return places
