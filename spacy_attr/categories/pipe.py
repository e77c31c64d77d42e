"""The product_categorizer component."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from zlib import crc32

import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..archive import Arrays
from ..doc.joined import Result
from ..network import build_network, training
from ..pipe import BundledPipe, empty_setting, is_placeholder, pipeline_config
from ..words.cache import Reader
from ..words.table import WordTable
from .extensions import register_category_extensions, set_category
from .network import ShopLayer
from .ranking import CategoryRanker
from .scorer import gold_category
from .taxonomy import CategorySetting, Taxonomy, lies_in, path_key
from .texts import encode, spell_docs

# Docs go through the network in groups of at most this many, whose scores stay in the CPU's cache.
_GROUP = 128
# A tagger's heads are wrong more often than the marked ones that the network learnt from.
_HEAD_TRUST = 0.3


class ProductCategorizer(BundledPipe):
    """Picks one of a shop's categories for a title. docs/categories.md describes the settings."""

    kind = "categories"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        categories: CategorySetting,
        threshold: float,
        parents: bool,
        weights: str,
        scorer: Callable | None,
    ) -> None:
        super().__init__(vocab, model, name, weights=weights, scorer=scorer)
        if not 0 <= threshold <= 1:
            raise ValueError(f"threshold must be in 0..1, not {threshold}.")
        self.threshold, self.parents = threshold, parents
        self.set_categories(categories)
        self._configured = _fingerprint(self.taxonomy)
        self._reader = Reader()
        register_category_extensions()

    @property
    def labels(self) -> tuple[str, ...]:
        """The categories' names."""
        return self.taxonomy.labels

    @property
    def label_data(self) -> dict[str, list[str]]:
        """The categories with their example titles, for `spacy init labels`."""
        return self.taxonomy.entries

    def set_categories(self, categories: CategorySetting) -> None:
        """Choose from these from now on: names or paths, or a dict of them to example titles."""
        self.taxonomy = Taxonomy(categories)
        self._ranker: CategoryRanker | None = None

    def add_label(self, label: str) -> int:
        """Add a category. Returns 0 if it was there, and else 1."""
        is_new = self.taxonomy.column(label) is None
        if is_new:
            self.set_categories({**self.label_data, label: []})
        return int(is_new)

    @torch.inference_mode()
    def predict(self, docs: Iterable[Doc]) -> list[Result | None]:
        """Each Doc's category and its score, or None for a Doc without a letter."""
        docs, ranker = list(docs), self._get_ranker()
        results: list[Result | None] = [None] * len(docs)
        keys, taxonomy = ranker.keys(), ranker.taxonomy
        for first in range(0, len(docs), _GROUP):
            spelt, places = spell_docs(docs[first : first + _GROUP], self.words, _HEAD_TRUST)
            if not len(places):
                continue
            titles = encode(self.network, spelt, self._reader)
            columns, shares = (x.numpy() for x in ranker.rank(titles, keys, self.temperature))
            nodes, totals = taxonomy.choose(
                columns, shares.astype(float), parents=self.parents, threshold=self.threshold
            )
            rows = zip(places.tolist(), nodes.tolist(), totals.round(4).tolist())
            for (index, start, end), node, score in rows:
                label = taxonomy.nodes[node] if score >= self.threshold else None
                result = {"start": start, "end": end, "label": label, "score": score}
                results[first + index] = result
        return results

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[Result | None]) -> None:
        """Store what `predict` returned, replacing this pipe's earlier result."""
        for doc, result in zip(docs, scores):
            set_category(doc, result, self.name)

    def judge(self, examples: Sequence[Example]) -> Iterator[tuple[float, bool]]:
        """The score of each answer, and whether it is the gold category or one above it."""
        for example, result in zip(examples, self.predict(x.predicted for x in examples)):
            if result and result["label"] and (gold := gold_category(example.reference)):
                yield result["score"], lies_in(gold, result["label"])

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: dict[str, list[str]] | list[str] | None = None,
        vectors: str = "bundled",
        general: bool = False,
    ) -> None:
        """Prepare for training. Gold categories that the pipe lacks are added to it.

        labels: the categories to train on, in place of the pipe's.
        vectors: "bundled", "vocab" for the pipeline's, or the path of a vector file.
        general: learn to match any list, as the bundled weights did, and no list of one's own.
            Each batch then chooses from the names in its examples' `cats`.
        """
        validate_get_examples(get_examples, "ProductCategorizer.initialize")
        self._start_training(vectors)
        self.cfg["general"] = general
        if labels:
            self.set_categories(labels)
        examples = [] if general else list(get_examples())
        if is_placeholder(examples):
            return
        gold = sorted(set(filter(None, (gold_category(x.reference) for x in examples))))
        if not gold:
            raise ValueError(
                f"No example has a category for {self.name} to learn. Mark each title's as "
                'doc.cats = {"Jackets": 1.0}, or freeze the pipe.'
            )
        self.set_categories({**self.label_data, **{x: self.label_data.get(x, []) for x in gold}})
        self._learn(gold)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from `doc.cats`. Dropout is set in the model's config, not by `drop`."""
        examples = list(examples)
        validate_examples(examples, "ProductCategorizer.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if annotated := [example for example in examples if example.reference.cats]:
            losses[self.name] += self._backprop(annotated)
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        """Apply the gradients. Where only the shop layer learns, nothing need be read again."""
        kept = self._ranker, self._reader
        super().finish_update(sgd)
        if not self.cfg.get("general"):
            self._ranker, self._reader = kept

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the weights and the categories, which a saved pipeline's config then leaves open."""
        self._require_weights()
        configured = self._configured
        if config := pipeline_config(Path(path), exclude):
            # A dict's keys were written as option names, which few of a shop's categories can be.
            section = re.escape(f"[components.{Path(path).name}.categories]")
            text = re.sub(rf"(?m)^{section}\n(?:.+\n?)*", "", config.read_text(encoding="utf8"))
            config.write_text(text, encoding="utf8")
            empty_setting(config, Path(path).name, "categories")
            self._configured = None
        try:
            super().to_disk(path, exclude=exclude)
        finally:
            self._configured = configured

    def _backprop(self, examples: list[Example]) -> float:
        network = self.network
        spelt, places = spell_docs([example.predicted for example in examples], self.words)
        gold = [gold_category(examples[index].reference) for index in places[:, 0]]
        if not gold:
            return 0.0
        if self.cfg.get("general"):
            names = dict.fromkeys(name for x in examples for name in x.reference.cats)
            with training(network):
                ranker = CategoryRanker(network, self.words, Taxonomy(list(names)), [])
                titles = encode(network, spelt)
        else:
            ranker = self._get_ranker()
            with torch.no_grad():
                titles = encode(network, spelt, self._reader)
        columns = [-1 if name is None else ranker.taxonomy.column(name) for name in gold]
        if None in columns or not (network.shop or self.cfg.get("general")):
            raise ValueError(
                f"{self.name} is not prepared for these examples' categories. Call its "
                "`initialize` with all the examples first."
            )
        with torch.enable_grad():
            loss = ranker.loss(titles, torch.tensor(columns))
            loss.backward()
        return loss.item()

    def _learn(self, categories: list[str]) -> None:
        """Give each of these categories a row of the shop layer. The rows that it has are kept."""
        old, learnt = self.network.shop, self.cfg.get("learnt", [])
        names = {path_key(name): name for name in (*learnt, *categories)}
        shop = ShopLayer(len(names), self.network.design)
        if old is not None:
            for new, kept in zip(shop.parameters(), old.parameters()):
                new.data[: len(kept)] = kept.data
        self.network.shop, self.cfg["learnt"] = shop, list(names.values())

    def _get_ranker(self) -> CategoryRanker:
        ranker = self._ranker
        if ranker is None:
            if not self.labels:
                raise ValueError(
                    f"{self.name} has no categories to choose from. Add it with "
                    'config={"categories": ["Jackets", "Shoes > Boots"]}, or train it.'
                )
            # Weights that are first loaded here may yet be trained.
            with torch.inference_mode(False), torch.no_grad():
                network, learnt = self.network, self.cfg.get("learnt", [])
                ranker = self._ranker = CategoryRanker(network, self.words, self.taxonomy, learnt)
        return ranker

    def _weights_changed(self) -> None:
        self._ranker, self._reader = None, Reader()

    def _build(self, header: dict[str, Any], tables: Sequence[WordTable]) -> Any:
        network = build_network(self.model, tables[0].width)
        if learnt := header["cfg"].get("learnt"):
            network.shop = ShopLayer(len(learnt), network.design)
        return network

    def _dump_extra(self) -> tuple[dict[str, Any], Arrays]:
        self.cfg |= {"categories": list(self.label_data.items()), "configured": self._configured}
        return {}, {}

    def _load_extra(self, arrays: Arrays, tables: list[WordTable]) -> None:
        self.cfg.pop("general", None)
        # The saved categories hold, unless the config has been given others since.
        if self.cfg["categories"] and self._configured in (None, self.cfg["configured"]):
            self.set_categories(dict(self.cfg["categories"]))


def _fingerprint(taxonomy: Taxonomy) -> int | None:
    """It leaves out dollar signs, which are doubled when a config is written as text."""
    text = json.dumps(sorted(taxonomy.entries.items())).replace("$", "")
    return crc32(text.encode()) if taxonomy.labels else None
