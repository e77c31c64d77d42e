"""Convert the labelled data in assets/ to training files, a tenth of it for development."""

import csv
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from tqdm import tqdm

from spacy_attr.attributes.named import NAMED_INVENTORIES
from spacy_attr.formats.heads import read_heads
from spacy_attr.formats.marks import MarkedText, make_marked_doc
from spacy_attr.formats.pairs import read_pair_rows
from spacy_attr.gold import NONE
from spacy_attr.words.spelling import fold

from ..data.heldout import Item, without_heldout
from ..data.labels import read_with_text

_DEV_ONE_IN = 10
# The inventory that each file of marked texts is labelled from.
_INVENTORIES = {"en-titles": "retail", "en-reviews": "general"}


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
    """Merge a folder of tables into one pairs.tsv a side, which loads far faster than a DocBin."""
    pairs = (pair for path in sorted(source.glob("*.tsv")) for pair in read_pair_rows(path))
    for name, rows in split(pairs, lambda pair: f"{pair.adjective} {pair.noun}").items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        with (folder / name / "pairs.tsv").open("w", encoding="utf8", newline="") as file:
            writer = csv.writer(file, delimiter="\t")
            writer.writerow(["adjective", "noun", "attributes"])
            for adjective, noun, labels in tqdm(rows, f"{name} pairs"):
                writer.writerow([adjective, noun, "|".join(labels)])


def convert_texts(source: Path, folder: Path) -> None:
    """Convert the marked titles and reviews to one texts.spacy a side."""
    nlp = spacy.blank("en")
    docs = (
        _gold_doc(nlp, item.marked, NAMED_INVENTORIES[name])
        for file, name in _INVENTORIES.items()
        for item in read_with_text(source / f"{file}.jsonl")
    )
    for name, members in split(docs, lambda doc: doc.text).items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        DocBin(["ORTH"], docs=members).to_disk(folder / name / "texts.spacy")


def convert_names(source: Path, folder: Path) -> None:
    """Convert a folder of labelled names to train.spacy and dev.spacy."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, docs in split(read_heads(source, spacy.blank("en")), lambda doc: doc.text).items():
        DocBin(["ORTH"], docs=tqdm(docs, f"{name} names")).to_disk(folder / f"{name}.spacy")


def _gold_doc(nlp: Language, marked: MarkedText, names: Sequence[str]) -> Doc:
    """A label outside the inventory, such as that of a product's type, becomes NONE."""
    marks = tuple(
        mark._replace(labels=tuple(x for x in mark.labels if x in names) or (NONE,))
        if mark.labels
        else mark
        for mark in marked.marks
    )
    return make_marked_doc(nlp, marked._replace(marks=marks), {name: [] for name in names})


def main(pairs: Path, texts: Path, names: Path, output: Path) -> None:
    """Convert folders of PAIRS tables, marked TEXTS and bracketed NAMES."""
    convert_pairs(pairs, output / "attributes")
    convert_texts(texts, output / "attributes")
    convert_names(names, output / "heads")


if __name__ == "__main__":
    typer.run(main)
