"""The one owner of what is stored on a Doc.

Results are JSON-safe records in two Token extensions, on the first token of a head or an
adjective. spaCy shifts such values when Docs are split or joined, and keys them by character,
which merging tokens leaves alone. A record holds its own text and only relative offsets.
The public extensions are views over the records, and `doc.spans` is a copy for other tools.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup, Token

from .results import AttributePair

HEADS_KEY = "head_nouns"
ATTRIBUTES_KEY = "attributes"
HEAD_LABEL = "HEAD"

STORED_HEADS = "stored_heads"
STORED_PAIRS = "stored_pairs"
STORAGE_VERSION = 1


def set_heads(doc: Doc, heads: Iterable[tuple[int, int, float]]) -> None:
    """Replace the Doc's heads by these (start token, end token, score), in text order."""
    data = _cleared(doc, STORED_HEADS)
    spans = []
    for start, end, score in heads:
        span = Span(doc, start, end, HEAD_LABEL)
        spans.append(span)
        data.setdefault(("._.", STORED_HEADS, span.start_char, None), []).append([span.text, score])
    doc.spans[HEADS_KEY] = SpanGroup(doc, name=HEADS_KEY, spans=spans)


def set_pairs(doc: Doc, pairs: Sequence[AttributePair]) -> None:
    """Replace the Doc's pairs by these, in text order."""
    data = _cleared(doc, STORED_PAIRS)
    spans = []
    for pair in pairs:
        adjective, noun = pair.adjective, pair.noun
        offset = adjective.start_char
        data.setdefault(("._.", STORED_PAIRS, offset, None), []).append(
            [
                adjective.text,
                noun.text,
                noun.start_char - offset,
                pair.label,
                pair.score,
                pair.ranking,
                pair.negated,
                pair.predicative,
            ]
        )
        if pair.label is not None:
            spans.append(Span(doc, adjective.start, adjective.end, pair.label))
    doc.spans[ATTRIBUTES_KEY] = SpanGroup(doc, name=ATTRIBUTES_KEY, spans=spans)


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
    data: dict = span.doc.user_data
    for text, score in data.get(("._.", STORED_HEADS, span.start_char, None)) or ():
        if text == span.text:
            return score
    return None


def get_scored_heads(within: Doc | Span) -> list[tuple[Span, float | None]]:
    """Each head with its score, which is None where only `doc.spans` is left."""
    doc = within.doc
    heads: list[tuple[Span, float | None]] = []
    for offset, (text, score) in _records(within, STORED_HEADS):
        span = _locate(within, offset, text, HEAD_LABEL)
        if span is not None:
            heads.append((span, score))
    if not heads and _only_spans_left(doc, STORED_HEADS, HEADS_KEY):
        mirrored = sorted(span for span in doc.spans[HEADS_KEY] if _holds(within, span))
        return [(span, None) for span in mirrored]
    return heads


def get_attribute_pairs(within: Doc | Span) -> list[AttributePair]:
    """Every pair whose adjective and noun lie inside a Doc or Span, in text order."""
    doc = within.doc
    pairs = []
    for offset, record in _records(within, STORED_PAIRS):
        text, noun_text, distance, label, score, ranking, negated, predicative = record
        adjective = _locate(within, offset, text)
        noun = _locate(within, offset + distance, noun_text)
        if adjective is not None and noun is not None:
            ranking = list(map(tuple, ranking))
            pairs.append(
                AttributePair(adjective, noun, label, score, ranking, negated, predicative)
            )
    if not pairs and _only_spans_left(doc, STORED_PAIRS, ATTRIBUTES_KEY):
        raise ValueError(
            "This Doc was saved without its attribute pairs: only doc.spans is left. Save it "
            "with DocBin(store_user_data=True) or doc.to_json(underscore=['stored_heads', "
            "'stored_pairs']), or run attribute_selector on it again."
        )
    return pairs


def get_attributes(within: Doc | Span) -> list[AttributePair]:
    """The pairs that have a label."""
    return [pair for pair in get_attribute_pairs(within) if pair.label is not None]


def register_extensions() -> None:
    """Register every extension. The pipes call this; call it to read Docs without a pipeline."""
    views = {
        "head_noun": get_head_noun,
        "head_nouns": get_head_nouns,
        "attribute_pairs": get_attribute_pairs,
        "attributes": get_attributes,
    }
    for name, getter in views.items():
        Doc.set_extension(name, getter=getter, force=True)
        Span.set_extension(name, getter=getter, force=True)
    Span.set_extension("head_score", getter=get_head_score, force=True)
    for name in (STORED_HEADS, STORED_PAIRS):
        Token.set_extension(name, default=None, force=True)
        # `Doc.to_json` refuses a name that nothing on the Doc has, so the Doc has it too.
        Doc.set_extension(name, getter=partial(_stamp, name), setter=_check_stamp, force=True)


def _stamp(name: str, doc: Doc) -> int:
    """The storage version, which `Doc.to_json` reads just before it copies the records.

    `Span.as_doc` keeps the records of the rest of its Doc, and `Doc.from_json` would put them
    on the last token, so they are dropped here.
    """
    end = doc[:].end_char
    for key in _keys(doc, name):
        if not 0 <= key[2] < end:
            del doc.user_data[key]
    return STORAGE_VERSION


def _check_stamp(doc: Doc, version: int) -> None:
    if version > STORAGE_VERSION:
        raise ValueError(f"This Doc has storage version {version}. Upgrade spacy-attr to read it.")


def _keys(doc: Doc, name: str) -> list[Any]:
    return [key for key in doc.user_data if type(key) is tuple and key[1:2] == (name,)]


def _cleared(doc: Doc, name: str) -> dict:
    data: dict = doc.user_data
    if data:
        for key in _keys(doc, name):
            del data[key]
    if len(doc):
        # Tells a Doc without results from one that lost its records.
        data["._.", name, 0, None] = []
    return data


def _only_spans_left(doc: Doc, name: str, spans_key: str) -> bool:
    if ("._.", name, 0, None) in doc.user_data:
        return False
    return len(doc) > 0 and spans_key in doc.spans and not _keys(doc, name)


def _records(within: Doc | Span, name: str) -> list[tuple[int, Any]]:
    """(character offset, record) in text order; for a Span, in time bounded by its length."""
    data: dict = within.doc.user_data
    if isinstance(within, Span) and within.end_char - within.start_char < 4 * len(data):
        keys = [("._.", name, i, None) for i in range(within.start_char, within.end_char)]
    else:
        keys = sorted(_keys(within.doc, name))
    return [(key[2], record) for key in keys for record in data.get(key) or ()]


def _locate(within: Doc | Span, offset: int, text: str, label: str = "") -> Span | None:
    """The tokens that hold this text, unless it lies outside or belongs to another Doc."""
    if offset < 0:
        return None
    doc, end = within.doc, offset + len(text)
    span = doc.char_span(offset, end, label)
    if span is None:
        span = doc.char_span(offset, end, label, alignment_mode="expand")
    return span if span is not None and _holds(within, span) and text in span.text else None


def _holds(within: Doc | Span, span: Span) -> bool:
    return isinstance(within, Doc) or (within.start <= span.start and span.end <= within.end)
