"""The data that finders are scored on, and how each set is scored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training.converters import conllu_to_docs
from spacy.vocab import Vocab

from spacy_attr.attributes.finders import Candidate

from ...heads.sources import query_segments
from ...paths import data_file, read_rows

Found = Sequence[Sequence[Candidate]]
Range = tuple[int, int]


class Review(NamedTuple):
    """A review sentence, and the token ranges of its opinions that hold an adjective."""

    words: list[str]
    pairs: list[tuple[Range, Range]]


class Query(NamedTuple):
    """A shop query, and the token ranges of each QueryNER type in it."""

    words: list[str]
    spans: dict[str, list[Range]]


def read_treebank(split: str) -> list[Doc]:
    """The gold trees of an EWT split."""
    text = data_file(f"ud-ewt/en_ewt-ud-{split}.conllu").read_text(encoding="utf8")
    return list(conllu_to_docs(text, n_sents=1, no_print=True))


def read_reviews() -> list[Review]:
    """Every sentence of the review set."""
    reviews: dict[str, Review] = {}
    for row in read_rows(data_file("evaluation-only/review-pairs.tsv")):
        review = reviews.setdefault(row["sentence"], Review(row["sentence"].split(), []))
        if row["has_adjective"] == "1":
            review.pairs.append((_range(row["opinion_tokens"]), _range(row["aspect_tokens"])))
    return list(reviews.values())


def read_queries(split: str) -> Iterator[Query]:
    """The queries of a QueryNER split."""
    for segments in query_segments(split):
        query = Query([], {})
        for text, label in segments:
            start = len(query.words)
            query.words.extend(text.split())
            query.spans.setdefault(label, []).append((start, len(query.words)))
        yield query


def bare(vocab: Vocab, doc: Doc) -> Doc:
    """The same tokens with no annotation."""
    return Doc(vocab, [token.text for token in doc], [bool(token.whitespace_) for token in doc])


def score_treebank(gold: Sequence[Doc], found: Found) -> PRFScore:
    """Score attributive one-token adjectives against the `amod` arcs from ADJ to a noun."""
    score = PRFScore()
    for doc, pairs in zip(gold, found):
        arcs = {
            token.i: token.head.i
            for token in doc
            if (token.pos_, token.dep_) == ("ADJ", "amod") and token.head.pos_ in ("NOUN", "PROPN")
        }
        for start, end, noun_start, noun_end, _, predicative in pairs:
            if predicative or end - start > 1:
                continue
            if noun_start <= arcs.get(start, -1) < noun_end:
                score.tp += 1
                del arcs[start]
            elif doc[start].pos_ == "ADJ" and doc[start].dep_ != "conj":
                score.fp += 1
        score.fn += len(arcs)
    return score


def review_recall(reviews: Sequence[Review], found: Found) -> float:
    """The share of gold pairs whose opinion and aspect both overlap those of a found pair."""
    hits = [
        any(overlap(opinion, pair[:2]) and overlap(aspect, pair[2:4]) for pair in pairs)
        for review, pairs in zip(reviews, found)
        for opinion, aspect in review.pairs
    ]
    return sum(hits) / len(hits)


def overlap(left: Range, right: Range) -> bool:
    """Whether two token ranges share a token."""
    return left[0] < right[1] and right[0] < left[1]


def _range(text: str) -> Range:
    start, end = map(int, text.split(","))
    return start, end
