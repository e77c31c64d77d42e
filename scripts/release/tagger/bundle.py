"""Calibrate a trained tagger, and copy its weights into the package."""

from pathlib import Path

import spacy
import typer
from spacy.language import Language

from spacy_attr.formats.marks import MarkedText
from spacy_attr.heads.pipe import HeadNounTagger

from ..bundling import bundle
from . import measures

# No kind of text outweighs the others in calibration.
NAMES_A_SET = 400


def main(pipeline: Path) -> None:
    """Bundle the tagger that `spacy train` wrote, at the temperature that suits the dev sets."""
    nlp = spacy.load(pipeline)
    tagger = nlp.get_pipe("head_noun_tagger")
    assert isinstance(tagger, HeadNounTagger) and nlp.lang
    sets = list(measures.dev_sets(nlp.lang).values())
    sets += [_as_judged(nlp, found) for found in measures.question_sets(nlp.lang).values()]
    names = [name for found in sets for name in found[:NAMES_A_SET]]
    tagger.calibrate(measures.run(nlp, names))
    bundle(tagger)


def _as_judged(nlp: Language, questions: list[measures.Question]) -> list[MarkedText]:
    """Each text with those of the tagger's heads that are acceptable."""
    names = []
    for text, accepts in questions:
        heads = [head for head in nlp(text)._.head_nouns if accepts(head.text.lower())]
        names.append(MarkedText(text, (), tuple((h.start_char, h.end_char) for h in heads)))
    return names


if __name__ == "__main__":
    typer.run(main)
