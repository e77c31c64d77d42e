"""Distinct inputs to time, none of which the models were trained on."""

import random
from functools import cache

from spacy_attr.attributes.named import NAMED_INVENTORIES
from spacy_attr.attributes.phrases import Phrase
from spacy_attr.words.sources import bundled_words

from ..paths import data_file, read_rows


@cache
def names(lang: str) -> list[str]:
    """Real product or food names, shuffled so that any slice is a fair sample."""
    return _distinct(_lines(f"evaluation-only/{lang}-names.txt"))


@cache
def long_titles() -> list[str]:
    """Real marketplace titles, shuffled likewise."""
    return _distinct(_lines("evaluation-only/long-titles.txt"))


@cache
def prose() -> list[str]:
    """The EWT and review sentences."""
    lines = _lines("ud-ewt/en_ewt-ud-dev.conllu") + _lines("ud-ewt/en_ewt-ud-test.conllu")
    sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    return _distinct(sentences + [row["sentence"] for row in _rows("review-pairs")])


@cache
def real_pairs() -> list[Phrase]:
    """The pairs of the evaluation files. Nearly every one brings a new word."""
    tables = ("general-pairs", "polysemous-pairs", "user-inventories")
    pairs = [(row["adjective"], row["noun"]) for table in tables for row in _rows(table)]
    for line in _lines("heiplas/HeiPLAS-test.txt"):
        _, adjective, noun = line.split()
        pairs.append((adjective, noun))
    return _distinct(pairs)


@cache
def crossed_pairs() -> list[Phrase]:
    """100,000 distinct pairs of the real pairs' adjectives and nouns."""
    rng, (adjectives, nouns) = random.Random(0), zip(*real_pairs())
    return _distinct([(rng.choice(adjectives), rng.choice(nouns)) for _ in range(150_000)])[
        :100_000
    ]


def many_attributes() -> list[str]:
    """An inventory of 5,000 names."""
    words = bundled_words("en").words[3000:]
    return [word.upper() for word in words if word.isalpha()][:5000]


def with_many_brands() -> dict[str, list[str]]:
    """`retail`, with 50,000 brands: the first words of real names, and words of the table."""
    firsts = (" ".join(name.split()[:n]) for name in names("en") for n in (1, 2))
    brands = _distinct([*firsts, *bundled_words("en").words[20_000:40_000]])[:50_000]
    return {label: brands if label == "BRAND" else [] for label in NAMED_INVENTORIES["retail"]}


def reviews(count: int) -> list[str]:
    """Distinct reviews, each of three real review sentences."""
    rng, sentences = random.Random(0), _distinct([row["sentence"] for row in _rows("review-pairs")])
    return [" ".join(rng.sample(sentences, 3)) for _ in range(count)]


def _distinct(items: list) -> list:
    distinct = list(dict.fromkeys(items))
    random.Random(0).shuffle(distinct)
    return distinct


def _lines(name: str) -> list[str]:
    return data_file(name).read_text(encoding="utf8").splitlines()


def _rows(name: str) -> list[dict[str, str]]:
    return read_rows(data_file(f"evaluation-only/{name}.tsv"))
