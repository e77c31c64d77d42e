"""Convert the labelled data in assets/ to .spacy files, a tenth of it for development."""

import zlib
from collections.abc import Iterable
from pathlib import Path

import spacy
import typer
from spacy.tokens import Doc, DocBin
from tqdm import tqdm

from spacy_attr.formats.heads import read_heads
from spacy_attr.formats.pairs import read_pairs
from spacy_attr.words.spelling import fold

from ..heldout import without_heldout

_DEV_ONE_IN = 10


def split_of(text: str) -> str:
    """A text's split. It depends on the text alone, so repeats never land on both sides."""
    return "train" if zlib.crc32(fold(text).encode()) % _DEV_ONE_IN else "dev"


def write_splits(docs: Iterable[Doc], folder: Path) -> None:
    """Write train.spacy and dev.spacy, without the evaluation items and user cases."""
    bins = {split: DocBin(attrs=["ORTH"]) for split in ("train", "dev")}
    for doc in without_heldout(tqdm(docs, folder.name, unit=" docs"), lambda doc: doc.text):
        bins[split_of(doc.text)].add(doc)
    folder.mkdir(parents=True, exist_ok=True)
    for split, docbin in bins.items():
        if not len(docbin):
            raise SystemExit(f"There are too few examples to fill {folder / split}.spacy.")
        docbin.to_disk(folder / f"{split}.spacy")
        print(f"{folder / split}.spacy: {len(docbin):,} examples")


def main(pairs: Path, names: Path, output: Path) -> None:
    """Convert a folder of PAIRS tables and a folder of bracketed NAMES."""
    nlp = spacy.blank("en")
    tables = sorted(pairs.glob("*.tsv"))
    write_splits((doc for path in tables for doc in read_pairs(path, nlp)), output / "attributes")
    write_splits(read_heads(names, nlp), output / "heads")


if __name__ == "__main__":
    typer.run(main)
