"""Readers for labelled adjective-noun pairs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..gold import GoldPair, get_gold_pairs, set_gold_pairs
from ..tables.columns import has_columns
from ..tables.files.docbin import read_docbin
from ..tables.files.header import HEADER_ROWS
from ..tables.files.reading import INPUT_FORMATS, TEXT, format_of, read_table
from ..tables.files.text import read_lines
from ..tables.table import Row
from .labels import check_labels

PAIR_COLUMNS = (("adjective",), ("noun",), ("attributes", "attribute", "label"))

_TRIPLE = re.compile(r"\s*[A-Z][A-Z_|-]+\s+\S+\s+\S+\s*")


class LabelledPair(NamedTuple):
    """An adjective, its noun, and the right labels: any one of them, NONE, or none given."""

    adjective: str
    noun: str
    labels: tuple[str, ...]


def read_pair_rows(path: Path) -> Iterator[LabelledPair]:
    """Read a table with `adjective`, `noun` and `attributes` columns, or HeiPLAS's triples.

    `A|B` means that either label is right. An empty cell is not annotated, unlike NONE.
    """
    return (pair for _, pair in _numbered_pairs(path))


def holds_pairs(path: Path) -> bool:
    """Whether a file is a table, or is made of triples such as `COLOR red shirt`."""
    if format_of(path) != TEXT:
        return format_of(path) in INPUT_FORMATS
    lines = [line for _, line in read_lines(path) if line.strip()]
    n_triples = sum(_TRIPLE.fullmatch(line) is not None for line in lines)
    has_brackets = any("[" in line for line in lines)
    return _has_header(path) or (not has_brackets and 0 < len(lines) <= 2 * n_triples)


def read_pairs(path: Path, nlp: Language) -> Iterator[Doc]:
    """Gold Docs from a .spacy file, or one for each row of a table that has no loose labels."""
    if format_of(path) == "spacy":
        return read_docbin(path, nlp)
    pairs = dict(_numbered_pairs(path))
    check_labels(path, {number: pair.labels for number, pair in pairs.items()})
    return (make_gold_doc(nlp, [pair]) for pair in pairs.values())


def _numbered_pairs(path: Path) -> Iterator[tuple[int, LabelledPair]]:
    for number, (adjective, noun, cell) in _rows(path):
        adjective, noun = adjective.strip(), noun.strip()
        if not (adjective and noun):
            missing = "noun" if adjective else "adjective"
            raise ValueError(f"{path}, line {number}: the {missing} is missing.")
        labels = tuple(filter(None, map(str.strip, cell.split("|"))))
        yield number, LabelledPair(adjective, noun, labels)


def _rows(path: Path) -> Iterator[Row]:
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Labelled pairs are read from one file.")
    if format_of(path) != TEXT:
        return read_table(path, PAIR_COLUMNS).texts()
    if _has_header(path):  # A spreadsheet's "Unicode text" is a table named .txt.
        return read_table(path, PAIR_COLUMNS, kind="tsv").texts()
    return _triples(path)


def _has_header(path: Path) -> bool:
    lines = islice(read_lines(path), HEADER_ROWS)
    return any(has_columns(re.split('[\t,;"]', line), PAIR_COLUMNS[:2]) for _, line in lines)


def _triples(path: Path) -> Iterator[Row]:
    for number, line in read_lines(path):
        if words := line.split():
            if len(words) != 3:
                raise ValueError(
                    f"{path}, line {number}: expected ATTRIBUTE adjective noun, not {line[:60]!r}."
                )
            yield number, (words[1], words[2], words[0])


def make_gold_doc(
    nlp: Language,
    pairs: Sequence[LabelledPair],
    inventory: Mapping[str, Sequence[str]] | None = None,
) -> Doc:
    """A Doc of these phrases one after another, annotated with their labels."""
    words: list[str] = []
    bounds = []
    for adjective, noun, _ in pairs:
        start = len(words)
        words += adjective.split()
        middle = len(words)
        words += noun.split()
        bounds.append((start, middle, len(words)))
    doc = Doc(nlp.vocab, words=words, spaces=[i + 1 < len(words) for i in range(len(words))])
    gold = [GoldPair(doc[a:b], doc[b:c], pair.labels) for (a, b, c), pair in zip(bounds, pairs)]
    set_gold_pairs(doc, gold, inventory=inventory)
    return doc


def make_example(gold: Doc) -> Example:
    """An example whose predicted Doc is given the gold pairs, unlabelled.

    The ranking is then scored apart from the pair finder.
    """
    words, spaces = [token.text for token in gold], [bool(token.whitespace_) for token in gold]
    doc = Doc(gold.vocab, words=words, spaces=spaces)
    pairs = get_gold_pairs(gold)
    if pairs is not None:
        set_gold_pairs(doc, [(doc[a.start : a.end], doc[n.start : n.end]) for a, n, _ in pairs])
    return Example(doc, gold)
