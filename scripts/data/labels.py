"""Our labels of public text. They are stored by the text's hash and offsets, without the text."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import srsly

from spacy_attr.formats.marks import Mark, MarkedText, title_mark

from ..paths import ASSETS
from .heldout import is_heldout

LABELS, WRITTEN = ASSETS / "labels", ASSETS / "written"


class Labelled(NamedTuple):
    """A marked text, and the kind of product that it is about."""

    marked: MarkedText
    category: str


def text_hash(text: str) -> str:
    """What a text is known by."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def read_labels(name: str, texts: Iterable[str]) -> Iterator[Labelled]:
    """The labels in one file of assets/labels, for those of the texts that are not held out."""
    by_hash = {text_hash(text): text for text in texts}
    rows: Any = srsly.read_jsonl(LABELS / f"{name}.jsonl")
    return _read_rows(
        {**row, "text": by_hash[row["hash"]]} for row in rows if row["hash"] in by_hash
    )


def read_written(name: str) -> Iterator[Labelled]:
    """One file of assets/written, whose text is our own and so is stored with its labels."""
    return read_with_text(WRITTEN / f"{name}.jsonl")


def read_with_text(path: Path) -> Iterator[Labelled]:
    """Any file that holds the text."""
    rows: Any = srsly.read_jsonl(path)
    return _read_rows(rows)


def write_labels(path: Path, items: Iterable[Labelled], *, with_text: bool = False) -> None:
    """The inverse of `read_labels`, or of `read_with_text`."""
    rows = [
        {
            **({"text": text} if with_text else {"hash": text_hash(text)}),
            "category": category,
            "heads": heads,
            "marks": list(map(_write_mark, marks)),
        }
        for (text, marks, heads, _), category in items
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_jsonl(path, sorted(rows, key=lambda row: str(row.get("hash", ""))))


def _read_rows(rows: Iterable[dict[str, Any]]) -> Iterator[Labelled]:
    for row in rows:
        if not is_heldout(row["text"]):
            marks, heads = map(_read_mark, row["marks"]), map(tuple, row["heads"])
            yield Labelled(MarkedText(row["text"], tuple(marks), tuple(heads)), row["category"])


def _write_mark(mark: Mark) -> list[Any]:
    """Offsets, labels and name; then any noun, and the details that differ from a title's."""
    usual = title_mark(*mark[:5]).details
    details = {key: value for key, value in mark.details.items() if usual.get(key, "") != value}
    fields = [mark.start, mark.end, "/".join(mark.labels), mark.name, mark.noun, details]
    return fields[: 6 if details else 5 if mark.noun else 4 if mark.name else 3]


def _read_mark(fields: list[Any]) -> Mark:
    start, end, labels, name, noun, details = fields + [None] * (6 - len(fields))
    mark = title_mark(
        start, end, tuple(filter(None, labels.split("/"))), name, noun and tuple(noun)
    )
    return mark._replace(details={**mark.details, **details}) if details else mark
