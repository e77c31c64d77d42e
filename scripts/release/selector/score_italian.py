"""Score the Italian selector: on food names, on ready-made pairs, and on a treebank."""

from collections.abc import Sequence
from typing import Any

import spacy
from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc

from spacy_attr.extensions import get_attributes
from spacy_attr.formats.marks import MarkedText, parse_marks
from spacy_attr.formats.pairs import read_pair_rows

from ...data import italian
from ...data.glossary import read_glossary
from ...data.labels import read_written
from ...data.pairs import other_names
from ...data.reviews import read_treebank
from ...paths import data_file
from .score_pairs import rank_scores
from .score_prose import Arc, characters, score_arcs, score_treebank

PARSER = "it_core_news_md"


def score_italian() -> dict[str, Any]:
    """Every figure of the Italian card."""
    nlp = spacy.blank("it")
    selector: Any = nlp.add_pipe("attribute_selector")
    treebank = read_treebank("ud-italian/it_pud-ud-test.conllu")
    pairs = list(read_pair_rows(data_file("evaluation-only/it-pairs.tsv")))
    lines = data_file("evaluation-only/it-values.txt").read_text(encoding="utf8").splitlines()
    names = list(map(parse_marks, lines))
    general, retail = _italian_labels("general"), _italian_labels("retail")
    translated = [p._replace(labels=tuple(general.get(x, x) for x in p.labels)) for p in pairs]
    return {
        "treebank": score_treebank(nlp, treebank),
        "parser": score_parser(spacy.load(PARSER), treebank),
        "pairs": rank_scores(selector, "general", pairs),
        "pairs_in_italian": rank_scores(selector, list(general.values()), translated),
        "values": score_names(nlp, names, {label: label for label in retail}),
        "values_in_italian": score_names(nlp, names, retail),
        "texts": {
            "names": len(italian.real_names()),
            "titles": len(list(read_written("it-titles"))),
            "reviews": len(list(read_written("it-reviews"))),
            "pairs": len(italian.labelled_pairs()),
            "glossary": len(read_glossary("it")),
        },
    }


def score_names(nlp: Language, gold: Sequence[MarkedText], names: dict[str, str]) -> dict[str, Any]:
    """Exact spans with a right attribute, where each `retail` label goes by one of these names."""
    selector: Any = nlp.get_pipe("attribute_selector")
    selector.set_inventory(list(names.values()))
    score = PRFScore()
    for marked, doc in zip(gold, nlp.pipe(marked.text for marked in gold)):
        right = {(mark[:2], names[label]) for mark in marked.marks for label in mark.labels}
        found = {(characters(pair.adjective), pair.label) for pair in get_attributes(doc)}
        hits = len(found & right)
        score += PRFScore(tp=hits, fp=len(found) - hits, fn=len(marked.marks) - hits)
    return score.to_dict()


def score_parser(nlp: Language, gold: Sequence[Doc]) -> dict[str, float]:
    """A parser's `amod` arcs on the gold tokens, judged as the selector's pairs are."""
    bare = (Doc(nlp.vocab, [t.text for t in d], [bool(t.whitespace_) for t in d]) for d in gold)
    found: list[list[Arc]] = [
        [
            (characters(doc[t.i : t.i + 1]), characters(doc[t.head.i : t.head.i + 1]))
            for t in doc
            if t.dep_ == "amod"
        ]
        for doc in nlp.pipe(bare)
    ]
    return score_arcs(gold, found)


def _italian_labels(inventory: str) -> dict[str, str]:
    names = other_names()[f"it-{inventory}"]
    return {label: others[0] for label, others in names.items() if label != "TYPE"}
