"""Readers for names with their heads marked, and for plain lists of names."""

import json
import re
from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..gold import set_gold_heads
from ..tables.files.docbin import read_docbin
from ..tables.files.text import read_lines
from .brackets import LabelledName, to_brackets, trim
from .lines import (
    BRACKETS_COLUMN,
    MARKS_COLUMN,
    at_line,
    files_at,
    marked_column,
    read_marked_lines,
)

__all__ = ["make_example", "make_gold_doc", "read_heads", "read_names", "to_brackets"]

_WITHIN_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f]){2}")
_TAG = re.compile(r"O|([BI])(?:-(.+))?")


def read_heads(path: str | Path, nlp: Language, unmarked: str | None = None) -> Iterator[Doc]:
    """Gold Docs from a file, in the format that its extension names, or a folder of files.

    `unmarked` says what a name without brackets is, as in `read_marked_lines`.
    """
    suffixes = [".txt", *_READERS]
    for file in files_at(Path(path), suffixes):
        suffix = file.suffix.lower()
        if suffix == ".txt" or marked_column(file):
            for text, marked in read_marked_lines(file, unmarked).values():
                yield (
                    make_gold_doc(nlp, LabelledName(text, marked.heads))
                    if marked
                    else nlp.make_doc(text)
                )
        elif suffix in _READERS:
            yield from _READERS[suffix](file, nlp)
        else:
            raise ValueError(
                f"{file}: labelled names are read from {', '.join(suffixes)} files, and from "
                f"tables with a column named {BRACKETS_COLUMN} or {MARKS_COLUMN}."
            )


def read_names(path: str | Path) -> list[str]:
    """The lines of a file, or of a folder's .txt files, that are not blank."""
    lines = chain.from_iterable(map(_lines, files_at(Path(path), [".txt"])))
    return [line for _, line in lines if line]


def make_gold_doc(nlp: Language, name: LabelledName) -> Doc:
    """The annotated Doc. A token that a head begins or ends within is split there."""
    doc = nlp.make_doc(name.text)
    if any(doc.char_span(*head) is None for head in name.heads):
        cuts = sorted(set(chain(*name.heads)))
        words, spaces = [], []
        for token in doc:
            start, end = token.idx, token.idx + len(token)
            edges = [start, *(cut for cut in cuts if start < cut < end), end]
            words += [name.text[left:right] for left, right in pairwise(edges)]
            spaces += [edge == end and bool(token.whitespace_) for edge in edges[1:]]
        doc = Doc(nlp.vocab, words=words, spaces=spaces)
    set_gold_heads(doc, filter(None, (doc.char_span(*head) for head in name.heads)))
    return doc


def make_example(nlp: Language, gold: Doc) -> Example:
    """An example whose predicted Doc is tokenized as it would be in use."""
    return Example(nlp.make_doc(gold.text), gold)


def _read_jsonl(path: Path, nlp: Language) -> Iterator[Doc]:
    for number, line in _lines(path):
        if line:
            with at_line(path, number):
                doc = _record_doc(json.loads(line), nlp)
            yield doc


def _record_doc(record: object, nlp: Language) -> Doc:
    if not isinstance(record, dict) or not isinstance(text := record.get("text"), str):
        raise ValueError('expected an object with a "text" string')
    heads = record.get("heads")
    if heads is None:
        return nlp.make_doc(text)
    if not isinstance(heads, list) or not all(
        isinstance(head, list) and list(map(type, head)) == [int, int] for head in heads
    ):
        raise ValueError('"heads" must be a list of [start, end] character offsets')
    edges = [0, *chain(*sorted(heads)), len(text)]
    if edges != sorted(edges):
        raise ValueError(f"the heads {heads} overlap or lie outside the text")
    for edge in edges:
        if edge and _WITHIN_WORD.match(text, edge - 1):
            raise ValueError(
                f"offset {edge} falls inside a word. Count characters of this very text"
            )
    return make_gold_doc(nlp, LabelledName(text, tuple(trim(text, *h) for h in sorted(heads))))


def _read_conll(path: Path, nlp: Language) -> Iterator[Doc]:
    labels: set[str] = set()
    rows = (row for row in _lines(path) if not row[1].startswith("-DOCSTART-"))
    for filled, block in groupby(rows, key=lambda row: bool(row[1])):
        if not filled:
            continue
        words: list[str] = []
        heads: list[tuple[int, int]] = []
        for number, line in block:
            with at_line(path, number):
                word, *others = line.split()
                tag = _TAG.fullmatch(others[-1]) if others else None
                if tag is None:
                    raise ValueError(f"expected a token and then O, B or I, but found {line!r}")
                labels.update(filter(None, [tag[2]]))
                if len(labels) > 1:
                    raise ValueError(f"only heads may be tagged, but found {sorted(labels)}")
                if tag[1] == "I" and not (heads and heads[-1][1] == len(words)):
                    raise ValueError("an I tag must follow a B or an I")
            if tag[1]:
                heads.append((heads.pop()[0] if tag[1] == "I" else len(words), len(words) + 1))
            words.append(word)
        doc = Doc(nlp.vocab, words=words, spaces=[True] * (len(words) - 1) + [False])
        set_gold_heads(doc, [Span(doc, *head) for head in heads])
        yield doc


_READERS = {
    ".jsonl": _read_jsonl,
    **dict.fromkeys((".conll", ".bio", ".iob"), _read_conll),
    ".spacy": read_docbin,
}


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    return ((number, line.strip()) for number, line in read_lines(path))
