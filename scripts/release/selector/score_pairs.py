"""Score the selector on ready-made pairs."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mean
from typing import Any

import numpy as np
from scipy.stats import spearmanr

from spacy_attr.attributes.inventory import InventorySetting, spoken
from spacy_attr.attributes.pipe import AttributeSelector
from spacy_attr.formats.pairs import LabelledPair, read_pair_rows
from spacy_attr.gold import NONE

from ...data.pairs import Family, domain_families, phrase
from ...paper.selection import read_ratings
from ...paths import ASSETS, data_file, read_rows
from ...teachers import MPNET, encode
from .english import DEV_INVENTORIES, training_families

Pairs = Sequence[LabelledPair]

SMALL_INVENTORIES = (["COLOR", "SIZE"], ["PRICE", "QUALITY", "SPEED", "TASTE", "AGE"])


def rank_scores(selector: AttributeSelector, inventory: InventorySetting, pairs: Pairs) -> dict:
    """Accuracy with abstentions, and P@1 and P@5 over the pairs that have an attribute."""
    selector.set_inventory(inventory)
    results = list(zip(selector.select(pair[:2] for pair in pairs), pairs))
    ranked = [
        [label in pair.labels for label, _ in result.ranking]
        for result, pair in results
        if pair.labels != (NONE,)
    ]
    return {
        "n": len(pairs),
        "accuracy": mean((result.label or NONE) in pair.labels for result, pair in results),
        "p_at_1": mean(hits[0] for hits in ranked),
        "p_at_5": mean(any(hits) for hits in ranked),
    }


def with_unseen(
    selector: AttributeSelector, inventory: str, pairs: Pairs, trained: Pairs
) -> dict[str, Any]:
    """The scores on all pairs, and on those whose adjective is in no trained pair."""
    seen = {pair.adjective for pair in trained}
    unseen = [pair for pair in pairs if pair.adjective not in seen]
    return {
        "all": rank_scores(selector, inventory, pairs),
        "unseen": rank_scores(selector, inventory, unseen),
    }


def confidence(selector: AttributeSelector, pairs: Pairs) -> dict[str, Any]:
    """Calibration over ten bins, precision against coverage, and the kinds of error."""
    selector.set_inventory("general")
    results = selector.select(pair[:2] for pair in pairs)
    scores = np.array([result.score for result in results])
    best_is_right = np.array([r.ranking[0][0] in p.labels for r, p in zip(results, pairs)])
    labelled = np.array([result.label is not None for result in results])
    gaps = np.bincount(np.minimum(scores * 10, 9).astype(int), best_is_right - scores)
    errors = Counter(
        "abstained" if result.label is None else "forced" if NONE in pair.labels else "confused"
        for result, pair in zip(results, pairs)
        if (result.label or NONE) not in pair.labels
    )
    kept = {threshold: labelled & (scores >= threshold) for threshold in (0.0, 0.5, 0.7, 0.9)}
    return {
        "calibration_error": np.abs(gaps).sum() / len(pairs),
        "thresholds": {
            str(threshold): {"precision": best_is_right[mask].mean(), "coverage": mask.mean()}
            for threshold, mask in kept.items()
        },
        "errors": dict(errors),
    }


def small_inventory(selector: AttributeSelector, labels: list[str], pairs: Pairs) -> dict:
    """How often pairs of these attributes get their label, and how often the others abstain."""
    selector.set_inventory(labels)
    inside, outside = [], []
    for result, pair in zip(selector.select(pair[:2] for pair in pairs), pairs):
        if set(pair.labels) & set(labels):
            inside.append(result.label in pair.labels)
        else:
            outside.append(result.label is None)
    return {"labelled": mean(inside), "abstained": mean(outside)}


def bare_names(selector: AttributeSelector, pairs: Pairs) -> dict[str, float]:
    """A user's inventory as bare names, beside all-mpnet-base-v2, which cannot abstain."""
    labels = sorted({label for pair in pairs for label in pair.labels} - {NONE})
    named = [pair for pair in pairs if pair.labels != (NONE,)]
    cosines = encode(MPNET, list(map(phrase, named))) @ encode(MPNET, list(map(spoken, labels))).T
    peer = mean(labels[best] in pair.labels for best, pair in zip(cosines.argmax(1), named))
    return {**rank_scores(selector, labels, named), "mpnet": peer}


def example_curve(selector: AttributeSelector, families: Sequence[Family]) -> dict[int, float]:
    """Accuracy by the number of example values, on pairs whose adjective is not among them."""
    accuracies = defaultdict(list)
    for seed in range(5):
        rng = random.Random(seed)
        for family in families:
            values = {
                label: [pair.adjective for pair in rng.sample(family.by_label[label], 5)]
                for label in family.names
            }
            shown = {word for words in values.values() for word in words}
            rest = [pair for pair in family.pairs if pair.adjective not in shown]
            for n in (0, 1, 2, 3, 5):
                inventory = {label: words[:n] for label, words in values.items()}
                accuracies[n].append(rank_scores(selector, inventory, rest)["accuracy"])
    return {n: mean(values) for n, values in accuracies.items()}


def similarity(selector: AttributeSelector) -> dict[str, float]:
    """Spearman's ρ on our dev ratings, and over Mitchell and Lapata's single ratings."""
    dev = {
        ((row["adjective1"], row["noun1"]), (row["adjective2"], row["noun2"])): [int(row["rating"])]
        for row in read_rows(ASSETS / "similarity" / "dev.tsv")
    }
    test = read_ratings(data_file("mitchell-lapata/mitchell-lapata-sim-ratings.txt"))
    rho = {}
    for name, ratings in {"dev": dev, "test": test}.items():
        found = {pair: selector.similarity(*pair).score for pair in ratings}
        points = [(found[pair], value) for pair, values in ratings.items() for value in values]
        rho[name] = float(spearmanr(*zip(*points)).statistic)
    return rho


def score_pairs(selector: AttributeSelector) -> dict[str, Any]:
    """Every score of `select` and `similarity`."""
    general, polysemous, heiplas, heiplas_dev = (
        list(read_pair_rows(data_file(name)))
        for name in (
            "evaluation-only/general-pairs.tsv",
            "evaluation-only/polysemous-pairs.tsv",
            "heiplas/HeiPLAS-test.txt",
            "heiplas/HeiPLAS-dev.txt",
        )
    )
    users = defaultdict(list)
    for row in read_rows(data_file("evaluation-only/user-inventories.tsv")):
        users[row["inventory"]].append(LabelledPair(row["adjective"], row["noun"], (row["label"],)))
    held_out = [family for name, family in domain_families().items() if name in DEV_INVENTORIES]
    on_held_out = [bare_names(selector, family.pairs) for family in held_out]
    return {
        "general": with_unseen(selector, "general", general, training_families()[0].pairs),
        "polysemous": rank_scores(selector, "general", polysemous),
        "heiplas": with_unseen(selector, "heiplas", heiplas, heiplas_dev),
        "confidence": confidence(selector, general),
        "small": [small_inventory(selector, labels, general) for labels in SMALL_INVENTORIES],
        "users": {name: bare_names(selector, pairs) for name, pairs in users.items()},
        "held_out": {key: mean(scores[key] for scores in on_held_out) for key in on_held_out[0]},
        "examples": example_curve(selector, held_out),
        "similarity": similarity(selector),
        "training_pairs": [len(family.pairs) for family in training_families()],
    }
