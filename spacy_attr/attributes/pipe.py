"""The attribute_selector component."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import count, islice, repeat
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..archive import Arrays
from ..doc.results import Selection, Similarity
from ..doc.scope import check_scope
from ..doc.spans import split_tokens
from ..extensions import set_pairs
from ..gold import PAIRS_KEY
from ..lang import bundled_languages, bundled_path
from ..layers.finder import Finder, FinderDesign
from ..network import build_network, get_network, load_weights, training
from ..pipe import BundledPipe, empty_setting, pipeline_config
from ..words.cache import Reader
from ..words.sources import bundled_words
from ..words.table import WordTable
from .candidates import given_candidates, within_scope
from .finders import OwnFinder, PairFinder
from .finders.parse import ParseFinder
from .inventory import Inventory, InventorySetting, Listed, spoken
from .learning import Lesson
from .named import NAMED_INVENTORIES
from .phrases import Phrase, check_phrases, embed_phrases, rank
from .ranking import InventoryRanker
from .reading import Found, Settings, TextReader
from .scorer import judge_pairs
from .supervision import group_by_inventory, survey_gold

FINDER_SOURCES = ("bundled", "scratch")

# Docs go through the networks in groups of about this many tokens, which stay in the CPU's cache.
_GROUP_TOKENS = 6000
# An attribute that two phrases share has at least this probability for each.
_LIKELY = 0.1
_COUPLES_PER_BLOCK = 500
# Writing a config as text doubles its dollar signs.
_DOLLARS = re.compile(r"\$+")


class AttributeSelector(BundledPipe):
    """Finds the values in a text, and names the attribute that each sets for its noun."""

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
        finder: PairFinder | OwnFinder,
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
        self._configured = None if inventory is None else self.inventory.entries
        self._ranker: InventoryRanker | None = None
        self._reader = Reader()

    @property
    def labels(self) -> tuple[str, ...]:
        """The inventory's attribute names."""
        return self.inventory.labels

    @property
    def label_data(self) -> dict[str, Listed]:
        """The attribute names with their example values, for `spacy init labels`."""
        return self.inventory.entries

    @property
    def categories(self) -> dict[str, list[str]]:
        """The attributes of each category, if it was trained on categories."""
        self._require_weights()
        return self.cfg.get("categories", {})

    def set_inventory(self, inventory: InventorySetting) -> None:
        """Choose from other attributes from now on, with no training.

        inventory: a built-in one's name, a list of names, or a dict of name to example values
            or to a closed list.
        """
        new = Inventory(inventory)
        if self.has_weights:
            new.embed(self.words)
        self.inventory, self._ranker = new, None

    def prepare(self, inventory: Inventory) -> InventoryRanker:
        """Work an inventory into the present weights once, for any number of `choosing_from`."""
        with torch.inference_mode(False), torch.no_grad():
            return InventoryRanker(self.network, self.words, inventory, self.lang)

    @contextmanager
    def choosing_from(self, prepared: InventoryRanker) -> Iterator[None]:
        """Use a prepared inventory inside the block. No other thread may use the pipe meanwhile."""
        own = self.inventory, self._ranker
        self.inventory, self._ranker = prepared.inventory, prepared
        try:
            yield
        finally:
            self.inventory, self._ranker = own

    def add_label(self, label: str) -> int:
        """Add an attribute to the inventory. Returns 0 if it was there, and else 1."""
        if self.inventory.column(label) is not None:
            return 0
        self.set_inventory({**self.inventory.entries, label: []})
        return 1

    @torch.inference_mode()
    def select(self, pairs: Iterable[Phrase]) -> list[Selection]:
        """The label, score and ranking of each (adjective, noun), from the two alone."""
        pairs, selections, ranker = iter(pairs), list[Selection](), self._get_ranker()
        while block := list(islice(pairs, ranker.block_size)):
            check_phrases(block)
            logits, known = ranker.logits(block, None)
            logits /= self.cfg.get("pair_temperature", 1.0)
            columns, scores, labelled = rank(
                logits, known, len(self.labels), self.top_k, self.threshold
            )
            names = ranker.labels[columns]
            labels = np.where(labelled, names[:, 0], np.array(None)).tolist()
            ranked = repeat((names, scores))
            selections += map(Selection, labels, scores[:, 0].tolist(), ranked, count())
        return selections

    def similarity(self, first: Phrase, second: Phrase) -> Similarity:
        """The cosine of two phrases, and the attributes that are likely for both, best first."""
        return self.similarities([(first, second)])[0]

    @torch.inference_mode()
    def similarities(self, couples: Iterable[tuple[Phrase, Phrase]]) -> list[Similarity]:
        """The `similarity` of each two phrases, many times faster than one call for each."""
        found: list[Similarity] = []
        for block in minibatch(couples, _COUPLES_PER_BLOCK):
            phrases = [phrase for first, second in block for phrase in (first, second)]
            likely = [
                {label: odds for label, odds in result.ranking if odds >= _LIKELY}
                for result in self.select(phrases)
            ]
            (adjectives, nouns, rows), _ = embed_phrases(phrases, self.words)
            meanings = self.network.composition.meaning(adjectives[rows[0]], nouns[rows[1]])
            scores = torch.cosine_similarity(meanings[::2], meanings[1::2]).tolist()
            for score, one, other in zip(scores, likely[::2], likely[1::2]):
                shared = sorted((-one[name] - other[name], name) for name in one if name in other)
                found.append(Similarity(round(score, 4), [name for _, name in shared]))
        return found

    @torch.inference_mode()
    def predict(self, docs: Iterable[Doc]) -> list[Found]:
        """Find and label the pairs of each Doc, without changing it."""
        docs = list(docs)
        reader = TextReader(self._get_ranker(), self._tables[-1], self._reader)
        settings = Settings(self.top_k, self.threshold, self.temperature)
        found: list[Found] = []
        for group in _groups(docs):
            given = given_candidates(group, self._finder_function(group))
            searched = [doc for doc, pairs in zip(group, given) if pairs is None]
            own = iter(reader.find(searched, settings) if searched else ())
            if len(searched) == len(group):
                found += own
            else:
                labelled = reader.label(group, [pairs or () for pairs in given], settings)
                found += [next(own) if g is None else x for g, x in zip(given, labelled)]
        return [
            Found(text, within_scope(doc, pairs, self.scope, self.spans_key), cuts)
            for doc, (text, pairs, cuts) in zip(docs, found)
        ]

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[Found]) -> None:
        """Store what `predict` returned, replacing this pipe's earlier results."""
        for doc, (text, pairs, cuts) in zip(docs, scores):
            if cuts:
                split_tokens(doc, cuts)
            set_pairs(doc, pairs, self.name, lang=self.lang, text=text)

    def judge(self, examples: Sequence[Example]) -> Iterator[tuple[float, bool]]:
        """The score of each label that the examples can judge, and whether it is right."""
        for example, found in zip(examples, self.predict_examples(examples)):
            yield from judge_pairs(found.pairs, example.reference)

    def predict_examples(self, examples: Sequence[Example]) -> list[Found]:
        """As `predict`, but each example chooses from the inventory of its gold labels."""
        found: dict[int, Found] = {}
        for inventory, indices in group_by_inventory([e.y for e in examples], self.inventory):
            is_own = inventory is self.inventory
            with self.choosing_from(self._get_ranker() if is_own else self.prepare(inventory)):
                found.update(zip(indices, self.predict(examples[i].predicted for i in indices)))
        return [found[index] for index in range(len(examples))]

    def calibrate(self, examples: Sequence[Example]) -> None:
        """Calibrate the scores in text, and those of `select` too if the examples supply pairs."""
        super().calibrate(examples)
        if all(PAIRS_KEY in example.predicted.spans for example in examples):
            self.cfg["pair_temperature"] = self.temperature

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: dict[str, list[str] | dict[str, list[str]]] | list[str] | str | None = None,
        vectors: str = "bundled",
        finder: str = "bundled",
        keep_general: bool = True,
    ) -> None:
        """Prepare for training. Gold labels that the inventory lacks are added to it.

        labels: the inventory to train on, in place of the pipe's.
        vectors: "bundled", "vocab" for the pipeline's, or the path of a vector file.
        finder: what a model without a finder starts from: the language's "bundled" one if there is
            one, or "scratch". A new finder needs examples whose pairs are to be found in text.
        keep_general: if False and no inventory was chosen, the gold labels take the place of
            `general` in a new model, and in one that learns only from marked text.
        """
        validate_get_examples(get_examples, "AttributeSelector.initialize")
        if finder not in FINDER_SOURCES:
            raise ValueError(f"Unknown finder {finder!r}. Choose from {', '.join(FINDER_SOURCES)}.")
        seen = survey_gold(get_examples(), self.name)
        self._start_training(vectors)
        network = self.network
        if network.finder is None and finder == "bundled":
            self._take_bundled_finder(self._tables)
        if seen.has_text and network.finder is None:
            network.finder = Finder(self.words.width, self.model.attrs["finder"]).eval()
        if seen.has_text and network.context is None and network.loss == "ranking":
            network.read_context()
        if labels is not None:
            self.set_inventory(labels)
        entries, general = self.inventory.entries, set(NAMED_INVENTORIES["general"])
        is_chosen = keep_general or labels is not None or self._configured is not None
        is_new = self.starts_anew or not seen.has_pairs
        if not is_chosen and is_new and seen.values and general <= entries.keys():
            entries = {name: entry for name, entry in entries.items() if name not in general}
        present = set(map(str.casefold, entries))
        added: dict[str, tuple[str, list[str]]] = {}
        for label, values in sorted(seen.values.items()):
            if label.casefold() not in present:
                # A label that is no word, such as A17, is known only by its values.
                is_word = self.words.lookup([spoken(label)]).trust.any()
                added.setdefault(label.casefold(), (label, [] if is_word else sorted(set(values))))
        if added:
            self.set_inventory({**entries, **dict(added.values())})
        if seen.categories:
            self.cfg["categories"] = {**self.categories, **seen.categories}
        self._weights_changed()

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
        annotated = [example for example in examples if PAIRS_KEY in example.reference.spans]
        with training(self.network):
            loss = Lesson(self.network, self._tables, self.inventory).loss(annotated)
            if loss.requires_grad:
                loss.backward()
                losses[self.name] += loss.item()
        if sgd:
            self.finish_update(sgd)
        return losses

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the weights and the inventory, which a saved pipeline's config then leaves open."""
        self._require_weights()
        configured = self._configured
        if config := pipeline_config(Path(path), exclude):
            empty_setting(config, Path(path).name, "inventory")
            self._configured = None
        try:
            super().to_disk(path, exclude=exclude)
        finally:
            self._configured = configured

    def _finder_function(self, docs: Sequence[Doc]) -> PairFinder | None:
        """What finds the pairs, unless the model's own finder does."""
        if not isinstance(self.finder, OwnFinder):
            return self.finder
        searched = [doc for doc in docs if len(doc) and PAIRS_KEY not in doc.spans]
        if self.network.finder is not None:
            return None
        if all(self.finder.or_parse and doc.has_annotation("DEP") for doc in searched):
            return ParseFinder()
        raise ValueError(
            f"{self.name} has no finder for {self.lang!r}, so it cannot find pairs in this text. "
            "Train it on marked text, add a parser before it, or give it a `finder` of your own."
        )

    def _take_bundled_finder(self, tables: list[WordTable]) -> None:
        """Copy in the finder of the language's bundled selector, with its table if that differs."""
        lang = (self.finder.lang if isinstance(self.finder, OwnFinder) else None) or self.lang
        if lang not in bundled_languages(self.kind):
            return
        header, arrays, _ = self._read(bundled_path(lang, self.kind))
        words, prefix = bundled_words(lang), "net.finder."
        finder = Finder(words.width, FinderDesign(**header["finder"])).eval()
        own = {
            f"net.{k.removeprefix(prefix)}": v for k, v in arrays.items() if k.startswith(prefix)
        }
        load_weights(finder, own)
        get_network(self.model).finder = finder
        if words.fingerprint != tables[0].fingerprint:
            tables.append(words)

    def _get_ranker(self) -> InventoryRanker:
        ranker = self._ranker
        if ranker is None:
            ranker = self._ranker = self.prepare(self.inventory)
        return ranker

    def _weights_changed(self) -> None:
        self._ranker, self._reader = None, Reader()

    def _build(self, header: dict[str, Any], tables: Sequence[WordTable]) -> Any:
        network = build_network(self.model, tables[0].width)
        if header["finder"]:
            network.finder = Finder(tables[-1].width, FinderDesign(**header["finder"]))
        if header["context"]:
            network.read_context()
        return network.eval()

    def _dump_extra(self) -> tuple[dict[str, Any], Arrays]:
        inventory, network = self.inventory, self.network
        self.cfg["inventory"] = list(inventory.entries.items())
        self.cfg["configured"] = self._configured
        finder = network.finder and asdict(network.finder.design)
        return {"finder": finder, "context": network.context is not None}, {}

    def _load_extra(self, arrays: Arrays, tables: list[WordTable]) -> None:
        if self.cfg.pop("needs_finder", False):
            self._take_bundled_finder(tables)
        # The saved inventory holds, unless the config has been given another since.
        given, saved_with = (
            _DOLLARS.sub("$", json.dumps(x, sort_keys=True))
            for x in (self._configured, self.cfg["configured"])
        )
        if self._configured is None or given == saved_with:
            saved = self.cfg["inventory"]
            self.inventory = Inventory(saved if isinstance(saved, str) else dict(saved))


def _groups(docs: Sequence[Doc]) -> Iterator[Sequence[Doc]]:
    start = size = 0
    for end, doc in enumerate(docs, 1):
        size += len(doc)
        if size >= _GROUP_TOKENS or end == len(docs):
            yield docs[start:end]
            start, size = end, 0
