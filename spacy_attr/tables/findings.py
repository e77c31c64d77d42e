"""A Doc's stored results as plain values, which outlive its memory zone."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import itemgetter
from typing import Any, NamedTuple

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span

from ..categories.extensions import CATEGORY_KEY, get_category, get_category_score
from ..doc.records import HEADS
from ..doc.results import AttributePair
from ..extensions import get_attribute_pairs, get_attributes
from .markup import VisibleText

HEAD, PART = "head", "part"

# Text without punctuation is one sentence, which must not be repeated whole for every pair.
MAX_CONTEXT_TOKENS = 100

_OFFSETS = (("start", "end"), ("noun_start", "noun_end"))
_SENTENCIZER = Sentencizer(punct_chars=[*Sentencizer.default_punct_chars, "\n\n", "\n\n\n"])

# The fields of layouts.py, the value's `kind`, and which of its row's texts is its `source`.
Pair = dict[str, Any]


class Findings(NamedTuple):
    """What a text or a row holds. Rows that read the same share their pairs, so none is changed."""

    pairs: list[Pair] | None = None  # None if the text was refused.
    head: str | None = None
    head_score: float | None = None
    head_start: int = 0
    category: str | None = None
    category_score: float | None = None
    error: str | None = None
    doc: bytes | None = None
    texts: Sequence[VisibleText] = ()  # The row's, in which the offsets count.
    title: int = 0  # Which of them has the head.


def read_attributes(doc: Doc) -> Findings:
    """The head, and the pairs that have a label."""
    return _read(doc, get_attributes(doc))


def read_as_written(doc: Doc) -> Findings:
    """The same without canonical values, which take time to work out."""
    return _read(doc, get_attributes(doc), canonical=False)


def read_with_doc(doc: Doc) -> Findings:
    """As `read_attributes`, with the serialised Doc."""
    return read_attributes(doc)._replace(doc=doc.to_bytes(exclude=["tensor"]))


def read_in_context(doc: Doc) -> Findings:
    """The head, and every pair with its degree words and its sentence."""
    views = get_attribute_pairs(doc)
    findings = _read(doc, views)
    if findings.pairs:
        edges = [*_sentence_starts(doc), len(doc)]
        for view, pair in zip(views, findings.pairs):
            degree = view.degree
            pair["degree"] = None if degree is None else degree.text
            pair["sentence"] = _sentence(view.adjective, edges)
    return findings


def drop_unsure(findings: Findings, threshold: float, *, keep_pairs: bool) -> Findings:
    """Without what scores below the threshold. With `keep_pairs`, a pair loses only its label."""
    if not threshold or findings.pairs is None:
        return findings
    pairs = [
        pair if pair["score"] >= threshold else {**pair, "label": None}
        for pair in findings.pairs
        if keep_pairs or pair["score"] >= threshold
    ]
    if (findings.head_score or 0) < threshold:
        findings = findings._replace(head=None, head_score=None)
    if (findings.category_score or 0) < threshold:
        findings = findings._replace(category=None, category_score=None)
    return findings._replace(pairs=pairs)


def own_pairs(pairs: list[Pair] | None) -> Iterator[Pair]:
    """The labelled pairs that say how the product itself is: no part's, denial or wish."""
    for pair in pairs or ():
        if pair["describes"] == HEAD and not (pair["negated"] or pair["hypothetical"]):
            yield pair


def shifted(pair: Pair, source: int, offset: int) -> Pair:
    """A pair of a passage that starts at this offset in another of the row's texts."""
    moved = {name: pair[name] + offset for names in _OFFSETS for name in names}
    return {**pair, **moved, "source": source}


def pairs_in_cells(findings: Findings) -> list[Pair] | None:
    """The pairs, with offsets that count in their cells as written."""
    if not findings.pairs or not any(text.is_moved for text in findings.texts):
        return findings.pairs
    pairs = [dict(pair) for pair in findings.pairs]
    for pair in pairs:
        for start, end in _OFFSETS:
            pair[start], pair[end] = findings.texts[pair["source"]].in_cell(pair[start], pair[end])
    return pairs


def excerpt(text: str, start: int, end: int, reach: int) -> str:
    """A part of a text, with the whole words within `reach` characters of it."""
    first, last = max(start - reach, 0), end + reach
    before, after = text[first:start], text[end:last]
    if first:
        before = f"…{before.partition(' ')[2]}"
    if last < len(text):
        after = f"{after.rpartition(' ')[0]}…"
    return before + text[start:end] + after


def _read(doc: Doc, views: list[AttributePair], *, canonical: bool = True) -> Findings:
    findings = Findings([_pair(view, canonical) for view in views])
    if CATEGORY_KEY in doc.spans and (category := get_category(doc)):
        findings = findings._replace(category=category, category_score=get_category_score(doc))
    for record in HEADS.read(doc):
        if head := max(record["results"], key=itemgetter("score"), default=None):
            text = record["text"][head["start"] : head["end"]]
            return findings._replace(head=text, head_score=head["score"], head_start=head["start"])
    return findings


def _pair(view: AttributePair, canonical: bool) -> Pair:
    text, result = view.record["text"], view.result
    start, end = result["start"], result["end"]
    noun_start, noun_end = result["noun_start"], result["noun_end"]
    return {
        "label": result["label"],
        "value": text[start:end],
        "noun": text[noun_start:noun_end],
        "score": result["score"],
        "negated": result.get("negated", False),
        "describes": PART if result.get("part") else HEAD,
        "start": start,
        "end": end,
        "noun_start": noun_start,
        "noun_end": noun_end,
        "canonical": view.canonical if canonical else None,
        "polarity": result.get("polarity"),
        "hypothetical": result.get("hypothetical", False),
        "kind": result.get("kind"),
        "source": 0,
    }


def _sentence_starts(doc: Doc) -> Iterator[int]:
    """The Doc may be a user's, so it is not changed."""
    if doc.has_annotation("SENT_START"):
        return (sentence.start for sentence in doc.sents)
    return compress(count(), _SENTENCIZER.predict([doc])[0])


def _sentence(value: Span, edges: list[int]) -> str:
    after = bisect_right(edges, value.start)
    start = max(edges[after - 1], value.start - MAX_CONTEXT_TOKENS)
    end = min(edges[after], value.end + MAX_CONTEXT_TOKENS)
    return " ".join(value.doc[start:end].text.split())
