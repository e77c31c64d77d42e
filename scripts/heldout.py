"""The one filter that keeps evaluation items and user cases out of training.

The user cases always apply. The evaluation files apply where the public data is present.
"""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeVar

from spacy_attr.words.spelling import fold

from .paths import ROOT, data_folder

Item = TypeVar("Item")

USER_CASES = ROOT / "tests" / "user_cases.txt"
_NOT_A_LETTER = re.compile(r"[\W_]+")


def without_heldout(items: Iterable[Item], text: Callable[[Item], str] = str) -> list[Item]:
    """The items whose text (a name, a sentence, or "adjective noun") is not held out."""
    return [item for item in items if not is_heldout(text(item))]


def is_heldout(text: str) -> bool:
    """Whether a text is held out, ignoring case, accents, spacing and punctuation."""
    return _key(text) in _heldout_keys()


def _key(text: str) -> str:
    return _NOT_A_LETTER.sub("", fold(text))


@cache
def _heldout_keys() -> frozenset[str]:
    return frozenset(map(_key, _heldout_texts())) - {""}


def _heldout_texts() -> Iterator[str]:
    yield from USER_CASES.read_text(encoding="utf8").splitlines()
    for name in ("en-heads", "it-heads", "en-names", "it-names"):
        yield from _lines(f"evaluation-only/{name}.txt")
    for name in ("general-pairs", "polysemous-pairs", "user-inventories"):
        yield from (f"{row['adjective']} {row['noun']}" for row in _rows(name))
    for row in _rows("review-pairs"):
        yield from (row["sentence"], f"{row['opinion']} {row['aspect']}")
    yield from (line.partition(" ")[2] for line in _lines("heiplas/HeiPLAS-test.txt"))
    for fields in map(str.split, _lines("mitchell-lapata/mitchell-lapata-sim-ratings.txt")):
        if fields[1:2] == ["adjectivenouns"]:
            yield from (" ".join(fields[3:5]), " ".join(fields[5:7]))
    for line in _lines("ud-ewt/en_ewt-ud-test.conllu"):
        if line.startswith("# text = "):
            yield line.removeprefix("# text = ")
    for split in ("validation", "test"):
        if lines := _lines(f"queryner/{split}.json"):
            yield from (" ".join(row["tokens"]) for row in json.loads("".join(lines))["examples"])


def _lines(name: str) -> list[str]:
    path = data_folder() / name
    return path.read_text(encoding="utf8").splitlines() if path.exists() else []


def _rows(name: str) -> Iterable[dict[str, str]]:
    lines = _lines(f"evaluation-only/{name}.tsv")
    return csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
