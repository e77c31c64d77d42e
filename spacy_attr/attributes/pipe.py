"""The attribute_selector component."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..archive import Arrays
from ..extensions import set_pairs
from ..pipe import BundledPipe
from ..results import AttributePair, Selection, Similarity
from ..scope import check_scope
from .candidates import find_candidates
from .composition import Scorer
from .finders import PairFinder
from .inventory import Inventory, InventorySetting, spoken
from .phrases import Phrase, check_phrases, embed_phrases, read_selections
from .training import group_gold, survey_gold, training_arrays

# Pairs are scored in blocks of about this many pair-attribute cells, which bounds memory.
_CELLS_PER_BLOCK = 1 << 20


class _Prepared(NamedTuple):
    labels: np.ndarray
    scorer: Scorer


class AttributeSelector(BundledPipe):
    """Finds adjective-noun pairs, and names the attribute that each adjective sets."""

    kind = "attributes"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        weights: str,
        inventory: InventorySetting | None,
        top_k: int,
        threshold: float,
        finder: PairFinder,
        scope: str,
        spans_key: str | None,
        scorer: Callable | None,
    ) -> None:
        super().__init__(vocab, model, name, weights=weights, scorer=scorer)
        check_scope(scope, spans_key)
        if top_k < 1 or not 0 <= threshold <= 1:
            raise ValueError(
                f"top_k must be 1 or more and threshold in 0..1, not {top_k} and {threshold}."
            )
        self.top_k, self.threshold = top_k, threshold
        self.finder, self.scope, self.spans_key = finder, scope, spans_key
        self.inventory = Inventory("general" if inventory is None else inventory)
        self._configured = None if inventory is None else self.inventory.examples
        self._prepared: _Prepared | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        """The inventory's attribute names."""
        return self.inventory.labels

    @property
    def label_data(self) -> dict[str, list[str]]:
        """The attribute names with their example values, for `spacy init labels`."""
        return self.inventory.examples

    def set_inventory(self, inventory: InventorySetting) -> None:
        """Choose from other attributes from now on, with no training.

        inventory: a built-in one's name, a list of names, or a dict of name to example values.
        """
        new = Inventory(inventory)
        if self.has_weights:
            new.embed(self.words)
        self.inventory, self._prepared = new, None

    def add_label(self, label: str) -> int:
        """Add an attribute to the inventory. Returns 0 if it was there, and else 1."""
        if self.inventory.column(label) is not None:
            return 0
        self.set_inventory({**self.inventory.examples, label: []})
        return 1

    def select(self, pairs: Iterable[Phrase]) -> list[Selection]:
        """The label, score and ranking of each (adjective, noun)."""
        pairs, selections = iter(pairs), []
        size = 1 + _CELLS_PER_BLOCK // max(len(self.labels), 64)
        while block := list(islice(pairs, size)):
            check_phrases(block)
            selections += self._select(block)
        return selections

    def similarity(self, first: Phrase, second: Phrase) -> Similarity:
        """The cosine of two phrases, and the attributes among the `top_k` of both, best first."""
        one, other = (dict(result.ranking) for result in self.select([first, second]))
        shared = [label for label in one if label in other and one[label] + other[label] > 0]
        (adjectives, nouns, rows), _ = embed_phrases([first, second], self.words)
        with torch.no_grad():
            meanings = self.network.composition.meaning(
                torch.from_numpy(adjectives[rows[0]]), torch.from_numpy(nouns[rows[1]])
            )
        score = torch.cosine_similarity(meanings[0], meanings[1], dim=0).item()
        return Similarity(round(score, 4), sorted(shared, key=lambda n: -one[n] - other[n]))

    def predict(self, docs: Iterable[Doc]) -> list[list[AttributePair]]:
        """Find and label the pairs of each Doc, without changing it."""
        docs = list(docs)
        found = [
            [(Span(doc, c[0], c[1]), Span(doc, c[2], c[3]), c[4:]) for c in candidates]
            for doc, candidates in zip(
                docs, find_candidates(docs, self.finder, self.scope, self.spans_key)
            )
        ]
        selections = iter(self.select([(a.text, n.text) for pairs in found for a, n, _ in pairs]))
        return [
            [
                AttributePair(a, n, result.label, result.score, result.ranking, *flags)
                for (a, n, flags), result in zip(pairs, selections)
            ]
            for pairs in found
        ]

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[AttributePair]]) -> None:
        """Store what `predict` returned, replacing earlier results."""
        for doc, pairs in zip(docs, scores):
            set_pairs(doc, pairs)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: dict[str, list[str]] | list[str] | None = None,
        vectors: str = "bundled",
    ) -> None:
        """Prepare for training. Gold labels that the inventory lacks are added to it.

        labels: the inventory to train on, in place of the pipe's.
        vectors: "bundled", "vocab" for the pipeline's, or the path of a vector file.
        """
        validate_get_examples(get_examples, "AttributeSelector.initialize")
        seen = survey_gold(get_examples(), self.name)
        self._start_training(vectors)
        if labels is not None:
            self.set_inventory(labels)
        added: dict[str, tuple[str, list[str]]] = {}
        for label, adjectives in sorted(seen.items()):
            if self.inventory.column(label) is None:
                # A label that is no word, such as A17, is known only by its adjectives.
                is_word = self.words.lookup([spoken(label)]).trust.any()
                values = [] if is_word else sorted(set(adjectives))
                added.setdefault(label.casefold(), (label, values))
        if added:
            self.set_inventory({**self.inventory.examples, **dict(added.values())})

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the gold pairs. Dropout is set in the model's config, not by `drop`."""
        examples = list(examples)
        validate_examples(examples, "AttributeSelector.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if not any(True for _ in self.network.parameters()):
            return losses
        groups = list(group_gold(examples, self.inventory))
        n_pairs = sum(len(pairs) for _, pairs in groups)
        for inventory, pairs in groups:
            scores, backprop = self.model.begin_update(
                training_arrays(inventory, pairs, self.words)
            )
            loss, gradient = self.get_loss(examples, scores)
            backprop(gradient / n_pairs)
            losses[self.name] += loss / n_pairs
        if sgd:
            self.finish_update(sgd)
        return losses

    def get_loss(self, examples: Iterable[Example], scores: np.ndarray) -> tuple[float, np.ndarray]:
        """The model gives a loss for each pair: their sum, and its gradient."""
        return float(scores.sum()), np.ones_like(scores)

    def _select(self, phrases: Sequence[Phrase]) -> list[Selection]:
        prepared = self._prepared
        if prepared is None:
            scorer = self.network.scorer(*self.inventory.embed(self.words))
            prepared = self._prepared = _Prepared(np.array(self.labels, dtype=object), scorer)
        vectors, trust = embed_phrases(phrases, self.words)
        logits = prepared.scorer(*vectors)
        return read_selections(logits, trust, prepared.labels, self.top_k, self.threshold)

    def _weights_changed(self) -> None:
        self._prepared = None

    def _dump_extra(self) -> Arrays:
        self.cfg["inventory"] = list(self.inventory.examples.items())
        self.cfg["configured"] = self._configured
        return {}

    def _load_extra(self, arrays: Arrays) -> None:
        # The saved inventory holds, unless the config has been given another since.
        if self._configured in (None, self.cfg["configured"]):
            self.inventory = Inventory(dict(self.cfg["inventory"]))
