"""Gold pairs as the ranker's training input."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from spacy.training import Example

from ..gold import NONE, PAIRS_KEY, get_gold_inventory, get_gold_pairs
from ..pipe import is_placeholder
from ..words.table import WordTable
from .inventory import Inventory
from .phrases import Phrase, embed_phrases

Labelled = tuple[Phrase, Sequence[str]]


def survey_gold(examples: Iterable[Example], name: str) -> dict[str, list[str]]:
    """Check a training corpus, and return the adjectives of each label of the pipe's inventory."""
    adjectives = defaultdict(list)
    n_labelled = n_misaligned = 0
    examples = list(examples)
    for example in examples:
        for adjective, noun, labels in get_gold_pairs(example.reference) or ():
            n_labelled += bool(labels)
            n_misaligned += sum(
                example.predicted.char_span(span.start_char, span.end_char) is None
                for span in (adjective, noun)
            )
            if get_gold_inventory(example.reference) is None:
                for label in labels:
                    adjectives[label].append(adjective.text)
    if not n_labelled and not is_placeholder(examples):
        raise ValueError(
            f"None of the {len(examples)} training examples for {name} has a labelled pair in "
            f"doc.spans[{PAIRS_KEY!r}]. Annotate them with spacy_attr.gold.set_gold_pairs."
        )
    if n_misaligned:
        warnings.warn(
            f"{n_misaligned} gold spans in doc.spans[{PAIRS_KEY!r}] miss the tokenizer's token "
            f"boundaries. {name} learns from their text, but cannot find them.",
            stacklevel=2,
        )
    return {label: words for label, words in adjectives.items() if label.upper() != NONE}


def group_gold(
    examples: Iterable[Example], default: Inventory
) -> Iterator[tuple[Inventory, list[Labelled]]]:
    """The labelled pairs, grouped by the inventory that their labels were chosen from."""
    shared: list[Labelled] = []
    for example in examples:
        pairs: list[Labelled] = [
            ((adjective.text, noun.text), labels)
            for adjective, noun, labels in get_gold_pairs(example.reference) or ()
            if labels
        ]
        if pairs and (own := get_gold_inventory(example.reference)) is not None:
            yield Inventory(own), pairs
        else:
            shared += pairs
    if shared:
        yield default, shared


def training_arrays(
    inventory: Inventory, pairs: Sequence[Labelled], words: WordTable
) -> tuple[np.ndarray, ...]:
    """The arguments of `Ranker.forward`."""
    gold = np.zeros((len(pairs), len(inventory.labels) + 1), dtype=bool)
    for row, (phrase, labels) in enumerate(pairs):
        for label in labels:
            column = inventory.column(label)
            if column is None:
                raise ValueError(
                    f"The label {label!r} of {' '.join(phrase)!r} is not in the inventory. Call "
                    "add_label, or list it in the pipe's `inventory` or initialize's `labels`."
                )
            gold[row, column] = True
    vectors, _ = embed_phrases([phrase for phrase, _ in pairs], words)
    return (*inventory.embed(words), *vectors, gold)
