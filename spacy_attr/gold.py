"""Gold annotation on a Doc. It lives in `doc.spans`, so a default DocBin keeps it.

A missing key means "not annotated"; an empty group means "no head" or "no pair".
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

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
    details: Sequence[Mapping[str, Any]] | None = None,
    known: Sequence[str] | None = None,
) -> None:
    """Store pairs as alternating adjective and noun spans, the labels on the adjective.

    `inventory` (name to example values) is what these labels were chosen from, where that is
    not the pipe's own. `details` has a dict for each pair, with what is known of "own", "negated",
    "predicative", "part", "hypothetical", "polarity" and "kind". `known` says that not every value
    is marked, but only those of these attributes.
    """
    spans = []
    for pair in pairs:
        adjective, noun, labels = GoldPair(*pair)
        spans.append(Span(doc, adjective.start, adjective.end, "|".join(labels)))
        spans.append(Span(doc, noun.start, noun.end))
    attrs: dict[str, Any] = {}
    if inventory is not None:
        attrs["inventory"] = dict(inventory)
    if details is not None:
        if 2 * len(details) != len(spans):
            raise ValueError(f"There are {len(details)} details for {len(spans) // 2} pairs.")
        attrs["details"] = list(map(dict, details))
    if known is not None:
        attrs["known"] = list(known)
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


def get_gold_details(doc: Doc) -> Sequence[Mapping[str, Any]]:
    """What else is known of each of the Doc's gold pairs."""
    group = doc.spans[PAIRS_KEY]
    return group.attrs.get("details") or [{}] * (len(group) // 2)


def get_known_attributes(doc: Doc) -> Sequence[str] | None:
    """The attributes whose values are all marked, or None if every value is."""
    return doc.spans[PAIRS_KEY].attrs.get("known")


def set_gold_category(doc: Doc, name: str, attributes: Sequence[str]) -> None:
    """Say that of the pipe's inventory, only its category's attributes apply to this gold Doc."""
    doc.spans[PAIRS_KEY].attrs["category"] = [name, list(attributes)]


def get_gold_category(doc: Doc) -> tuple[str, Sequence[str]] | None:
    """The name and attributes that `set_gold_category` stored, if any."""
    category = doc.spans[PAIRS_KEY].attrs.get("category") if PAIRS_KEY in doc.spans else None
    return (category[0], category[1]) if category else None


def is_marked(doc: Doc) -> bool:
    """Whether the gold values are to be found in the Doc's text, and are no ready-made pairs."""
    return PAIRS_KEY in doc.spans and not {"details", "known"}.isdisjoint(
        doc.spans[PAIRS_KEY].attrs
    )
