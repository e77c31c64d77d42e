"""Copy a trained tagger's weights into the package."""

from pathlib import Path

import spacy
import typer

from spacy_attr.heads.tagger import HeadNounTagger
from spacy_attr.pretrained import bundled_path


def main(pipeline: Path) -> None:
    """Bundle the tagger of a pipeline that `spacy train` wrote."""
    nlp = spacy.load(pipeline)
    tagger = nlp.get_pipe("head_noun_tagger")
    assert isinstance(tagger, HeadNounTagger) and nlp.lang
    path = bundled_path(nlp.lang, tagger.kind)
    print(f"{path.write_bytes(tagger.dump_model()):,} bytes in {path}")


if __name__ == "__main__":
    typer.run(main)
