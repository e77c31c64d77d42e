"""A Doc's results as plain values, which outlive its memory zone."""

from bisect import bisect_right
from collections.abc import Callable
from typing import Any, NamedTuple

import pyarrow as pa
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span

from ..extensions import HEADS_KEY, get_attribute_pairs, get_attributes, get_scored_heads
from ..doc.results import AttributePair

HEAD, PART = "head", "part"

_OFFSETS = (("start", "end"), ("noun_start", "noun_end"))

ATTRIBUTE_FIELDS = [
    pa.field("label", pa.string()),
    pa.field("value", pa.string()),
    pa.field("noun", pa.string()),
    pa.field("score", pa.float64()),
    pa.field("negated", pa.bool_()),
    pa.field("describes", pa.string()),
    *(pa.field(name, pa.int64()) for names in _OFFSETS for name in names),
]
CONTEXT_FIELDS = [pa.field("degree", pa.string()), pa.field("sentence", pa.string())]

# Text without punctuation is one sentence, which must not be repeated whole for every pair.
MAX_CONTEXT_TOKENS = 100

_SENTENCIZER = Sentencizer(punct_chars=[*Sentencizer.default_punct_chars, "\n\n", "\n\n\n"])


class Findings(NamedTuple):
    """A text's best head, and its pairs as records with the fields above."""

    head: str | None
    head_score: float | None
    pairs: list[dict[str, Any]]
    doc: bytes | None = None


def read_attributes(doc: Doc) -> Findings:
    """The head, and the pairs that have a label."""
    return _read(doc, get_attributes(doc))


def read_with_doc(doc: Doc) -> Findings:
    """The same, and the serialised Doc."""
    return read_attributes(doc)._replace(doc=doc.to_bytes(exclude=["tensor"]))


def read_in_context(doc: Doc) -> Findings:
    """The head, and every pair with its degree words and its sentence."""
    pairs = get_attribute_pairs(doc)
    findings = _read(doc, pairs)
    if pairs:
        sentences = (doc if doc.has_annotation("SENT_START") else _SENTENCIZER(doc)).sents
        edges = [*(sentence.start for sentence in sentences), len(doc)]
        for pair, record in zip(pairs, findings.pairs):
            degree = pair.degree
            record["degree"] = None if degree is None else degree.text
            record["sentence"] = _sentence(pair.adjective, edges)
    return findings


def move_offsets(findings: Findings, move: Callable[[int, int], tuple[int, int]]) -> None:
    """Make the pairs' offsets count in another form of the text."""
    for pair in findings.pairs:
        for start, end in _OFFSETS:
            pair[start], pair[end] = move(pair[start], pair[end])


def _read(doc: Doc, pairs: list[AttributePair]) -> Findings:
    heads = get_scored_heads(doc) if HEADS_KEY in doc.spans else None
    if not heads:
        return Findings(None, None, [_record(pair, None) for pair in pairs])
    head, score = max(heads, key=lambda head: head[1] or 0.0)
    return Findings(head.text, score, [_record(pair, head) for pair in pairs])


def _record(pair: AttributePair, head: Span | None) -> dict[str, Any]:
    value, noun = pair.adjective, pair.noun
    describes = None
    if head is not None:
        describes = HEAD if noun.start < head.end and head.start < noun.end else PART
    return {
        "label": pair.label,
        "value": value.text,
        "noun": noun.text,
        "score": pair.score,
        "negated": pair.negated,
        "describes": describes,
        "start": value.start_char,
        "end": value.end_char,
        "noun_start": noun.start_char,
        "noun_end": noun.end_char,
    }


def _sentence(value: Span, edges: list[int]) -> str:
    after = bisect_right(edges, value.start)
    start = max(edges[after - 1], value.start - MAX_CONTEXT_TOKENS)
    end = min(edges[after], value.end + MAX_CONTEXT_TOKENS)
    return " ".join(value.doc[start:end].text.split())
