"""Calibrate a trained tagger, and copy its weights into the package."""

from pathlib import Path

import spacy
import torch
import typer
from spacy.language import Language

from spacy_attr.heads.pipe import HeadNounTagger
from spacy_attr.lang import bundled_path

from . import measures, sources

TEMPERATURES = (1.0, 1.15, 1.3, 1.5, 1.75, 2.0, 2.5)


def load(pipeline: Path, temperature: float) -> tuple[Language, HeadNounTagger]:
    """A pipeline whose tagger has every score divided by the temperature. No head changes."""
    nlp = spacy.load(pipeline)
    tagger = nlp.get_pipe("head_noun_tagger")
    assert isinstance(tagger, HeadNounTagger)
    with torch.no_grad():
        for parameter in (*tagger.network.output.parameters(), *tagger.network.crf.parameters()):
            parameter /= temperature
    return nlp, tagger


def miscalibration(nlp: Language) -> float:
    """The sum of each dev set's squared calibration error, so that none is left far off."""
    assert nlp.lang
    runs = (measures.run(nlp, names) for names in sources.dev_sets(nlp.lang).values())
    return sum(measures.calibration(examples)["error"] ** 2 for examples in runs)


def main(pipeline: Path) -> None:
    """Bundle the tagger that `spacy train` wrote, at the temperature that suits the dev sets."""
    temperature = min(TEMPERATURES, key=lambda value: miscalibration(load(pipeline, value)[0]))
    nlp, tagger = load(pipeline, temperature)
    assert nlp.lang
    path = bundled_path(nlp.lang, tagger.kind)
    print(f"Temperature {temperature}: {path.write_bytes(tagger.dump_model()):,} bytes in {path}")


if __name__ == "__main__":
    typer.run(main)
