"""A list of categories worked into the network, ready to be matched with titles."""

from collections.abc import Sequence

import torch
from spacy.util import minibatch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from ..words.table import WordTable
from .network import SHORTLIST, CategoryNetwork, Encoded
from .taxonomy import Taxonomy, path_key
from .texts import encode, spell_names, spell_titles

_BLOCK = 2000


class CategoryRanker:
    """Valid until the network's shared weights change. The shop layer's may change under it."""

    def __init__(
        self, network: CategoryNetwork, table: WordTable, taxonomy: Taxonomy, learnt: Sequence[str]
    ) -> None:
        """`learnt` names the rows of the network's shop layer."""
        self.network, self.taxonomy = network, taxonomy
        blocks = [
            encode(network, spell_names(names, table))
            for names in minibatch(taxonomy.labels, _BLOCK)
        ]
        self.names = Encoded(*map(torch.cat, zip(*blocks)))
        self.keys = self.names.vectors
        self.biases = torch.zeros(len(self.keys))
        examples = [(i, x) for i, own in enumerate(taxonomy.entries.values()) for x in own]
        for block in minibatch(examples, _BLOCK):
            columns, titles = zip(*block)
            vectors = encode(network, spell_titles(titles, table)).vectors
            self.keys = self.keys.index_add(0, torch.tensor(columns), vectors, alpha=0.5)
        self.keys = normalize(self.keys)
        rows = {path_key(name): row for row, name in enumerate(learnt)}
        self._rows = torch.tensor(
            [rows.get(path_key(x), -1) if rows else -1 for x in taxonomy.labels]
        )

    def shifted(self) -> tuple[Tensor, Tensor]:
        """The categories' vectors and biases, with what the shop's rows have taught."""
        shop = self.network.shop
        if shop is None:
            return self.keys, self.biases
        is_learnt = self._rows >= 0
        return (
            self.keys + shop.categories[self._rows] * is_learnt[:, None],
            self.biases + shop.biases[self._rows] * is_learnt,
        )

    def rank(self, titles: Encoded, keys: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
        """Each title's shortlist, and the scores of it and of none. `keys` is from `shifted`."""
        rough = self.network.rough_scores(titles, *keys)
        columns = _shortlist(rough)
        return columns, self.network.fine_scores(titles, self.names, rough, columns)

    def loss(self, titles: Encoded, gold: Tensor) -> Tensor:
        """The mean loss of both steps. A gold column of -1 says that no category is right."""
        rough = self.network.rough_scores(titles, *self.shifted())
        is_gold = torch.arange(rough.shape[1]) == gold[:, None]
        columns = _shortlist(rough.detach().masked_fill(is_gold, torch.inf))
        fine = self.network.fine_scores(titles, self.names, rough, columns)
        places = torch.where(gold < 0, columns.shape[1], (columns == gold[:, None]).int().argmax(1))
        shortlisting = cross_entropy(rough, gold, ignore_index=-1, reduction="sum") / len(gold)
        return cross_entropy(fine, places) + shortlisting / 2


def _shortlist(scores: Tensor) -> Tensor:
    return scores.topk(min(SHORTLIST, scores.shape[1]), sorted=False).indices
