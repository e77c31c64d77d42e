"""The Doc and Span extensions: views over the records of doc/records.py.

`doc.spans` gets a copy of the heads and of the labelled values, for other tools.
"""

import warnings
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from spacy.tokens import Doc, Span, Token

from .doc.joined import Result
from .doc.records import HEADS, PAIRS, Record, Store
from .doc.results import AttributePair
from .doc.spans import FollowingGroup, locate, split_tokens

HEADS_KEY = "head_nouns"
ATTRIBUTES_KEY = "attributes"
HEAD_LABEL = "HEAD"

_START = itemgetter("start")


def set_heads(doc: Doc, heads: Sequence[tuple[int, int, float]], pipe: str) -> None:
    """Replace the Doc's heads by these (start character, end character, score), in text order."""
    if doc.user_data:
        HEADS.clear(doc)
    HEADS.write(doc, pipe, [{"start": a, "end": b, "score": score} for a, b, score in heads])
    _copy_to_spans(doc, HEADS_KEY, [(start, end, HEAD_LABEL) for start, end, _ in heads])


def set_pairs(doc: Doc, pairs: list[Result], pipe: str, **fields: Any) -> None:
    """Replace the pairs of one selector by these, in text order. `fields` go into its record."""
    records = PAIRS.write(doc, pipe, pairs, **fields)
    labelled = [
        (pair["start"], pair["end"], pair["label"])
        for record in records
        for pair in record["results"]
        if pair["label"] is not None
    ]
    _copy_to_spans(doc, ATTRIBUTES_KEY, sorted(labelled) if len(records) > 1 else labelled)


def get_head_nouns(within: Doc | Span) -> list[Span]:
    """The heads inside a Doc or Span, in text order."""
    return [span for span, _ in get_scored_heads(within)]


def get_head_noun(within: Doc | Span) -> Span | None:
    """The most probable head inside a Doc or Span."""
    heads = get_scored_heads(within)
    if len(heads) > 1:
        return max(heads, key=lambda head: head[1] or 0.0)[0]
    return heads[0][0] if heads else None


def get_head_score(span: Span) -> float | None:
    """The probability that a predicted head is right; None for any other Span."""
    scores = (score for head, score in get_scored_heads(span) if len(head) == len(span))
    return next(scores, None)


def get_scored_heads(within: Doc | Span) -> list[tuple[Span, float | None]]:
    """Each head with its score, which is None where only `doc.spans` is left."""
    doc = within.doc
    records = HEADS.read(doc)
    if not records:
        copies = sorted(doc.spans.get(HEADS_KEY, ()))
        start, end = (0, len(doc)) if isinstance(within, Doc) else (within.start, within.end)
        return [(span, None) for span in copies if start <= span.start and span.end <= end]
    return [
        (locate(doc, head["start"], head["end"], HEAD_LABEL), head["score"])
        for record in records
        for head in _inside(within, record)
    ]


def get_attribute_pairs(within: Doc | Span) -> list[AttributePair]:
    """Every pair whose value and noun lie inside a Doc or Span, in text order."""
    doc = within.doc
    records = PAIRS.read(doc)
    if not records and len(doc) and ATTRIBUTES_KEY in doc.spans:
        raise ValueError(
            "This Doc was saved without its attribute pairs: only doc.spans is left. Save it "
            "with DocBin(store_user_data=True) or doc.to_json(underscore=['stored_heads', "
            "'stored_pairs']), or run attribute_selector on it again."
        )
    pairs = [
        AttributePair(doc, record, result)
        for record in records
        for result in _inside(within, record)
    ]
    return sorted(pairs, key=lambda pair: pair.result["start"]) if len(records) > 1 else pairs


def get_attributes(within: Doc | Span) -> list[AttributePair]:
    """The pairs that have a label."""
    return [pair for pair in get_attribute_pairs(within) if pair.result["label"] is not None]


def get_facets(within: Doc | Span) -> dict[str, list[str]]:
    """Each attribute's distinct canonical values, less those of parts, denials and wishes."""
    facets: dict[str, dict[str, None]] = {}
    for pair in get_attributes(within):
        if not (pair.part or pair.negated or pair.hypothetical) and (value := pair.canonical):
            facets.setdefault(pair.label, {})[value] = None
    return {label: list(values) for label, values in facets.items()}


def register_extensions() -> None:
    """Register every extension. The pipes call this; call it to read Docs without a pipeline."""
    views = {
        "head_noun": get_head_noun,
        "head_nouns": get_head_nouns,
        "attribute_pairs": get_attribute_pairs,
        "attributes": get_attributes,
        "facets": get_facets,
    }
    for name, getter in views.items():
        register_extension(Doc, name, getter)
        register_extension(Span, name, getter)
    register_extension(Span, "head_score", get_head_score)
    for store in (HEADS, PAIRS):
        register_store(store)
        # The JSON of storage version 1 has its records on the tokens.
        if not Token.has_extension(store.name):
            Token.set_extension(store.name, default=None)


def register_store(store: Store) -> None:
    """Register the extension through which `Doc.to_json` and `from_json` carry some records."""
    register_extension(Doc, store.name, store.to_json, setter=store.from_json)


def register_extension(owner: Any, name: str, getter: Callable, **options: Any) -> None:
    """Register one extension, unless someone else has one of that name."""
    if not owner.has_extension(name):
        owner.set_extension(name, getter=getter, **options)
    elif owner.get_extension(name)[2] != getter:
        function = f"{getter.__module__}.{getter.__qualname__}"
        warnings.warn(
            f"{owner.__name__}._.{name} is another's extension, so spacy-attr leaves it alone. "
            f"Read our result with {function}, or remove the other with "
            f"{owner.__name__}.remove_extension({name!r}) before adding the pipe.",
            stacklevel=2,
        )


def _copy_to_spans(doc: Doc, key: str, places: Sequence[tuple[int, int, str]]) -> None:
    spans: list[Any] = [doc.char_span(*place) for place in places]
    if not all(spans):
        split_tokens(doc, [offset for start, end, _ in places for offset in (start, end)])
        spans = [locate(doc, *place) for place in places]
    doc.spans[key] = FollowingGroup(doc, name=key, spans=spans)


def _inside(within: Doc | Span, record: Record) -> Iterator[Result] | list[Result]:
    results = record["results"]
    if isinstance(within, Doc):
        return results
    start, end = within.start_char, within.end_char
    first, last = (bisect_left(results, edge, key=_START) for edge in (start, end))
    return (
        result
        for result in results[first:last]
        if start <= result.get("noun_start", start)
        and max(result["end"], result.get("noun_end", 0)) <= end
    )
