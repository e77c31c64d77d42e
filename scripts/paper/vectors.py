"""Convert the English vectors once: a spaCy pipeline's, or a file that gensim reads."""

from collections.abc import Iterable
from pathlib import Path

import spacy
import typer

from spacy_attr.words.sources import words_from_file
from spacy_attr.words.table import WordTable

from ..paths import CACHE
from ..teachers import pipeline_words, unit


def load_vectors(source: str) -> WordTable:
    """The vectors of an installed pipeline, or of a word2vec, GloVe or fastText file."""
    if Path(source).is_file():
        return words_from_file(Path(source))
    if not spacy.util.is_package(source):
        raise SystemExit(
            f"The vectors {source!r} are neither a file nor an installed pipeline. Run `python -m "
            "spacy download en_core_web_lg`, or give a word2vec file with --vars.vectors."
        )
    return pipeline_words(source)


def keep_words(table: WordTable, words: Iterable[str], *, unit_length: bool = False) -> WordTable:
    """A table of just those of these words that have a vector. It loads in no time."""
    listed = sorted({word for word in words if word in table})
    vectors = table.lookup(listed).vectors
    return WordTable.build(listed, unit(vectors) if unit_length else vectors, subwords=0)


def pin(table: WordTable) -> str:
    """The path of a copy named by its content, so that a cached run is tied to its vectors."""
    path = CACHE / "paper" / f"{table.fingerprint}.npz"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_bytes(table.to_bytes())
        partial.replace(path)
    return str(path)


def main(source: str, output: Path) -> None:
    """Write the vectors as a word table."""
    print(f"Converting {source}. A large file takes minutes.", flush=True)
    table = load_vectors(source)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(table.to_bytes())
    print(f"{len(table.words):,} words of {table.width} dimensions are in {output}.")


if __name__ == "__main__":
    typer.run(main)
