"""English prose with its pairs marked: from parses, from DMASTE's opinions, and by a model."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from spacy.tokens import Doc
from spacy.training.converters import conllu_to_docs

from spacy_attr.attributes.kinds import MODIFIER, OPINION
from spacy_attr.formats.marks import Mark, MarkedText, Range
from spacy_attr.lang import read_list
from spacy_attr.lang.en.parsing.rules import read_pairs
from spacy_attr.lang.en.parsing.syntax import NEGATORS
from spacy_attr.lang.en.parsing.tree import Tree

from ..paths import data_file
from .dmaste import Opinion, training_reviews
from .heldout import without_heldout
from .labels import Labelled, read_labels, read_written
from .parses import DMASTE, WORDS, teacher_parses
from .prose import excerpts, read_prose

_MAY_BE_A_WISH = re.compile(
    r"\b(if|when|wish\w*|[cw]ould\w*|should\w*|might|hop\w+|unless|expect\w*|want\w*|need\w*)\b|'d\b",
    re.IGNORECASE,
)
_AUXILIARIES = "am is are was were be been do does did has have had will would can could ca wo a an"


@cache
def parsed_prose(source: str) -> list[MarkedText]:
    """The pairs that the parse rules read off the teacher's parses of one of `WORDS`."""
    docs = teacher_parses(source)
    if source == "pros_cons":
        return [_notes(doc) for doc in docs if "&#" not in doc.text]
    return list(map(distil, docs))


def treebank_prose() -> list[MarkedText]:
    """The same for the gold trees of EWT's development split."""
    return without_heldout(
        map(distil, read_treebank("ud-ewt/en_ewt-ud-dev.conllu")), lambda m: m.text
    )


def read_treebank(name: str, *, merged: bool = False) -> list[Doc]:
    """A treebank's sentences. If `merged`, a contraction is one token, as it is written."""
    text = data_file(name).read_text(encoding="utf8")
    return list(conllu_to_docs(text, n_sents=1, merge_subtokens=merged, no_print=True))


@cache
def opinion_reviews() -> list[MarkedText]:
    """DMASTE's training reviews: their opinions, and the other pairs of their parses."""
    return [
        _with_opinions(doc, review.opinions)
        for doc, review in zip(teacher_parses(DMASTE), training_reviews())
    ]


@cache
def labelled_reviews() -> list[Labelled]:
    """Real and model-written review text, model-labelled with attributes, aspects and polarity."""
    texts = [text for review in training_reviews() for text in excerpts(review.text)]
    texts += [
        text for source in ("pros_cons", "films") for text in read_prose(source, WORDS[source])
    ]
    return [*read_labels("en-reviews", texts), *read_written("en-reviews")]


def distil(doc: Doc) -> MarkedText:
    """A parse's pairs, with no labels."""
    marks = []
    stated = {} if _MAY_BE_A_WISH.search(doc.text) else {"hypothetical": False}
    for a, b, c, d, negated, predicative in read_pairs(Tree(doc)):
        details = {"own": False, "part": False, "kind": MODIFIER, **stated}
        details |= {"negated": negated, "predicative": predicative}
        # After "with", the noun may well be a part, which a parse does not tell.
        if any(token.lower_ == "with" for token in doc[max(a - 3, 0) : a]):
            del details["part"]
        marks.append(Mark(*_characters(doc, a, b), (), None, _characters(doc, c, d), details))
    return MarkedText(doc.text, tuple(marks))


def _notes(doc: Doc) -> MarkedText:
    """In lists of pros and cons, the teacher pairs across items, so such pairs are unsure."""
    text, marks, _, _ = distil(doc)
    checked = []
    for mark in marks:
        assert mark.noun
        between = text[min(mark.end, mark.noun[1]) : max(mark.start, mark.noun[0])]
        crossing = "," in between and not mark.details["predicative"]
        checked.append(mark._replace(details={"unsure": True}) if crossing else mark)
    return MarkedText(text, tuple(checked))


def _with_opinions(doc: Doc, opinions: Sequence[Opinion]) -> MarkedText:
    """A pair inside an opinion takes its polarity and target. Any other opinion is a value."""
    text, pairs, _, _ = distil(doc)
    marks, judged = [], set()
    for value, target, polarity in opinions:
        inside = [pair for pair in pairs if overlap(pair[:2], value)]
        about = [pair for pair in inside if pair.noun and target and overlap(pair.noun, target)]
        for pair in (
            about or inside[: bool(target) and _core(doc, value) == [p[:2] for p in inside]]
        ):
            noun = pair.noun if about else target
            marks.append(pair._replace(noun=noun, details={**pair.details, "polarity": polarity}))
            judged.add(pair[:2])
        if target and not judged.intersection(pair[:2] for pair in inside):
            marks += _opinion_marks(doc, value, target, polarity)
    for pair in pairs:
        if not any(overlap(pair[:2], mark[:2]) for mark in marks):
            marks.append(pair._replace(details={**pair.details, "polarity": None}))
    return MarkedText(text, tuple(marks))


def _opinion_marks(doc: Doc, value: Range, target: Range, polarity: str) -> Iterator[Mark]:
    for start, end in _core(doc, value):
        span = doc.char_span(start, end, alignment_mode="expand")
        if span and not overlap((start, end), target):
            lead = doc.char_span(value[0], end, alignment_mode="expand") or span
            kind = MODIFIER if len(span) == 1 and span[0].pos_ == "ADJ" else OPINION
            negated = any(
                token.dep_ == "neg" or token.lower_ in NEGATORS
                for token in doc[lead.start : span.start]
            )
            details = {"own": False, "part": False, "kind": kind, "negated": negated}
            yield Mark(start, end, (), None, target, {**details, "polarity": polarity})


def _core(doc: Doc, value: Range) -> list[Range]:
    """An opinion without its leading auxiliaries, negators and degree words, and cut short."""
    span = doc.char_span(*value, alignment_mode="expand")
    if not span:
        return []
    start, end = span.start, span.end
    while start + 1 < end and doc[start].lower_ in _leading_words():
        start += 1
    end = start + 1 if doc[start].pos_ == "ADJ" and doc[start].whitespace_ else min(end, start + 4)
    while end - 1 > start and doc[end - 1].pos_ in (
        "ADP",
        "DET",
        "PRON",
        "PART",
        "CCONJ",
        "PUNCT",
        "AUX",
    ):
        end -= 1
    return [_characters(doc, start, end)]


@cache
def _leading_words() -> frozenset[str]:
    return frozenset(
        {*_AUXILIARIES.split(), *NEGATORS, *read_list("en", "degree-before"), "i", "it", "'s"}
    )


def _characters(doc: Doc, start: int, end: int) -> Range:
    span = doc[start:end]
    return span.start_char, span.end_char


def overlap(one: Range, other: Range) -> bool:
    """Whether two ranges share a character."""
    return one[0] < other[1] and other[0] < one[1]
