"""A list of categories worked into the network, ready to be matched with titles."""

from collections.abc import Sequence

import torch
from spacy.util import minibatch
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from ..words.table import WordTable
from .network import SCALE, SHORTLIST, CategoryNetwork, Encoded, Keys
from .taxonomy import Taxonomy, levels, path_key
from .texts import encode, spell_names, spell_titles

_NAMES_AT_ONCE, _TITLES_AT_ONCE = 2000, 256
# A long row of scores is searched in groups of this many.
_GROUP = 8
# For balancing: what it counts for, the temperature of its probabilities, and the longest list that
# it is done for, since each name meets every other.
_BALANCING, _SPREAD, _MOST_BALANCED = 2.0, 4.0, 2000
# For the regression on examples: its penalty, what its output counts for beside the other scores,
# and the temperature of the probabilities that it corrects.
_PENALTY, _STRENGTH, _SOFTENING = 1.0, 20.0, 2.0


class CategoryRanker:
    """Valid until the network's shared weights change. The shop layer's may change under it."""

    def __init__(
        self, network: CategoryNetwork, table: WordTable, taxonomy: Taxonomy, learnt: Sequence[str]
    ) -> None:
        """`learnt` names the rows of the network's shop layer."""
        self.network, self.taxonomy = network, taxonomy
        blocks = minibatch(taxonomy.labels, _NAMES_AT_ONCE)
        encoded = [encode(network, spell_names(names, table)) for names in blocks]
        self._names = Encoded(*map(torch.cat, zip(*encoded)))
        self._vectors = self._names.vectors
        self._biases = torch.zeros(len(self._vectors))
        if not network.training and len(self._biases) <= _MOST_BALANCED:
            self._biases = self._balance(table)
        has_examples = any(taxonomy.entries.values())
        if learnt or has_examples:
            self._vectors = pad(self._vectors, (0, network.design.match_width))
        if learnt:
            rows = {path_key(name): row for row, name in enumerate(learnt)}
            self._rows = torch.tensor([rows.get(path_key(name), -1) for name in taxonomy.labels])
        if has_examples:
            self._vectors += self._fit_examples(table)

    def keys(self) -> Keys:
        """The categories as the shop layer has them now."""
        shop = self.network.shop
        if shop is None:
            return Keys(self._vectors, self._biases)
        is_learnt = self._rows >= 0
        shifts = shop.categories[self._rows] * is_learnt[:, None]
        biases = self._biases + shop.biases[self._rows] * is_learnt
        return Keys(self._vectors + shifts, biases, shop)

    def rank(self, titles: Encoded, keys: Keys, temperature: float) -> tuple[Tensor, Tensor]:
        """Each title's shortlist, and its probabilities. What is left is that of no category."""
        rough = self.network.rough_scores(titles, keys)
        columns = _shortlist(rough)
        scores = self.network.fine_scores(titles, self._names, rough, columns)
        return columns, (scores / temperature).softmax(dim=1)[:, :-1]

    def loss(self, titles: Encoded, gold: Tensor) -> Tensor:
        """The mean loss of both steps. A gold column of -1 says that no category is right."""
        rough = self.network.rough_scores(titles, self.keys())
        is_gold = torch.arange(rough.shape[1]) == gold[:, None]
        columns = _shortlist(rough.detach().masked_fill(is_gold, torch.inf))
        fine = self.network.fine_scores(titles, self._names, rough, columns)
        places = torch.where(gold < 0, columns.shape[1], (columns == gold[:, None]).int().argmax(1))
        shortlisting = cross_entropy(rough, gold, ignore_index=-1, reduction="sum") / len(gold)
        return cross_entropy(fine, places) + shortlisting / 2

    def _balance(self, table: WordTable) -> Tensor:
        """Biases against the categories that attract the others' names, and so too many titles."""
        keys, drawn = Keys(self._vectors, self._biases), torch.zeros_like(self._biases)
        for block in minibatch(self.taxonomy.labels, _TITLES_AT_ONCE):
            titles = encode(self.network, spell_titles([levels(x)[-1] for x in block], table))
            columns, shares = self.rank(titles, keys, _SPREAD)
            drawn.index_add_(0, columns.flatten(), shares.flatten())
        return -_BALANCING * drawn.clamp(min=0.3).log()

    def _fit_examples(self, table: WordTable) -> Tensor:
        """Shifts of the keys, by ridge regression on what the names get wrong in the examples.

        Examples that the names already explain change little, so a category without any is not
        put at a loss.
        """
        errors = torch.zeros_like(self._vectors)
        keys = Keys(self._vectors, self._biases)
        gram = torch.eye(errors.shape[1]) * _PENALTY
        entries = enumerate(self.taxonomy.entries.values())
        for block in minibatch(((i, x) for i, own in entries for x in own), _TITLES_AT_ONCE):
            gold, texts = zip(*block)
            titles = encode(self.network, spell_titles(texts, table))
            features = titles.features
            gram += features.T @ features
            errors.index_add_(0, torch.tensor(gold), features)
            for columns, shares in zip(*(x.T for x in self.rank(titles, keys, _SOFTENING))):
                errors.index_add_(0, columns, features * -shares[:, None])
        return torch.linalg.solve(gram, errors.T).T * (_STRENGTH / SCALE)


def _shortlist(scores: Tensor) -> Tensor:
    """The best columns of each row. In a long row they lie in the groups with the best maxima."""
    n_groups, n_left = divmod(scores.shape[1], _GROUP)
    if n_groups < 2 * SHORTLIST:
        return scores.topk(min(SHORTLIST, scores.shape[1]), sorted=False).indices
    grouped = n_groups * _GROUP
    best = _shortlist(scores[:, :grouped].unflatten(1, (_GROUP, n_groups)).amax(dim=1))
    members = (best[..., None] + torch.arange(0, grouped, n_groups)).flatten(1)
    columns = torch.cat([members, (grouped + torch.arange(n_left)).expand(len(scores), -1)], dim=1)
    return columns.gather(1, _shortlist(scores.gather(1, columns)))
