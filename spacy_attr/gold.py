"""Gold annotation on a Doc. It lives in `doc.spans`, so a default DocBin keeps it.

A missing key means "not annotated"; an empty group means "no head" or "no pair".
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span, SpanGroup

from .extensions import HEAD_LABEL, HEADS_KEY

PAIRS_KEY = "attribute_pairs"
NONE = "NONE"


class GoldPair(NamedTuple):
    """A pair and its right labels: any one of them, (NONE,), or () if not labelled."""

    adjective: Span
    noun: Span
    labels: tuple[str, ...] = ()


def set_gold_heads(doc: Doc, heads: Iterable[Span]) -> None:
    """Mark the Doc as annotated with exactly these heads."""
    doc.spans[HEADS_KEY] = [Span(doc, head.start, head.end, HEAD_LABEL) for head in heads]


def get_gold_heads(doc: Doc) -> list[Span] | None:
    """The gold heads in text order, or None if the Doc is not annotated."""
    return sorted(doc.spans[HEADS_KEY]) if HEADS_KEY in doc.spans else None


def set_gold_pairs(
    doc: Doc,
    pairs: Iterable[GoldPair | tuple[Span, Span]],
    *,
    inventory: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Store pairs as alternating adjective and noun spans, the labels on the adjective.

    `inventory` (name to example values) is what these labels were chosen from, where that is
    not the pipe's own.
    """
    spans = []
    for pair in pairs:
        adjective, noun, labels = GoldPair(*pair)
        spans.append(Span(doc, adjective.start, adjective.end, "|".join(labels)))
        spans.append(Span(doc, noun.start, noun.end))
    attrs = {} if inventory is None else {"inventory": dict(inventory)}
    doc.spans[PAIRS_KEY] = SpanGroup(doc, name=PAIRS_KEY, spans=spans, attrs=attrs)


def get_gold_pairs(doc: Doc) -> list[GoldPair] | None:
    """The gold pairs, or None if the Doc is not annotated."""
    if PAIRS_KEY not in doc.spans:
        return None
    spans = list(doc.spans[PAIRS_KEY])
    if len(spans) % 2:
        raise ValueError(
            f"doc.spans[{PAIRS_KEY!r}] must alternate adjective and noun, but holds "
            f"{len(spans)} spans in {doc[:12].text!r}."
        )
    return [
        GoldPair(adjective, noun, tuple(filter(None, adjective.label_.split("|"))))
        for adjective, noun in zip(spans[::2], spans[1::2])
    ]


def get_gold_inventory(doc: Doc) -> Mapping[str, Sequence[str]] | None:
    """The inventory stored with the Doc's gold pairs, if any."""
    return doc.spans[PAIRS_KEY].attrs.get("inventory")
