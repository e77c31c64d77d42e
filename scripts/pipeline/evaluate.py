"""Score both trained components beside their baselines, on the development files."""

from collections.abc import Sequence
from pathlib import Path

import spacy
import srsly
import typer
from spacy.language import Language
from wasabi import msg

from spacy_attr.cli.reports import predict
from spacy_attr.cli.tasks import VALUES
from spacy_attr.formats.values import read_values
from spacy_attr.training.corpus import make_head_corpus, make_pair_corpus

Scores = dict[str, float]

_ATTRIBUTE_SCORES = ("attr_acc", "attr_p_at_1", "attr_p_at_5")
_VALUE_SCORES = ("pair_f", "value_p", "value_r", "value_f")
_HEAD_SCORES = ("heads_acc", "heads_p", "heads_r", "heads_f")
_UNTRAINED = {"adjective": "Adjective", "addition": "Addition"}


def score_attributes(trained: Language, dev: Path) -> dict[str, Scores | None]:
    """The selector, and the untrained cosine of the adjective or of adjective plus noun."""
    pipelines = {}
    for name, composition in _UNTRAINED.items():
        pipelines[name] = nlp = spacy.blank("en")
        model = {"composition": {"@misc": f"spacy_attr.{composition}.v1"}, "key_hidden": 0}
        settings = {"weights": "scratch", "threshold": 0.0, "model": model}
        settings["inventory"] = trained.pipe_labels["attribute_selector"]
        nlp.add_pipe("attribute_selector", config=settings)
        nlp.initialize()
    pipelines["attribute_selector"] = trained
    corpus = make_pair_corpus(str(dev))
    return {
        name: _pick(nlp.evaluate(corpus(nlp)), _ATTRIBUTE_SCORES) for name, nlp in pipelines.items()
    }


def score_finder(trained: Language, dev: Path) -> dict[str, Scores | None]:
    """The values that the selector finds in marked titles and reviews, and their labels."""
    examples = predict(trained, VALUES, list(read_values(dev, trained)))
    return {"attribute_selector": _pick(VALUES.score(examples), _VALUE_SCORES)}


def score_heads(trained: Language, dev: Path, parser: str) -> dict[str, Scores | None]:
    """The tagger, the first token and, if the parser is installed, its root."""
    pipelines = {"first_token": spacy.blank("en")}
    if spacy.util.is_package(parser):
        pipelines["root"] = spacy.load(parser, exclude="ner")
    else:
        msg.info(
            f"The root baseline is left out: it needs a parser, and {parser} is not installed."
        )
    for strategy, nlp in pipelines.items():
        nlp.add_pipe("head_noun_baseline", config={"strategy": strategy})
    pipelines["head_noun_tagger"] = trained
    corpus = make_head_corpus(str(dev))
    return {"root": None} | {
        name: _pick(nlp.evaluate(corpus(nlp)), _HEAD_SCORES) for name, nlp in pipelines.items()
    }


def _pick(scores: dict, keys: Sequence[str]) -> Scores:
    return {key: round(scores[key], 4) for key in keys}


def main(pipeline: Path, folder: Path, names: Path, output: Path, parser: str = "") -> None:
    """Score the PIPELINE on a FOLDER of labelled pairs and texts, and on NAMES, and write JSON."""
    nlp = spacy.load(pipeline)
    with nlp.select_pipes(enable="attribute_selector"):
        attributes = score_attributes(nlp, folder / "pairs.tsv")
        values = score_finder(nlp, folder / "texts.spacy")
    with nlp.select_pipes(enable="head_noun_tagger"):
        heads = score_heads(nlp, names, parser)
    tables = (attributes, _ATTRIBUTE_SCORES), (values, _VALUE_SCORES), (heads, _HEAD_SCORES)
    for rows, keys in tables:
        lines = [(name, *scores.values()) for name, scores in rows.items() if scores]
        msg.table(lines, header=("", *keys), divider=True)
    srsly.write_json(output, {"attributes": attributes, "values": values, "heads": heads})


if __name__ == "__main__":
    typer.run(main)
