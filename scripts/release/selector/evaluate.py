"""Score a bundled selector into metrics/. It needs the dev sets."""

import json
from pathlib import Path
from typing import Any

import spacy
import typer
from spacy.language import Language

from ...data import dmaste
from ...data.labels import read_with_text, read_written
from ...data.reviews import labelled_reviews, read_treebank
from ...data.schemas import read_offers
from ...data.titles import labelled_descriptions, labelled_titles
from ...paths import METRICS, data_file, optional_file
from . import score_prose, score_titles
from .corpus import held_out_examples
from .english import TAUGHT_TITLES, WRITTEN_TITLES
from .score_facets import score_numbers
from .score_italian import score_italian
from .score_pairs import score_pairs


def titles(nlp: Language) -> dict[str, Any]:
    """The scores on titles. The pipeline has the tagger too."""
    schemas = {name: score_titles.dev_offers(name) for name in ("ae-110k", "wdc-pave")}
    schemas["oa-mine"] = read_offers("oa-mine/train.jsonl"), read_offers("oa-mine/test.jsonl")
    return {
        "schemas": {
            name: {
                key: score_titles.score_schema(nlp, *offers, n_examples)
                for key, n_examples in (("bare", 0), ("examples", 5))
            }
            for name, offers in schemas.items()
        },
        "numbers": score_numbers(),
        "columns": score_titles.score_columns(nlp),
        "calibration": score_titles.score_calibration(nlp, held_out_examples(nlp)),
    }


def prose(nlp: Language) -> dict[str, Any]:
    """The scores on prose and queries."""
    domains = {"trained": dmaste.TRAINING_DOMAINS, "other": dmaste.OTHER_DOMAINS}
    return {
        "treebank": score_prose.score_treebank(nlp, read_treebank("ud-ewt/en_ewt-ud-test.conllu")),
        "review_recall": score_prose.review_recall(
            nlp, data_file("evaluation-only/review-pairs.tsv")
        ),
        "queries": score_prose.score_queries(nlp),
        "opinions": {
            key: score_prose.score_opinions(
                nlp, [r for n in names for r in dmaste.read_reviews(n, "dev")]
            )
            for key, names in domains.items()
        },
        "hotel": score_prose.score_aspects(nlp, data_file("evaluation-only/hotel-aspects.tsv")),
    }


def training_texts() -> dict[str, int]:
    """How many marked texts of each kind there are."""
    return {
        "titles": len(labelled_titles()),
        "descriptions": len(labelled_descriptions()),
        "written": len(list(read_written("en-titles"))),
        "hard": len(list(read_with_text(WRITTEN_TITLES))),
        "taught": len(list(read_with_text(TAUGHT_TITLES))),
        "reviews": len(labelled_reviews()),
    }


def score_english() -> dict[str, Any]:
    """Every figure of the English card, but those after training."""
    nlp = spacy.blank("en")
    selector: Any = nlp.add_pipe("attribute_selector")
    metrics = {**prose(nlp), **score_pairs(selector), "texts": training_texts()}
    nlp.add_pipe("head_noun_tagger")
    return {**metrics, **titles(nlp)}


def results_path(lang: str) -> Path:
    """Where a language's scores are kept."""
    return METRICS / f"attributes-{lang}.json"


def main(lang: str) -> None:
    if optional_file("evaluation-only/general-pairs.tsv"):
        METRICS.mkdir(exist_ok=True)
        scores = {"en": score_english, "it": score_italian}[lang]()
        results_path(lang).write_text(json.dumps(scores, indent=2))


if __name__ == "__main__":
    typer.run(main)
