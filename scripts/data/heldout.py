"""The one filter that keeps evaluation items, user cases and their near copies out of training.

The user cases always apply. Each evaluation file applies where it is present.
"""

import csv
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import TypeVar

from spacy_attr.formats.marks import parse_marks
from spacy_attr.words.spelling import fold

from ..paths import ROOT, data_folder

Item = TypeVar("Item")

USER_CASES = ROOT / "tests" / "user_cases.txt"
# A near copy has this share of its words in common with a user case, or with an evaluation item.
NEAR_A_CASE, NEAR_AN_ITEM = 0.6, 0.8

_NOT_A_LETTER = re.compile(r"[\W_]+")
_WORDS, _WORDS_AND_NUMBERS = re.compile("[a-z]+"), re.compile("[a-z]+|[0-9]+")
_ARTICLES = frozenset({"a", "an", "the"})
_COLUMNS = {
    "long-heads": ["{title}"],
    "shop-columns": ["{title}"],
    "categories": ["{title}"],
    "ingredient-lines": ["{line}"],
    "review-pairs": ["{sentence}", "{opinion} {aspect}"],
    "hotel-aspects": ["{sentence}", "{opinion} {target}"],
    "it-pairs": ["{adjective} {noun}"],
    "general-pairs": ["{adjective} {noun}"],
    "polysemous-pairs": ["{adjective} {noun}"],
    "user-inventories": ["{adjective} {noun}"],
}


def without_heldout(items: Iterable[Item], text: Callable[[Item], str] = str) -> list[Item]:
    """The items whose text (a name, a sentence, or "adjective noun") is not held out."""
    return [item for item in items if not is_heldout(text(item))]


@lru_cache(1 << 18)
def is_heldout(text: str) -> bool:
    """Whether a text is held out or nearly so, whatever its case, punctuation and plurals."""
    _, cases, items = _filters()
    return _key(text) in _filters()[0] or cases.holds(text) or items.holds(text)


class _NearCopies:
    """Finds whether a text shares a large part of its words with any of many others."""

    def __init__(self, texts: Iterable[str], pattern: re.Pattern, share: float) -> None:
        self._pattern, self._share = pattern, share
        sets = set(map(self._stems, texts)) - {frozenset()}
        self._counts = Counter(word for words in sets for word in words)
        self._index = defaultdict(list)
        for words in sets:
            for word in self._rarest(words):
                self._index[word].append(words)

    def holds(self, text: str) -> bool:
        words = self._stems(text)
        return any(
            len(words & other) >= self._share * len(words | other)
            for word in self._rarest(words)
            for other in self._index.get(word, ())
        )

    def _stems(self, text: str) -> frozenset[str]:
        words = self._pattern.findall(fold(text))
        return frozenset(word.removesuffix("s") for word in words if word not in _ARTICLES)

    def _rarest(self, words: frozenset[str]) -> list[str]:
        """Two sets that overlap enough must share one of their rarest words."""
        ranked = sorted(words, key=lambda word: (self._counts[word], word))
        return ranked[: len(words) - math.ceil(self._share * len(words) - 1e-9) + 1]


def _key(text: str) -> str:
    return _NOT_A_LETTER.sub("", fold(text))


@cache
def _filters() -> tuple[frozenset[str], _NearCopies, _NearCopies]:
    cases, items = USER_CASES.read_text(encoding="utf8").splitlines(), list(_evaluation_texts())
    return (
        frozenset(map(_key, cases + items)) - {""},
        _NearCopies(cases, _WORDS, NEAR_A_CASE),
        _NearCopies(items, _WORDS_AND_NUMBERS, NEAR_AN_ITEM),
    )


def _evaluation_texts() -> Iterator[str]:
    for name in ("en-heads", "it-heads", "en-names", "it-names", "long-titles"):
        yield from _lines(f"evaluation-only/{name}.txt")
    yield from (parse_marks(line).text for line in _lines("evaluation-only/it-values.txt"))
    for name, templates in _COLUMNS.items():
        lines = _lines(f"evaluation-only/{name}.tsv")
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield from (template.format_map(row) for template in templates)
    for path in ("oa-mine/test.jsonl", "evaluation-only/*.jsonl"):
        yield from (row.get("input") or row["input_title"] for row in map(json.loads, _lines(path)))
    yield from (line.partition(" ")[2] for line in _lines("heiplas/HeiPLAS-test.txt"))
    for fields in map(str.split, _lines("mitchell-lapata/mitchell-lapata-sim-ratings.txt")):
        if fields[1:2] == ["adjectivenouns"]:
            yield from (" ".join(fields[3:5]), " ".join(fields[5:7]))
    for path in ("ud-ewt/en_ewt-ud-test.conllu", "ud-italian/it_pud-ud-test.conllu"):
        yield from (line[9:] for line in _lines(path) if line.startswith("# text = "))
    yield from (line.partition("####")[0] for line in _lines("dmaste/*-dev.txt"))
    for split in ("validation", "test"):
        if lines := _lines(f"queryner/{split}.json"):
            yield from (" ".join(row["tokens"]) for row in json.loads("".join(lines))["examples"])


def _lines(pattern: str) -> list[str]:
    texts = (path.read_text(encoding="utf8") for path in sorted(data_folder().glob(pattern)))
    return [line for text in texts for line in text.split("\n") if line]
