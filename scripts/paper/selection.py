"""One run of Hartung et al.'s model: train it on some triples, and score it."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from scipy.stats import spearmanr
from spacy.language import Language
from spacy.training import Example

from spacy_attr.attributes.inventory import spoken
from spacy_attr.attributes.named import NAMED_INVENTORIES
from spacy_attr.attributes.phrases import Phrase
from spacy_attr.attributes.pipe import AttributeSelector
from spacy_attr.formats.pairs import LabelledPair, make_example, make_gold_doc
from spacy_attr.words.table import WordTable

from .training import train

CUTOFFS = (1, 2, 3, 4, 5, 6)

Ratings = dict[tuple[Phrase, Phrase], list[int]]


class Task(NamedTuple):
    """Attributes to rank, and the triples that have one of them."""

    labels: list[str]
    triples: list[LabelledPair]


def make_task(inventory: str, triples: Sequence[LabelledPair], words: WordTable) -> Task:
    """A named inventory and its triples, less whatever lacks a vector, as in the paper."""
    labels = [label for label in NAMED_INVENTORIES[inventory] if spoken(label) in words]
    return Task(
        labels,
        [t for t in triples if t.labels[0] in labels and t.adjective in words and t.noun in words],
    )


def read_ratings(path: Path) -> Ratings:
    """Mitchell and Lapata's ratings of each pair of adjective-noun phrases."""
    ratings: Ratings = {}
    for fields in map(str.split, path.read_text(encoding="utf8").splitlines()):
        if fields[1:2] == ["adjectivenouns"]:
            one, other = sorted([(fields[3], fields[4]), (fields[5], fields[6])])
            ratings.setdefault((one, other), []).append(int(fields[7]))
    return ratings


def above(ratings: Ratings, cutoff: int) -> list[tuple[Phrase, Phrase]]:
    """The phrase pair of each single rating that exceeds the cutoff."""
    return [pair for pair, values in ratings.items() for value in values if value > cutoff]


def run_selector(
    config: str, training: Task, tests: Mapping[str, Task], ratings: Ratings
) -> dict[str, Any]:
    """P@1 and P@5 on each test, and with ratings also ρ and ASTA-5 over the training labels."""
    nlp = train(config, partial(_examples, training.triples), labels=training.labels)
    selector = nlp.get_pipe("attribute_selector")
    assert isinstance(selector, AttributeSelector)
    scores = _score_similarity(selector, ratings) if ratings else {}
    for name, test in tests.items():
        selector.set_inventory(test.labels)
        found = nlp.evaluate(_examples(test.triples, nlp))
        scores[name] = {"p_at_1": found["attr_p_at_1"], "p_at_5": found["attr_p_at_5"]}
    return scores


def _score_similarity(selector: AttributeSelector, ratings: Ratings) -> dict[str, Any]:
    found = {pair: selector.similarity(*pair) for pair in ratings}
    points = [(found[pair].score, value) for pair, values in ratings.items() for value in values]
    return {
        "rho": float(spearmanr(*zip(*points)).statistic),
        "asta_5": {
            str(cutoff): mean(_overlap(selector, pair) for pair in pairs)
            for cutoff in CUTOFFS
            if (pairs := above(ratings, cutoff))
        },
    }


def _overlap(selector: AttributeSelector, phrases: Sequence[Phrase]) -> float:
    """The share of their top attributes that two phrases have in common, however unlikely."""
    rankings = ({label for label, _ in result.ranking} for result in selector.select(phrases))
    return len(set.intersection(*rankings)) / selector.top_k


def _examples(triples: Sequence[LabelledPair], nlp: Language) -> list[Example]:
    return [make_example(make_gold_doc(nlp, [triple])) for triple in triples]
