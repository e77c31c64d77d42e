"""Character ranges as Spans: splitting tokens for them, and keeping span groups valid."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import srsly
from spacy.tokens import Doc, Span, SpanGroup

# A span's characters, label, knowledge base id and id.
_Place = tuple[int, int, int, int, int]

_INHERITED = ("tag", "pos", "morph", "ent_type", "ent_id", "ent_kb_id")


def locate(doc: Doc, start: int, end: int, label: str = "") -> Span:
    """The tokens that hold these characters."""
    span = doc.char_span(start, end, label)
    if span is None:
        span = doc.char_span(start, end, label, alignment_mode="expand")
    assert span is not None
    return span


def split_tokens(doc: Doc, offsets: Iterable[int]) -> None:
    """Make each offset a token boundary, unless the Doc has a parse, which that would damage."""
    if doc.has_annotation("DEP"):
        return
    cuts = defaultdict(set)
    for offset in offsets:
        span = doc.char_span(offset, offset + 1, alignment_mode="expand")
        if span and span.start_char < offset:
            cuts[span.start].add(offset - span.start_char)
    if not cuts:
        return
    has_sentences = doc.has_annotation("SENT_START")
    later_parts = [(doc[i].idx, doc[i].idx + cut) for i, inner in cuts.items() for cut in inner]
    places = [(group, list(map(_place, group))) for group in doc.spans.values()]
    with doc.retokenize() as retokenizer:
        for index, inner in cuts.items():
            token = doc[index]
            parts = [token.text[a:b] for a, b in pairwise([0, *sorted(inner), len(token)])]
            heads: Any = [(token, i) for i in range(len(parts))]
            retokenizer.split(token, parts, heads)
    # spaCy leaves the later parts with the annotation of the tokens that stood in their places.
    for offsets in later_parts:
        first, part = (locate(doc, offset, offset + 1)[0] for offset in offsets)
        part.is_sent_start = False if has_sentences else None
        for name in _INHERITED:
            setattr(part, name, getattr(first, name))
    for group, own in places:
        if isinstance(group, FollowingGroup):
            group.n_tokens = len(doc)
        _put_back(group, own)


class FollowingGroup(SpanGroup):
    """A span group that follows its characters when tokens are merged or split.

    spaCy leaves a plain group with stale token indices, and the Doc can then not be saved.
    """

    def __init__(self, doc: Doc, *, name: str = "", spans: Iterable[Span] = (), **kwargs: Any):
        super().__init__(doc, name=name, spans=spans, **kwargs)
        self.n_tokens = len(doc)

    def __getitem__(self, index: int) -> Span:
        self._follow()
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[Span]:
        return map(self.__getitem__, range(len(self)))

    def to_bytes(self) -> bytes:
        self._follow()
        return super().to_bytes()

    def _follow(self) -> None:
        if len(self.doc) != self.n_tokens:
            self.n_tokens = len(self.doc)
            # A stale span cannot be read, except in its saved form.
            saved = srsly.msgpack_loads(super().to_bytes())["spans"]
            fields = (struct.unpack(">QQQllll", packed) for packed in saved)
            _put_back(self, [(a, b, label, kb_id, id_) for id_, kb_id, label, _, _, a, b in fields])


def _place(span: Any) -> _Place:
    return span.start_char, span.end_char, span.label, span.kb_id, span.id


def _put_back(group: SpanGroup, places: list[_Place]) -> None:
    for index, (start, end, label, kb_id, span_id) in enumerate(places):
        span = group.doc.char_span(
            start, end, label, kb_id, span_id=span_id, alignment_mode="expand"
        )
        if span is not None:
            group[index] = span  # type: ignore[index]
