"""One training step of the selector: the forward pass over gold examples, and its loss."""

from collections.abc import Sequence

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.training import Example
from torch import Tensor

from ..gold import NONE, get_gold_pairs, get_known_attributes
from ..layers.ranker import Ranker
from ..words.cache import Reader
from ..words.pieces import read_pieces
from ..words.table import WordTable
from . import losses
from .finding import NO_SPANS, Links, Values, encode, link, propose
from .inventory import Inventory
from .phrases import Phrase, embed_phrases
from .ranking import InventoryRanker
from .reading import locate_links, spell_links
from .supervision import GoldLink, gold_links, group_by_inventory, is_supplied, right_columns


class Lesson:
    """The loss of a batch. The network must be in training mode."""

    def __init__(self, network: Ranker, tables: Sequence[WordTable], inventory: Inventory) -> None:
        self._network, self._inventory = network, inventory
        self._words, self._finder_words = tables[0], tables[-1]

    def loss(self, examples: Sequence[Example]) -> Tensor:
        """The mean loss of a gold pair.

        Supplied pairs teach the ranker without context, as `select` runs it. One that stands alone
        in its Doc also teaches it with context, so that its label holds in text.
        """
        supplied = [example for example in examples if is_supplied(example)]
        marked = [example for example in examples if not is_supplied(example)]
        if self._network.finder is None:
            supplied, marked = list(examples), []
        elif self._network.context is not None:
            marked += [example for example in supplied if _is_one_phrase(example.reference)]
        pair_loss, n_pairs = self._pair_loss([example.reference for example in supplied])
        text_loss, n_links = self._text_loss(marked) if marked else (0.0, 0)
        return (pair_loss + text_loss) / max(n_pairs + n_links, 1)

    def _pair_loss(self, references: Sequence[Doc]) -> tuple[Tensor, int]:
        total, n_pairs = torch.zeros(()), 0
        for inventory, indices in group_by_inventory(references, self._inventory):
            pairs = [p for i in indices for p in get_gold_pairs(references[i]) or () if p.labels]
            phrases = [(pair.adjective.text, pair.noun.text) for pair in pairs]
            right = _right(inventory, [pair.labels for pair in pairs], phrases)
            total = total + self._rank_loss(inventory, phrases, None, right)
            n_pairs += len(pairs)
        return total, n_pairs

    def _text_loss(self, examples: Sequence[Example]) -> tuple[Tensor | float, int]:
        finder = self._network.finder
        assert finder is not None
        docs, references = [e.predicted for e in examples], [e.reference for e in examples]
        pieces = read_pieces(docs, self._finder_words)
        if not len(pieces.ids):
            return 0.0, 0
        gold = gold_links(references, pieces)
        encoded = encode(finder, Reader(), docs, pieces)
        spans = np.array([link[1:3] for link in gold]) if gold else NO_SPANS
        values = propose(finder, encoded, spans, search=True)
        searched = np.array([not is_supplied(example) for example in examples])
        complete = searched & [get_known_attributes(doc) is None for doc in references]
        taught = [i for i, link in enumerate(gold) if searched[link.doc]]
        finder_gold = [gold[i] for i in taught]
        total = losses.span_loss(encoded, finder_gold, complete.repeat(np.diff(pieces.edges)))
        if taught:
            marked = values._replace(forced=values.forced[taught])
            total = total + losses.field_loss(marked, finder_gold)
            total = total + losses.pointer_loss(finder, encoded, marked, finder_gold)
        if not len(values.first):
            return total, 0

        links, labels = _with_gold(link(finder, encoded, values), values, gold)
        places = locate_links(pieces, values, links)
        phrases = spell_links([doc.text for doc in docs], places, links.nameless)
        labelled = {link.doc for link in gold if link.labels}
        for inventory, indices in group_by_inventory(references, self._inventory):
            rows = np.flatnonzero(np.isin(places[:, 0], indices))
            own = [phrases[row] for row in rows]
            right = _right(inventory, [labels[row] or () for row in rows], own)
            for index in indices:
                if searched[index]:
                    known = get_known_attributes(references[index])
                    unmarked = (places[rows, 0] == index) & [labels[row] is None for row in rows]
                    if known or known is None and index in labelled:
                        right[unmarked.astype(bool)] = _unmarked_columns(inventory, known)
            used = np.flatnonzero(right.any(axis=1))
            context = values.context[links.values[rows[used]]]
            total = total + self._rank_loss(inventory, [own[i] for i in used], context, right[used])
        return total, len(gold)

    def _rank_loss(
        self,
        inventory: Inventory,
        phrases: Sequence[Phrase],
        context: Tensor | None,
        right: np.ndarray,
    ) -> Tensor | float:
        if not phrases:
            return 0.0
        ranker = InventoryRanker(self._network, self._words, inventory)
        if self._network.loss == "ranking":
            return losses.ranking_loss(ranker.logits(phrases, context)[0], right)
        (adjectives, nouns, pairs), _ = embed_phrases(phrases, self._words)
        composed = self._network.composition(adjectives[pairs[0]], nouns[pairs[1]])
        return losses.regression_loss(composed, ranker.names, right)


def _is_one_phrase(reference: Doc) -> bool:
    return len(get_gold_pairs(reference) or ()) == 1


def _with_gold(
    links: Links, values: Values, gold: Sequence[GoldLink]
) -> tuple[Links, list[tuple[str, ...] | None]]:
    """A link for each gold pair, then those of the other values, whose labels are None.

    A product's own value keeps the noun that the model gives it, as it will in prediction.
    """
    others = np.flatnonzero(~np.isin(np.arange(len(values.first)), values.forced))
    chosen = Links(*(column[np.append(values.forced, others)] for column in links))
    for row, pair in enumerate(gold):
        if losses.points(pair):
            chosen.first[row], chosen.last[row], chosen.nameless[row] = *pair[3:5], False
    return chosen, [*(pair.labels for pair in gold), *[None] * len(others)]


def _right(
    inventory: Inventory, labels: Sequence[Sequence[str]], phrases: Sequence[Phrase]
) -> np.ndarray:
    right = np.zeros((len(labels), len(inventory.labels) + 1), dtype=bool)
    for row, (names, phrase) in enumerate(zip(labels, phrases)):
        for column in right_columns(inventory, names, phrase):
            right[row, column] = True
    return right


def _unmarked_columns(inventory: Inventory, known: Sequence[str] | None) -> np.ndarray:
    """What a span that nobody marked may be: NONE, or an attribute that nobody looked for."""
    columns = np.full(len(inventory.labels) + 1, known is not None)
    columns[right_columns(inventory, known or (), ("", ""))] = False
    columns[inventory.column(NONE)] = True
    return columns
