"""Predictions on labelled Docs, and their scores as tables."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..gold import NONE, get_gold_pairs
from ..tables.pipeline import SELECTOR, find_name
from .messages import print_table, say
from .tasks import VALUES, Task

Scores = Mapping[str, Any]

# With fewer, chance alone moves a score by ten points or more.
_ENOUGH_ITEMS = 50


def predict(nlp: Language, task: Task, docs: Sequence[Doc]) -> list[Example]:
    """Each gold Doc beside the pipeline's annotation of its text."""
    last = find_name(nlp, SELECTOR) if task.factory == SELECTOR else None
    with nlp.select_pipes(disable=[last] if last else []):
        predicted = list(nlp.pipe(task.make_example(nlp, doc).predicted for doc in docs))
    if last:
        selector: Any = nlp.get_pipe(last)
        found = selector.predict_examples(list(map(Example, predicted, docs)))
        selector.set_annotations(predicted, found)
    return list(map(Example, predicted, docs))


def print_scores(task: Task, scores: Mapping[str, Scores], n_docs: int) -> None:
    """A row for each model, and a note if they rest on too little."""
    rows = [
        [name, *(_percent(row.get(key)) for key in task.shown.values())]
        for name, row in scores.items()
    ]
    print_table([f"{n_docs:,} {task.unit}", *task.shown], rows)
    if n_docs < _ENOUGH_ITEMS:
        say(
            f"These scores rest on too few {task.unit} to mean much: {n_docs}. Label enough to "
            f"score on {_ENOUGH_ITEMS} or more."
        )


def note_fall(task: Task, before: Scores, after: Scores) -> None:
    """Say so if training made the main score worse."""
    heading, key = next(iter(task.shown.items()))
    if (after[key] or 0) < (before[key] or 0):
        say(
            f"Training made the held-out {heading} fall, from {_percent(before[key])} to "
            f"{_percent(after[key])}, so the model that you started from may be better. Check "
            "that your labels agree with each other, or add more."
        )


def print_per_attribute(task: Task, scores: Scores, docs: Sequence[Doc]) -> None:
    """A row for each label, the commonest first. A pair counts under its first label."""
    pairs = (pair for doc in docs for pair in get_gold_pairs(doc) or ())
    counts = Counter(pair.labels[0].upper() for pair in pairs if pair.labels)
    labels = sorted(scores["attr_per_type"].items(), key=lambda item: -counts[item[0]])
    rows = [
        [name, str(counts[name]), *(_percent(row[key]) for key in "fpr")]
        for name, row in labels
        if task is not VALUES or name != NONE
    ]
    unit = "values" if task is VALUES else "pairs"
    print_table(["attribute", unit, "F1", "precision", "recall"], rows)


def _percent(score: float | None) -> str:
    return "-" if score is None else f"{100 * score:.1f}"
