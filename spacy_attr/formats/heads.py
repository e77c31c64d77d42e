"""Readers for names with their heads marked, and for plain lists of names."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, groupby, pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import registry

from ..gold import set_gold_heads
from ..tables.files.docbin import read_docbin
from ..tables.files.text import read_lines
from .brackets import LabelledName, parse_brackets, to_brackets, trim
from .corpus import corpus_path

__all__ = ["make_example", "make_gold_doc", "read_heads", "read_names", "to_brackets"]

NO_HEAD = "[]"

# Shop queries lack a head more often than any other names, and one in seven of them does.
_HEADLESS_SHARE = 0.25
_FEW_HEADLESS = 2
_UNLABELLED_TAIL = 10

_WITHIN_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f]){2}")
_TAG = re.compile(r"O|([BI])(?:-(.+))?")


def read_heads(path: str | Path, nlp: Language, unmarked: str | None = None) -> Iterator[Doc]:
    """Gold Docs from a file, in the format that its extension names, or a folder of files.

    `unmarked` says what a name without brackets is, as in `read_bracketed`.
    """
    suffixes = [".txt", *_READERS]
    for file in _files(Path(path), suffixes):
        suffix = file.suffix.lower()
        if suffix not in suffixes:
            raise ValueError(f"{file}: labelled names are read from {', '.join(suffixes)} files.")
        if suffix == ".txt":
            yield from read_bracketed(file, read_lines(file), nlp, unmarked)
        else:
            yield from _READERS[suffix](file, nlp)


def read_bracketed(
    path: Path, lines: Iterable[tuple[int, str]], nlp: Language, unmarked: str | None = None
) -> Iterator[Doc]:
    """Gold Docs from a file's numbered names in brackets. One that ends with [] has no head.

    A name without brackets has no head if `unmarked` is "headless", and is not annotated if it is
    "skip". By default it has no head, but a file that looks partly labelled is refused.
    """
    if unmarked not in (None, "skip", "headless"):
        raise ValueError(f'`unmarked` is "skip" or "headless", not {unmarked!r}.')
    names: dict[int, LabelledName] = {}
    bare: set[int] = set()
    for number, line in lines:
        if line := line.strip():
            text = line.removesuffix(f" {NO_HEAD}").rstrip()
            with _at(path, number):
                names[number] = parse_brackets(text)
                if names[number].heads and text != line:
                    raise ValueError(f"{NO_HEAD} says that there is no head, but one is marked")
            if not names[number].heads and text == line:
                bare.add(number)
    if unmarked is None:
        _check_fully_labelled(path, list(names), bare)
    for number, name in names.items():
        skipped = unmarked == "skip" and number in bare
        yield nlp.make_doc(name.text) if skipped else make_gold_doc(nlp, name)


def read_names(path: str | Path) -> list[str]:
    """The lines of a file, or of a folder's .txt files, that are not blank."""
    lines = chain.from_iterable(map(_lines, _files(Path(path), [".txt"])))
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


@registry.readers("spacy_attr.HeadCorpus.v1")
def make_head_corpus(
    path: str | None, unmarked: str | None = None
) -> Callable[[Language], Iterable[Example]]:
    """A corpus reader for anything that `read_heads` takes."""
    return partial(_read_examples, path, unmarked)


def _read_examples(path: str | None, unmarked: str | None, nlp: Language) -> Iterator[Example]:
    return (make_example(nlp, gold) for gold in read_heads(corpus_path(path), nlp, unmarked))


def _check_fully_labelled(path: Path, numbers: list[int], bare: set[int]) -> None:
    """Lines that nobody has labelled yet would teach the tagger to find no heads."""
    many = len(bare) > max(_FEW_HEADLESS, _HEADLESS_SHARE * len(numbers))
    stopped = len(numbers) > _UNLABELLED_TAIL and bare.issuperset(numbers[-_UNLABELLED_TAIL:])
    if many or stopped:
        raise ValueError(
            f"{path} looks partly labelled: {len(bare):,} of its {len(numbers):,} names have no "
            f"brackets, the first on line {min(bare)}, and each would count as having no head. If "
            "they are not labelled yet, give --unmarked skip. If they have no head, give "
            f"--unmarked headless, or end each with {NO_HEAD}. In a config, set the reader's "
            "`unmarked`."
        )


def _read_jsonl(path: Path, nlp: Language) -> Iterator[Doc]:
    for number, line in _lines(path):
        if line:
            with _at(path, number):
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
            with _at(path, number):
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


def _files(path: Path, suffixes: Iterable[str]) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise ValueError(f"There is no file or folder at {path}.")
    files = sorted(file for file in path.glob("[!.]*") if file.suffix.lower() in suffixes)
    if not files:
        raise ValueError(f"{path} holds no {', '.join(suffixes)} file.")
    return files


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    return ((number, line.strip()) for number, line in read_lines(path))


@contextmanager
def _at(path: Path, number: int) -> Iterator[None]:
    """Name the file and line in an error about their content."""
    try:
        yield
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}, line {number}: {error}") from error
