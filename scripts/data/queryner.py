"""QueryNER's shop queries, labelled by Palen-Michel et al. (2024)."""

import json
from itertools import accumulate

from spacy.training import iob_to_biluo
from spacy.training.iob_utils import tags_to_entities

from spacy_attr.formats.marks import Mark, MarkedText

from ..paths import data_file
from .heldout import without_heldout

PRODUCT_TYPE = "core_product_type"
# The tags are O, and then B and I for each of these.
_LABELS = (
    *("UoM", "color", "condition", "content", PRODUCT_TYPE, "creator", "department", "material"),
    *("modifier", "occasion", "origin", "price", "product_name", "product_number", "quantity"),
    *("shape", "time"),
)
_TAGS = ("O", *(f"{edge}-{label}" for label in _LABELS for edge in "BI"))


def read_queries(split: str) -> list[MarkedText]:
    """A whole split. Its product types are the heads, and its other spans keep their labels."""
    rows = json.loads(data_file(f"queryner/{split}.json").read_text(encoding="utf8"))["examples"]
    queries = []
    for row in rows:
        starts = list(accumulate((len(word) + 1 for word in row["tokens"]), initial=0))
        spans = tags_to_entities(iob_to_biluo([_TAGS[tag] for tag in row["ner_tags"]]))
        marks = [
            Mark(starts[first], starts[last + 1] - 1, (label,)) for label, first, last in spans
        ]
        heads = tuple((mark.start, mark.end) for mark in marks if PRODUCT_TYPE in mark.labels)
        others = tuple(mark for mark in marks if PRODUCT_TYPE not in mark.labels)
        queries.append(MarkedText(" ".join(row["tokens"]), others, heads))
    return queries


def training_queries() -> list[MarkedText]:
    """The training split, less what is held out."""
    return without_heldout(read_queries("train"), lambda query: query.text)
