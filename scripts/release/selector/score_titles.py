"""Score the selector on whole titles: in other shops' schemas, and against shops' own columns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.training import Example

from spacy_attr.extensions import get_attributes, get_head_noun

from ...data.schemas import Offer, read_offers
from ...paths import data_file, read_rows

SELECTOR = "attribute_selector"
# WDC-PAVE's attribute for which the head stands.
HEAD_ATTRIBUTE = "Product Type"
# The least number of words in a long title.
LONG_TITLE = 14
COLUMNS = ("COLOR", "AUDIENCE", "SIZE", "BRAND")

Inventories = dict[str, dict[str, list[str]]]


def dev_offers(name: str) -> tuple[list[Offer], list[Offer]]:
    """AE-110k's or WDC-PAVE's small file, and the titles of its large file that the small lacks."""
    small, large = (
        read_offers(f"evaluation-only/{name}-{size}.jsonl") for size in ("small", "large")
    )
    seen = {offer.title for offer in small}
    return small, [offer for offer in large if offer.title not in seen]


def inventories(training: Iterable[Offer], scored: Iterable[Offer], n_examples: int) -> Inventories:
    """Each category's attribute names, with the commonest values of the training titles."""
    counts: dict[str, dict[str, Counter]] = defaultdict(lambda: defaultdict(Counter))
    for offer in scored:
        for attribute in offer.values:
            counts[offer.category][attribute].update([])
    for offer in training:
        for attribute, values in offer.values.items():
            counts[offer.category][attribute].update(values)
    return {
        category: {
            name: [value for value, _ in values.most_common(n_examples)]
            for name, values in names.items()
        }
        for category, names in counts.items()
    }


def predict_values(
    nlp: Language, offers: Sequence[Offer], schemas: Inventories
) -> list[dict[str, str]]:
    """For each title, the best value of each attribute of its category."""
    selector: Any = nlp.get_pipe(SELECTOR)
    found: list[dict[str, str]] = [{} for _ in offers]
    for category, inventory in schemas.items():
        selector.set_inventory(inventory)
        rows = [i for i, offer in enumerate(offers) if offer.category == category]
        for i, doc in zip(rows, nlp.pipe(offers[i].title for i in rows)):
            for pair in sorted(
                get_attributes(doc), key=lambda pair: (pair.score, -pair.adjective.start)
            ):
                found[i][pair.label] = pair.adjective.text
            if HEAD_ATTRIBUTE in inventory and (head := get_head_noun(doc)):
                found[i][HEAD_ATTRIBUTE] = head.text
    return found


def score_values(offers: Sequence[Offer], found: Sequence[dict[str, str]]) -> dict[str, float]:
    """F1 over the attributes that each title's gold lists, and the strict F1 over all."""
    score, unlisted = PRFScore(), 0
    for offer, values in zip(offers, found):
        unlisted += len(values.keys() - offer.values.keys())
        for attribute, gold in offer.values.items():
            right = values.get(attribute) in gold
            score.tp += right
            score.fp += attribute in values and not right
            score.fn += bool(gold) and not right
    strict = PRFScore(tp=score.tp, fp=score.fp + unlisted, fn=score.fn)
    return {**score.to_dict(), "strict_f": strict.fscore}


def score_schema(
    nlp: Language, training: Sequence[Offer], scored: Sequence[Offer], n_examples: int
) -> dict[str, float]:
    """The scores with bare names, or with some examples of each."""
    return score_values(
        scored, predict_values(nlp, scored, inventories(training, scored, n_examples))
    )


def score_columns(nlp: Language) -> dict[str, float]:
    """Of the titles that hold a column's value, the share where one of the product's own has it."""
    selector: Any = nlp.get_pipe(SELECTOR)
    selector.set_inventory("retail")
    rows, hits = read_rows(data_file("evaluation-only/shop-columns.tsv")), defaultdict(list)
    for row, doc in zip(rows, nlp.pipe(row["title"] for row in rows)):
        own = [pair for pair in get_attributes(doc) if not pair.part]
        for label in filter(row.get, COLUMNS):
            gold = row[label].lower()
            values = (pair.adjective.text.lower() for pair in own if pair.label == label)
            limit = max(4, len(gold.split()))
            hits[label].append(
                any(gold in value and len(value.split()) <= limit for value in values)
            )
    return {label: sum(found) / len(found) for label, found in hits.items()}


def score_calibration(nlp: Language, examples: Sequence[Example]) -> dict[str, Any]:
    """On held-out titles in `retail`: scores against precision, on short titles and on long."""
    selector: Any = nlp.get_pipe(SELECTOR)
    selector.set_inventory("retail")
    found = {}
    for name, is_long in (("short", False), ("long", True)):
        chosen = [e for e in examples if (len(e.text.split()) >= LONG_TITLE) == is_long]
        scores, right = np.array(list(selector.judge(chosen))).T
        gaps = np.bincount(np.minimum(scores * 10, 9).astype(int), right - scores)
        found[name] = {
            "titles": len(chosen),
            "score": scores.mean(),
            "precision": right.mean(),
            "error": np.abs(gaps).sum() / len(scores),
        }
    scores, right = np.array(list(selector.judge(examples))).T
    found["thresholds"] = {
        str(limit): {
            "precision": right[scores >= limit].mean(),
            "coverage": (scores >= limit).mean(),
        }
        for limit in (0.0, 0.5, 0.7, 0.9)
    }
    return found
