"""Predictions on labelled Docs, and their scores as tables."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..gold import get_gold_pairs
from .messages import print_table
from .tasks import Task

Scores = Mapping[str, Any]

_COLUMNS = {
    "heads": {"F1": "heads_f", "precision": "heads_p", "recall": "heads_r", "tokens": "heads_acc"},
    "attributes": {"accuracy": "attr_acc", "P@1": "attr_p_at_1", "P@5": "attr_p_at_5"},
}


def predict(nlp: Language, task: Task, docs: Sequence[Doc]) -> list[Example]:
    """Each gold Doc beside the pipeline's annotation of its text."""
    predicted = nlp.pipe(task.make_example(nlp, doc).predicted for doc in docs)
    return list(map(Example, predicted, docs))


def print_scores(task: Task, scores: Mapping[str, Scores], n_docs: int) -> None:
    """A row for each model."""
    columns = _COLUMNS[task.name]
    rows = [
        [name, *(_percent(row.get(key)) for key in columns.values())]
        for name, row in scores.items()
    ]
    print_table([f"{n_docs:,} {task.unit}", *columns], rows)


def print_per_attribute(scores: Scores, docs: Sequence[Doc]) -> None:
    """A row for each label, the commonest first. A pair counts under its first label."""
    pairs = (pair for doc in docs for pair in get_gold_pairs(doc) or ())
    counts = Counter(pair.labels[0].upper() for pair in pairs if pair.labels)
    labels = sorted(scores["attr_per_type"].items(), key=lambda item: -counts[item[0]])
    rows = [[name, str(counts[name]), *(_percent(row[k]) for k in "fpr")] for name, row in labels]
    print_table(["attribute", "pairs", "F1", "precision", "recall"], rows)


def _percent(score: float | None) -> str:
    return "-" if score is None else f"{100 * score:.1f}"
