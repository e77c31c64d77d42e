"""Score the selector on prose: its pairs on a treebank and in reviews, its opinions and aspects."""

from collections.abc import Sequence
from statistics import mean
from typing import Any

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc, Span

from spacy_attr.extensions import get_attribute_pairs, get_attributes
from spacy_attr.formats.marks import Range
from spacy_attr.gold import NONE

from ...data.dmaste import Review
from ...data.queryner import read_queries
from ...data.reviews import overlap
from ...paths import read_rows

# The characters of a value, and of its noun.
Arc = tuple[Range, Range]

# The labels of ours that answer to each QueryNER type.
QUERY_TYPES = {"color": ("COLOR", "PATTERN"), "material": ("MATERIAL",), "shape": ("SHAPE",)}


def score_treebank(nlp: Language, gold: Sequence[Doc]) -> dict[str, float]:
    """The selector's attributive pairs on a treebank's gold tokens."""
    bare = (
        Doc(nlp.vocab, [t.text for t in doc], [bool(t.whitespace_) for t in doc]) for doc in gold
    )
    found = [
        [(characters(p.adjective), characters(p.noun)) for p in pairs if not p.predicative]
        for pairs in map(get_attribute_pairs, nlp.pipe(bare))
    ]
    return score_arcs(gold, found)


def score_arcs(gold: Sequence[Doc], found: Sequence[Sequence[Arc]]) -> dict[str, float]:
    """Pairs whose value is one uncoordinated adjective, against `amod` arcs from ADJ to a noun."""
    score = PRFScore()
    for tree, pairs in zip(gold, found):
        arcs = {
            token.idx: token.head.idx
            for token in tree
            if (token.pos_, token.dep_) == ("ADJ", "amod") and token.head.pos_ in ("NOUN", "PROPN")
        }
        for adjective, (noun_start, noun_end) in pairs:
            value = tree.char_span(*adjective)
            if value is None or len(value) > 1:
                continue
            if noun_start <= arcs.get(value.start_char, -1) < noun_end:
                score.tp += 1
                del arcs[value.start_char]
            elif value[0].pos_ == "ADJ" and value[0].dep_ != "conj":
                score.fp += 1
        score.fn += len(arcs)
    return score.to_dict()


def review_recall(nlp: Language, path: Any) -> float:
    """The share of gold pairs with an adjective whose two spans overlap those of a found pair."""
    hits = []
    for row in read_rows(path):
        if row["has_adjective"] == "1":
            doc = Doc(nlp.vocab, row["sentence"].split())
            ranges = (
                map(int, row[column].split(",")) for column in ("opinion_tokens", "aspect_tokens")
            )
            opinion, aspect = (characters(doc[slice(*tokens)]) for tokens in ranges)
            found = get_attribute_pairs(nlp(doc))
            hits.append(any(_meets(pair, opinion, aspect) for pair in found))
    return mean(hits)


def score_opinions(nlp: Language, reviews: Sequence[Review]) -> dict[str, float]:
    """The pairs that have a polarity, against the opinions that have an explicit target."""
    right, found, complaints = list[bool](), list[bool](), list[bool]()
    for review, doc in zip(reviews, nlp.pipe(review.text for review in reviews)):
        pairs = [pair for pair in get_attribute_pairs(doc) if pair.polarity]
        gold = [(value, target, sign) for value, target, sign in review.opinions if target]
        meets = [
            [p.polarity == sign and _meets(p, value, target) for p in pairs]
            for value, target, sign in gold
        ]
        right += [any(row[i] for row in meets) for i in range(len(pairs))]
        found += map(any, meets)
        complaints += [any(row) for row, opinion in zip(meets, gold) if opinion[2] == "negative"]
    p, r = mean(right), mean(found)
    return {"p": p, "r": r, "f": 2 * p * r / (p + r), "complaints": mean(complaints)}


def score_aspects(nlp: Language, path: Any) -> dict[str, float]:
    """With the bare names: the labelled rows that are met rightly, and the NONE rows left alone."""
    rows, right, left = read_rows(path), [], []
    selector: Any = nlp.get_pipe("attribute_selector")
    selector.set_inventory(sorted({row["label"] for row in rows} - {NONE}))
    for row, doc in zip(rows, nlp.pipe(row["sentence"] for row in rows)):
        labels = [
            pair.label
            for pair in get_attribute_pairs(doc)
            if _nested(pair.adjective.text, row["opinion"])
            and _nested(pair.noun.text, row["target"])
        ]
        if row["label"] != NONE:
            right.append(row["label"] in labels)
        elif labels:
            left.append(not any(labels))
    return {"aspect": mean(right), "unlabelled": mean(left)}


def score_queries(nlp: Language) -> dict[str, dict[str, float]]:
    """Labelled values against the exact spans of QueryNER's validation split."""
    queries, scores = read_queries("validation"), {kind: PRFScore() for kind in QUERY_TYPES}
    for query, doc in zip(queries, nlp.pipe(query.text for query in queries)):
        for kind, labels in QUERY_TYPES.items():
            found = {characters(p.adjective) for p in get_attributes(doc) if p.label in labels}
            scores[kind].score_set(found, {mark[:2] for mark in query.marks if kind in mark.labels})
    return {kind: score.to_dict() for kind, score in scores.items()}


def characters(span: Span) -> Range:
    """A Span's first character, and the one after its last."""
    return span.start_char, span.end_char


def _meets(pair: Any, value: Range, noun: Range) -> bool:
    return overlap(characters(pair.adjective), value) and overlap(characters(pair.noun), noun)


def _nested(one: str, other: str) -> bool:
    return one.lower() in other.lower() or other.lower() in one.lower()
