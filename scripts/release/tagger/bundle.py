"""Calibrate a trained tagger, and copy its weights into the package."""

from pathlib import Path

import spacy
import typer

from spacy_attr.heads.pipe import HeadNounTagger
from spacy_attr.lang import bundled_path

from . import measures


def main(pipeline: Path) -> None:
    """Bundle the tagger that `spacy train` wrote, at the temperature that suits the dev sets."""
    nlp = spacy.load(pipeline)
    tagger = nlp.get_pipe("head_noun_tagger")
    assert isinstance(tagger, HeadNounTagger) and nlp.lang
    names = [name for found in measures.dev_sets(nlp.lang).values() for name in found]
    tagger.calibrate(measures.run(nlp, names))
    path = bundled_path(nlp.lang, tagger.kind)
    size = path.write_bytes(tagger.dump_model())
    print(f"Temperature {tagger.temperature}: {size:,} bytes in {path}")


if __name__ == "__main__":
    typer.run(main)
