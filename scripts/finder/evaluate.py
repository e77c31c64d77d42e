"""Score the pair finders, with and without a parse, into metrics/finder.json."""

import json
from collections.abc import Sequence
from typing import Any

import spacy
from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc

from spacy_attr.attributes.finders import PairFinder
from spacy_attr.attributes.finders.auto import AutoFinder
from spacy_attr.attributes.finders.parse import ParseFinder

from ..paths import METRICS
from . import benchmarks
from .benchmarks import Found, Query
from .examples import Example
from .precision import sample_precision
from .titles import labelled_titles

RESULTS = METRICS / "finder.json"
PARSER = "en_core_web_sm"
# The labels of ours that answer to each QueryNER type.
QUERY_TYPES = {"color": ("COLOR", "PATTERN"), "material": ("MATERIAL",), "shape": ("SHAPE",)}


def score_titles(titles: Sequence[Example], found: Found) -> PRFScore:
    """A pair is right if its modifier, and the last word of its noun, are those labelled."""
    score = PRFScore()
    for title, pairs in zip(titles, found):
        score.score_set(*({(p[0], p[1], p[3]) for p in side} for side in (pairs, title.pairs)))
    return score


def score_queries(nlp: Language, queries: Sequence[Query]) -> dict[str, dict[str, float]]:
    """The selector's labelled modifiers against QueryNER's spans, which must match exactly."""
    scores = {kind: PRFScore() for kind in QUERY_TYPES}
    for query, doc in zip(queries, nlp.pipe(Doc(nlp.vocab, query.words) for query in queries)):
        pairs = doc._.attributes
        for kind, labels in QUERY_TYPES.items():
            spans = {(p.adjective.start, p.adjective.end) for p in pairs if p.label in labels}
            scores[kind].score_set(spans, set(query.spans.get(kind, ())))
    return {
        kind: {**score.to_dict(), "spans": score.tp + score.fn} for kind, score in scores.items()
    }


def score_finders(nlp: Language, finders: dict[str, PairFinder]) -> dict[str, dict[str, Any]]:
    """Each finder's scores on the treebank, the reviews and the titles, as `nlp` annotates them."""
    gold, reviews = benchmarks.read_treebank("test"), benchmarks.read_reviews()
    titles = list(labelled_titles("dev"))
    treebank_docs = list(nlp.pipe(benchmarks.bare(nlp.vocab, doc) for doc in gold))
    review_docs = list(nlp.pipe(Doc(nlp.vocab, review.words) for review in reviews))
    title_docs = list(nlp.pipe(title.to_doc(nlp.vocab) for title in titles))
    results = {}
    for name, finder in finders.items():
        found = finder(review_docs)
        results[name] = {
            "treebank": benchmarks.score_treebank(gold, finder(treebank_docs)).to_dict(),
            "titles": score_titles(titles, finder(title_docs)).to_dict(),
            "review_recall": benchmarks.review_recall(reviews, found),
        }
        if isinstance(finder, AutoFinder):
            results[name]["review_precision"] = sample_precision(name, review_docs, found)
    return results


def main() -> None:
    blank, parser = spacy.blank("en"), spacy.load(PARSER, exclude=["ner", "lemmatizer"])
    finders = score_finders(blank, {"no_parse": AutoFinder()})
    finders |= score_finders(parser, {"with_parse": AutoFinder(), "parse_alone": ParseFinder()})
    queries = [*benchmarks.read_queries("validation"), *benchmarks.read_queries("test")]
    for nlp in (blank, parser):
        nlp.add_pipe("attribute_selector")
    spans = {
        "no_parse": score_queries(blank, queries),
        "with_parse": score_queries(parser, queries),
    }
    RESULTS.parent.mkdir(exist_ok=True)
    RESULTS.write_text(json.dumps({"finders": finders, "queries": spans}, indent=2) + "\n")
    print(f"Wrote {RESULTS}")


if __name__ == "__main__":
    main()
