"""The metrics as tables of text, beside the published numbers."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from . import published

Metrics = Mapping[str, Any]

_ABSENT = "–"
_HEAD_SCORES = {"heads_acc": "Accuracy", "heads_p": "P", "heads_r": "R", "heads_f": "F1"}


class Table(NamedTuple):
    """Cells of text. The columns from `quoted_from` on, if any, are the paper's."""

    title: str
    note: str
    header: list[str]
    rows: list[list[str]]
    quoted_from: int | None = None


def make_tables(hartung: Metrics, italian: Metrics, queryner: Metrics) -> dict[str, Table]:
    """Every table, in the papers' order."""
    return {
        "selection": _selection(hartung),
        "subsets": _subsets(hartung),
        "similarity": _similarity(hartung),
        "asta": _asta(hartung),
        "positions": _positions(italian, queryner),
        "italian": _heads(
            "Italian food names (Table 3)",
            f"{italian['folds']}-fold cross-validation on {italian['test_names']:,} names from "
            f"{italian['names']}, which are not the paper's, with the bundled Italian word table "
            f"and {italian['gazetteer_names']:,} gazetteer names from {italian['gazetteer']}.",
            italian,
        ),
        "queryner": _heads(
            "QueryNER (Table 3, on English queries)",
            f"Trained on {queryner['train_names']:,} queries and tested on "
            f"{queryner['test_names']:,}, with the vectors of {queryner['vectors']}. The paper's "
            "columns are for its Italian names.",
            queryner,
        ),
    }


def _selection(metrics: Metrics) -> Table:
    data, scores = metrics["data"], metrics["experiment_1"]
    kept = data["with_vectors"]["heiplas"]
    lacking = {key: f"{data[key] - kept[key]} of {data[key]}" for key in kept}
    rows = [
        [name, *(_ours(scores.get(key, {}).get(at)) for at in ("p_at_1", "p_at_5"))]
        + list(map(_theirs, theirs))
        for key, (name, *theirs) in published.SELECTION.items()
    ]
    note = (
        f"Vectors: {metrics['vectors']}, {data['width']} wide. They lack {lacking['attributes']} "
        f"attributes, and a word or the attribute of {lacking['dev_triples']} training and "
        f"{lacking['test_triples']} test triples, which are left out (the paper: 54 and 44). "
        "The tensor product reads the vectors at unit length. " + _seeds(metrics)
    )
    header = ["Composition", "P@1", "P@5", "Paper's P@1", "Paper's P@5"]
    return Table("Experiment 1: attribute selection (Table 2)", note, header, rows, 3)


def _subsets(metrics: Metrics) -> Table:
    rows = []
    for key, scores in metrics["experiment_2"].items():
        counts = metrics["data"]["with_vectors"][key]
        ours = [_ours(scores[regime]["p_at_1"]) for regime in published.REGIMES]
        theirs = [_theirs(published.SUBSETS[key].get(regime)) for regime in published.REGIMES]
        rows.append([key.title(), " / ".join(map(str, counts.values())), *ours, " / ".join(theirs)])
    note = (
        "P@1 of the full additive model, ranking within the subset. Zero-shot training leaves out "
        "the subset's attributes. The paper's values are those that its text gives."
    )
    header = ["Subset", "Attributes / train / test", *published.REGIMES.values(), "Paper's"]
    return Table("Experiment 2: subsets and zero-shot (Figure 1)", note, header, rows, 5)


def _similarity(metrics: Metrics) -> Table:
    rows = [
        [name, _ours(metrics["experiment_3"][key]), *map(_theirs, theirs)]
        for key, (name, *theirs) in published.SIMILARITY.items()
    ]
    note = (
        f"Spearman's ρ over {metrics['data']['ratings']:,} single ratings of "
        f"{metrics['data']['phrase_pairs']} phrase pairs. The last four columns are quoted."
    )
    header = ["Composition", "ρ", *published.SPACES]
    return Table("Experiment 3: phrase similarity (Table 3)", note, header, rows, 2)


def _asta(metrics: Metrics) -> Table:
    counts = metrics["data"]["ratings_above_cutoff"]
    rows = [
        [published.SIMILARITY[key][0], *(_ours(scores.get(cutoff)) for cutoff in counts)]
        for key, scores in metrics["experiment_4"].items()
    ]
    note = (
        "ASTA-5: the share of their five best attributes that two phrases have in common, averaged "
        "over the ratings above each cutoff. The paper prints no values."
    )
    header = ["Composition", *(f"> {cutoff}" for cutoff in counts)]
    rows.append(["Ratings", *(f"{count:,}" for count in counts.values())])
    return Table("Experiment 4: shared attributes (Figure 2)", note, header, rows)


def _positions(italian: Metrics, queryner: Metrics) -> Table:
    rows = []
    for key, (name, theirs) in published.POSITIONS.items():
        ours = [
            f"{counts[key]} ({100 * counts[key] / max(sum(counts.values()), 1):.1f}%)"
            for counts in (italian["positions"], queryner["positions"])
        ]
        rows.append([name, *ours, f"{theirs:.1f}%"])
    header = ["Head", italian["names"], "QueryNER test", "Paper's names"]
    note = "Heads by place and length. A query may have no head, or several."
    return Table("Head positions (Table 2)", note, header, rows, 3)


def _heads(title: str, note: str, metrics: Metrics) -> Table:
    rows = [
        [name, *(_ours(metrics["table_3"][key][score], percent=True) for score in _HEAD_SCORES)]
        + [" / ".join(f"{value:.1f}" for value in theirs)]
        for key, (name, *theirs) in published.HEADS.items()
    ]
    note += f" The root is that of {metrics['parser']}. {_seeds(metrics)}"
    return Table(title, note, ["Model", *_HEAD_SCORES.values(), "Paper's, in order"], rows, 5)


def _seeds(metrics: Metrics) -> str:
    if metrics["seeds"] == 1:
        return "Trained rows have one seed."
    return f"Trained rows are the mean ± standard deviation of {metrics['seeds']} seeds."


def _ours(score: Metrics | None, *, percent: bool = False) -> str:
    if score is None:
        return _ABSENT
    values = [score[key] for key in ("mean", "sd") if score[key] is not None]
    return " ± ".join(f"{100 * value:.1f}" if percent else f"{value:.3f}" for value in values)


def _theirs(value: float | None) -> str:
    return _ABSENT if value is None else f"{value:.2f}"
