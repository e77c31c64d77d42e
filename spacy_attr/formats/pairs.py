"""Readers for labelled adjective-noun pairs."""

import csv
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import registry

from ..gold import GoldPair, get_gold_pairs, set_gold_pairs


class LabelledPair(NamedTuple):
    """An adjective, its noun, and the right labels: any one of them, NONE, or none given."""

    adjective: str
    noun: str
    labels: tuple[str, ...]


def read_pair_rows(path: Path) -> Iterator[LabelledPair]:
    """Read a table with `adjective`, `noun` and `attributes` columns, or HeiPLAS's triples."""
    with path.open(encoding="utf8", newline="") as file:
        if path.suffix == ".txt":
            for label, adjective, noun in map(str.split, file):
                yield LabelledPair(adjective, noun, (label,))
        else:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                labels = tuple(filter(None, row["attributes"].split("|")))
                yield LabelledPair(row["adjective"], row["noun"], labels)


def read_pairs(path: Path, nlp: Language) -> Iterator[Doc]:
    """Gold Docs from a .spacy file, or one for each row of a table."""
    if path.suffix == ".spacy":
        return DocBin().from_disk(path).get_docs(nlp.vocab)
    return (make_gold_doc(nlp, [pair]) for pair in read_pair_rows(path))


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


@registry.readers("spacy_attr.PairCorpus.v1")
def make_pair_corpus(path: str | None) -> Callable[[Language], Iterable[Example]]:
    """A corpus reader for any file that `read_pairs` takes."""
    return partial(_read_examples, path)


def _read_examples(path: str | None, nlp: Language) -> Iterable[Example]:
    if path is None:
        raise ValueError("No corpus was given. Set --paths.train and --paths.dev.")
    return map(make_example, read_pairs(Path(path), nlp))
