"""Readers for all that teaches the selector: a shop's columns, marked lines, and pairs."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..gold import (
    NONE,
    PAIRS_KEY,
    get_gold_category,
    get_gold_pairs,
    get_known_attributes,
    set_gold_category,
)
from ..tables.columns import DEFAULT_COLUMNS
from ..tables.files.reading import INPUT_FORMATS, TEXT, format_of, read_table
from .labels import check_labels
from .lines import files_at, holds_marks, read_marked_lines
from .marks import make_marked_doc, mark_values
from .pairs import read_pairs

_SUFFIXES = [f".{name}" for name in (*INPUT_FORMATS, "spacy")]
_SHOWN = 3


class Columns(NamedTuple):
    """Where a shop's table has its titles, the values of each attribute, and the category."""

    text: str | None = None
    values: Sequence[str] = ()
    category: str | None = None

    def check(self) -> None:
        """Refuse columns that cannot be meant."""
        if not self.values and (self.text or self.category):
            raise ValueError(
                "Name the columns that hold the attributes' values too: --value-column for each, "
                "or `value_columns` in a config."
            )


def read_values(
    path: Path, nlp: Language, unmarked: str | None = None, columns: Columns | None = None
) -> Iterator[Doc]:
    """Gold Docs from a file or a folder of files. Given value columns, a table is a shop's."""
    for file in files_at(path, _SUFFIXES):
        if holds_marks(file):
            yield from _read_marks(file, nlp, unmarked)
        elif columns and columns.values and format_of(file) not in (TEXT, "spacy"):
            yield from _read_columns(file, nlp, columns)
        else:
            yield from read_pairs(file, nlp)


def gold_labels(doc: Doc) -> list[str]:
    """The attribute labels that a Doc has."""
    return [label for pair in get_gold_pairs(doc) or () for label in pair.labels]


def settle_categories(
    docs: Sequence[Doc], learnt: Mapping[str, Sequence[str]] | None = None
) -> None:
    """Give each category the attributes that it has values for, beside any `learnt` before.

    A category without any has every attribute.
    """
    found: dict[str, dict[str, str]] = defaultdict(dict)
    members = [(doc, category) for doc in docs if (category := get_gold_category(doc))]
    for doc, (name, attributes) in members:
        for label in (*(learnt or {}).get(name, ()), *attributes, *gold_labels(doc)):
            found[name].setdefault(label.casefold(), label)
    for doc, (name, _) in members:
        attrs = doc.spans[PAIRS_KEY].attrs
        if own := found[name]:
            set_gold_category(doc, name, sorted(own.values()))
            if (known := get_known_attributes(doc)) is not None:
                attrs["known"] = [label for label in known if label.casefold() in own]
        else:
            del attrs["category"]


def _read_marks(path: Path, nlp: Language, unmarked: str | None) -> Iterator[Doc]:
    lines = read_marked_lines(path, unmarked)
    labels = {
        number: [label for mark in marked.marks for label in mark.labels]
        for number, (_, marked) in lines.items()
        if marked
    }
    check_labels(path, labels)
    for text, marked in lines.values():
        yield make_marked_doc(nlp, marked) if marked else nlp.make_doc(text)


def _read_columns(path: Path, nlp: Language, columns: Columns) -> Iterator[Doc]:
    """An empty cell is unknown, NONE is absent, and `|` separates values."""
    others = [*columns.values, *filter(None, [columns.category])]
    wanted = [[columns.text] if columns.text else DEFAULT_COLUMNS, *([name] for name in others)]
    table = read_table(path, wanted)
    if len(set(table.found)) < len(table.found):
        raise ValueError(f"A column of {path} is named twice. Give each column one role.")
    names = [table.names[i].strip() for i in table.found[1 : 1 + len(columns.values)]]
    n_values, skipped = 0, []
    for number, (text, *cells) in table.texts():
        filled = ((name, _split(cell)) for name, cell in zip(names, cells))
        values = {name: [v for v in cell if v.upper() != NONE] for name, cell in filled if cell}
        marked, lacking = mark_values(text, values)
        n_values += sum(map(len, values.values()))
        skipped += [(number, value) for value in lacking]
        if text.strip() and (marked.marks or marked.known):
            doc = make_marked_doc(nlp, marked)
            if columns.category and cells[-1].strip():
                set_gold_category(doc, cells[-1].strip(), [])
            yield doc
        else:
            yield nlp.make_doc(text)
    if skipped:
        first = ", ".join(f"{value[:40]!r} in row {number}" for number, value in skipped[:_SHOWN])
        warnings.warn(
            f"Skipped values in {path} that their title lacks: {len(skipped):,} of {n_values:,}, "
            f"such as {first}.",
            stacklevel=1,
        )


def _split(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, cell.split("|"))))
