"""Keeps a selector from forgetting its other attributes while it learns from a few pairs."""

import random
from collections import defaultdict
from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..attributes.pipe import AttributeSelector
from ..formats.pairs import LabelledPair, make_gold_doc
from ..gold import NONE, get_gold_pairs

_COMMON_WORDS = 10_000
_PAIRS_PER_LABEL = 20
_NONE_PAIRS = 200
_PAIRS_PER_DOC = 4


def with_rehearsal(
    nlp: Language, selector: AttributeSelector, docs: Sequence[Doc], seed: int
) -> list[Doc]:
    """The Docs, among pairs of common words that the selector labels surely before training.

    Attributes that the Docs teach are not rehearsed. A small corpus is repeated, so that it
    makes up at least half of the result.
    """
    rng = random.Random(seed)
    gold = [pair for doc in docs for pair in get_gold_pairs(doc) or ()]
    taught = {pair.adjective.text.lower() for pair in gold}
    taught_labels = {label.casefold() for pair in gold for label in pair.labels}
    words = [w for w in selector.words.words[:_COMMON_WORDS] if w.isalpha() and w not in taught]
    phrases = list(zip(words, rng.sample(words, len(words))))
    by_label: dict[str, list[tuple[float, tuple[str, str]]]] = defaultdict(list)
    for phrase, result in zip(phrases, selector.select(phrases)):
        if result.label is None or result.label.casefold() not in taught_labels:
            by_label[result.label or NONE].append((result.score, phrase))
    unlabelled = by_label.pop(NONE, [])
    by_label = {label: sorted(found)[-_PAIRS_PER_LABEL:] for label, found in by_label.items()}
    by_label[NONE] = rng.sample(unlabelled, min(_NONE_PAIRS, len(unlabelled)))
    pairs = [LabelledPair(*p, (label,)) for label, found in by_label.items() for _, p in found]
    rng.shuffle(pairs)
    rehearsed = [make_gold_doc(nlp, group) for group in minibatch(pairs, _PAIRS_PER_DOC)]
    return [*docs] * (1 + len(rehearsed) // len(docs)) + rehearsed
