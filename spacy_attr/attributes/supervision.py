"""Gold pairs, lined up with a batch's pieces and grouped by their inventory."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ..gold import (
    NONE,
    PAIRS_KEY,
    get_gold_category,
    get_gold_details,
    get_gold_inventory,
    get_gold_pairs,
    get_known_attributes,
)
from ..pipe import is_placeholder
from ..words.pieces import Pieces
from .inventory import Inventory
from .phrases import Phrase


class Survey(NamedTuple):
    """What a training corpus holds."""

    values: dict[str, list[str]]  # The values of each label of the pipe's inventory.
    has_text: bool  # Some pairs are to be found, and are not handed to the pipe.
    has_pairs: bool  # Some pairs with labels of the pipe's inventory are handed to it.
    categories: dict[str, list[str]]  # The attributes of each category.


class GoldLink(NamedTuple):
    """A gold pair as pieces: the first and last of its value, and of its noun."""

    doc: int
    first: int
    last: int
    noun_first: int
    noun_last: int
    labels: tuple[str, ...]
    details: Mapping[str, Any]


def is_supplied(example: Example) -> bool:
    """Whether the pipe is handed the example's pairs, so that only the ranker learns from it."""
    return PAIRS_KEY in example.predicted.spans


def survey_gold(examples: Iterable[Example], name: str) -> Survey:
    """Check a training corpus."""
    values: dict[str, list[str]] = defaultdict(list)
    n_labelled = n_misaligned = 0
    has_text = has_pairs = False
    categories = {}
    examples = list(examples)
    for example in examples:
        pairs = get_gold_pairs(example.reference)
        if pairs is None:
            continue
        has_text = has_text or not is_supplied(example)
        shared = get_gold_inventory(example.reference) is None
        has_pairs = has_pairs or shared and is_supplied(example)
        if category := get_gold_category(example.reference):
            categories[category[0]] = list(category[1])
        for label in (get_known_attributes(example.reference) or ()) if shared else ():
            values.setdefault(label, [])
        text = example.reference.text
        for adjective, noun, labels in pairs:
            n_labelled += bool(labels)
            n_misaligned += sum(
                _is_inside_word(text, span.start_char) or _is_inside_word(text, span.end_char)
                for span in (adjective, noun)
            )
            for label in labels if shared else ():
                values[label].append(adjective.text)
    if not n_labelled and not is_placeholder(examples):
        raise ValueError(
            f"None of the {len(examples)} training examples for {name} has a labelled pair in "
            f"doc.spans[{PAIRS_KEY!r}]. Annotate them with spacy_attr.gold.set_gold_pairs."
        )
    if n_misaligned:
        warnings.warn(
            f"{n_misaligned} gold spans in doc.spans[{PAIRS_KEY!r}] begin or end inside a word, "
            f"so they miss the token boundaries and {name} cannot find them.",
            stacklevel=2,
        )
    labelled = {key: texts for key, texts in values.items() if key.upper() != NONE}
    return Survey(labelled, has_text, has_pairs, categories)


def gold_links(references: Sequence[Doc], pieces: Pieces) -> list[GoldLink]:
    """The gold pairs of each Doc whose edges are those of pieces."""
    links = []
    for index, doc in enumerate(references):
        if pairs := get_gold_pairs(doc):
            ranges = np.array([(a.start, a.end, n.start, n.end) for a, n, _ in pairs])
            found = pieces.locate(index, doc, ranges).tolist()
            links += [
                GoldLink(index, a, b - 1, c, d - 1, pair.labels, details)
                for (a, b, c, d), pair, details in zip(found, pairs, get_gold_details(doc))
                if 0 <= a < b and 0 <= c < d
            ]
    return links


def group_by_inventory(
    docs: Sequence[Doc], default: Inventory
) -> list[tuple[Inventory, list[int]]]:
    """The Docs' indices, grouped by the inventory that their labels were chosen from."""
    groups: dict[str, tuple[Inventory, list[int]]] = {}
    for index, doc in enumerate(docs):
        own: Any = get_gold_inventory(doc) if PAIRS_KEY in doc.spans else None
        category = get_gold_category(doc)
        key = repr((own, category))
        if key not in groups:
            if category:
                listed = {name.casefold(): entry for name, entry in default.entries.items()}
                own = {name: listed.get(name.casefold(), []) for name in category[1]}
            groups[key] = default if own is None else Inventory(own), []
        groups[key][1].append(index)
    return list(groups.values())


def right_columns(inventory: Inventory, labels: Sequence[str], phrase: Phrase) -> list[int]:
    """The labels' places among the scores."""
    columns = []
    for label in labels:
        column = inventory.column(label)
        if column is None:
            raise ValueError(
                f"The label {label!r} of {' '.join(phrase)!r} is not in the inventory. Call "
                "add_label, or list it in the pipe's `inventory` or initialize's `labels`."
            )
        columns.append(column)
    return columns


def _is_inside_word(text: str, offset: int) -> bool:
    around = text[max(offset - 1, 0) : offset + 1]
    return len(around) == 2 and (around.isalpha() or around.isdigit())
