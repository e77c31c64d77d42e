"""Convert the labelled data in assets/ to training files, a tenth of it for development."""

import csv
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

import spacy
import typer
from spacy.tokens import DocBin
from tqdm import tqdm

from spacy_attr.formats.heads import read_heads
from spacy_attr.formats.pairs import read_pair_rows
from spacy_attr.words.spelling import fold

from ..data.heldout import Item, without_heldout

_DEV_ONE_IN = 10


def split(items: Iterable[Item], text: Callable[[Item], str]) -> dict[str, list[Item]]:
    """Training and development items, without the evaluation items and user cases.

    An item's side depends on its text alone, so repeats never land on both.
    """
    splits: dict[str, list[Item]] = {"train": [], "dev": []}
    for item in without_heldout(items, text):
        splits["train" if zlib.crc32(fold(text(item)).encode()) % _DEV_ONE_IN else "dev"].append(
            item
        )
    if not all(splits.values()):
        raise SystemExit("There are too few examples to keep a tenth for development.")
    return splits


def convert_pairs(source: Path, folder: Path) -> None:
    """Merge a folder of tables into train.tsv and dev.tsv, which load far faster than DocBins."""
    pairs = (pair for path in sorted(source.glob("*.tsv")) for pair in read_pair_rows(path))
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in split(pairs, lambda pair: f"{pair.adjective} {pair.noun}").items():
        with (folder / f"{name}.tsv").open("w", encoding="utf8", newline="") as file:
            writer = csv.writer(file, delimiter="\t")
            writer.writerow(["adjective", "noun", "attributes"])
            for adjective, noun, labels in tqdm(rows, f"{name} pairs"):
                writer.writerow([adjective, noun, "|".join(labels)])


def convert_names(source: Path, folder: Path) -> None:
    """Convert a folder of labelled names to train.spacy and dev.spacy."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, docs in split(read_heads(source, spacy.blank("en")), lambda doc: doc.text).items():
        DocBin(["ORTH"], docs=tqdm(docs, f"{name} names")).to_disk(folder / f"{name}.spacy")


def main(pairs: Path, names: Path, output: Path) -> None:
    """Convert a folder of PAIRS tables and a folder of bracketed NAMES."""
    convert_pairs(pairs, output / "attributes")
    convert_names(names, output / "heads")


if __name__ == "__main__":
    typer.run(main)
