"""Keeps a fine-tuned pipe from forgetting: it also learns the answers that it gave before."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch, registry

from ..attributes.inventory import Inventory
from ..attributes.kinds import PROSE_KINDS
from ..attributes.pipe import AttributeSelector
from ..doc.joined import Result
from ..formats import heads, pairs
from ..formats.brackets import LabelledName
from ..formats.marks import Mark, MarkedText, make_marked_doc
from ..gold import NONE, get_gold_heads, get_gold_pairs
from ..heads.pipe import HeadNounTagger
from ..lang import bundled_languages, read_list
from ..words.sources import bundled_words
from .corpus import read_corpus, trained_pipes

# The lists of texts in a language's folder.
NAMES, TITLES, PROSE = "rehearsal-names", "rehearsal-titles", "rehearsal-prose"
PAIRS = "rehearsal-pairs"  # An adjective and a noun on each line, with a tab between.

_COMMON_WORDS = 5_000
_PAIRS_PER_DOC = 16
_FLAGS = ("negated", "predicative", "part", "hypothetical")


@registry.callbacks("spacy_attr.Rehearsal.v1")
def make_rehearsal(size: int) -> Callable[[Language, dict[str, Any]], None]:
    """For `[training.before_update]`: each step also learns from `size` rehearsed texts.

    It does nothing if `size` is 0, and for a pipe that starts from scratch.
    """
    return _Rehearsal(size)


class _Rehearsal:
    def __init__(self, size: int) -> None:
        self._size = size
        self._batches: dict[str, Iterator[list[Example]]] = {}

    def __call__(self, nlp: Language, info: dict[str, Any]) -> None:
        if info["step"] == 0 and self._size:
            self._start(nlp)
        for name, batches in self._batches.items():
            # The gradients join those of the step's own batch.
            trained_pipes(nlp)[name].update(next(batches))

    def _start(self, nlp: Language) -> None:
        settings = nlp.config.interpolate()["training"]
        rng = random.Random(settings["seed"])
        for name, pipe in trained_pipes(nlp).items():
            label = _LABELLERS.get(type(pipe))
            if label and not pipe.starts_anew:
                labeller = _Labeller(nlp, rng, self._size * settings["max_steps"] or None)
                if sources := list(filter(None, label(labeller, pipe))):
                    self._batches[name] = _take_turns(sources, self._size, rng)


class _Labeller:
    """Makes examples from a pipe's answers. Texts that the corpus may contradict are left out."""

    def __init__(self, nlp: Language, rng: random.Random, most_texts: int | None) -> None:
        self._nlp, self._rng, self._most_texts = nlp, rng, most_texts
        self._gold = [example.reference for example in read_corpus(nlp, "train")]

    def for_tagger(self, tagger: HeadNounTagger) -> Iterator[list[Example]]:
        if tagger.scope != "doc":
            return
        nlp = self._nlp
        taught = {head[-1].lower_ for doc in self._gold for head in get_gold_heads(doc) or ()}
        docs = [
            doc
            for doc in map(nlp.make_doc, self._texts(NAMES, TITLES))
            if len(doc) <= tagger.max_length
        ]
        examples = []
        for doc, found in zip(docs, tagger.predict(docs)):
            name = LabelledName(doc.text, tuple((start, end) for start, end, _ in found))
            gold = heads.make_gold_doc(nlp, name)
            last_words = {head[-1].lower_ for head in get_gold_heads(gold) or ()}
            # A word that the corpus makes a head must not be rehearsed as none.
            if last_words & taught or taught.isdisjoint(token.lower_ for token in doc):
                examples.append(Example(doc, gold))
        yield examples

    def for_selector(self, selector: AttributeSelector) -> Iterator[list[Example]]:
        gold = [pair for doc in self._gold for pair in get_gold_pairs(doc) or ()]
        values = {pair.adjective.text.lower() for pair in gold}
        labels = {label.casefold() for pair in gold for label in pair.labels}
        own, lang = selector.inventory, selector.lang
        # The built-in names may have no vectors in another table.
        reads_built_in = (
            lang in bundled_languages(selector.kind)
            and selector.words.fingerprint == bundled_words(lang).fingerprint
        )
        if not labels.issuperset(map(str.casefold, own.labels)):
            yield self._word_pairs(selector, values, labels)
        if reads_built_in:
            with selector.choosing_from(selector.prepare(Inventory("general"))):
                yield self._word_pairs(selector, values, set())
        if reads_built_in and selector.network.context is not None and selector.scope == "doc":
            for texts, inventory in ((TITLES, "retail"), (PROSE, "general")):
                with selector.choosing_from(selector.prepare(Inventory(inventory))):
                    yield self._marked_texts(selector, self._texts(texts))

    def _texts(self, *lists: str) -> list[str]:
        texts = [text for name in lists for text in read_list(self._nlp.lang, name)]
        return self._rng.sample(texts, len(texts))[: self._most_texts]

    def _marked_texts(self, selector: AttributeSelector, texts: Sequence[str]) -> list[Example]:
        docs, inventory = list(map(self._nlp.make_doc, texts)), selector.inventory.examples
        return [
            Example(doc, make_marked_doc(self._nlp, _as_marked(doc.text, found.pairs), inventory))
            for doc, found in zip(docs, selector.predict(docs))
        ]

    def _word_pairs(
        self, selector: AttributeSelector, taught_values: set[str], taught_labels: set[str]
    ) -> list[Example]:
        """The language's pairs, or else pairs of common words, unless the corpus teaches them."""
        rng, lines = self._rng, read_list(self._nlp.lang, PAIRS)
        words = [] if lines else list(filter(str.isalpha, selector.words.words[:_COMMON_WORDS]))
        listed = [line.split("\t") for line in lines] or zip(words, rng.sample(words, len(words)))
        phrases = [(value, noun) for value, noun in listed if value not in taught_values]
        chosen = [
            pairs.LabelledPair(*phrase, (result.label or NONE,))
            for phrase, result in zip(phrases, selector.select(phrases))
            if (result.label or "").casefold() not in taught_labels
        ]
        rng.shuffle(chosen)
        inventory = selector.inventory.examples
        return [
            pairs.make_example(pairs.make_gold_doc(self._nlp, group, inventory))
            for group in minibatch(chosen, _PAIRS_PER_DOC)
        ]


_LABELLERS: dict[type, Callable[[_Labeller, Any], Iterator[list[Example]]]] = {
    HeadNounTagger: _Labeller.for_tagger,
    AttributeSelector: _Labeller.for_selector,
}


def _as_marked(text: str, results: Sequence[Result]) -> MarkedText:
    """A selector's results as gold. The nouns of the product's own values are its types."""
    marks, nouns = [], set()
    for result in results:
        own = result["kind"] not in PROSE_KINDS and not result.get("part")
        noun = result["noun_start"], result["noun_end"]
        details = {flag: result.get(flag, False) for flag in _FLAGS}
        details |= {"own": own, "polarity": result.get("polarity"), "kind": result["kind"]}
        labels = (result["label"] or NONE,)
        marks.append(
            Mark(result["start"], result["end"], labels, None, None if own else noun, details)
        )
        if own:
            nouns.add(noun)
    types = (
        (start, end)
        for start, end in sorted(nouns)
        if all(end <= mark.start or mark.end <= start for mark in marks)
    )
    return MarkedText(text, tuple(marks), tuple(types))


def _take_turns(
    sources: Sequence[list[Example]], size: int, rng: random.Random
) -> Iterator[list[Example]]:
    """Endless batches, each from the next source."""
    return (rng.sample(examples, min(size, len(examples))) for examples in cycle(sources))
