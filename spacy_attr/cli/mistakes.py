"""A model's errors, as a file that `train` reads once its labels are checked."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from spacy.tokens import Doc
from spacy.training import Example

from ..attributes.kinds import TYPE_KIND
from ..attributes.scorer import match_pairs
from ..categories.extensions import get_category, get_category_score
from ..categories.scorer import gold_category
from ..categories.taxonomy import path_key
from ..extensions import get_attribute_pairs, get_scored_heads
from ..formats.brackets import to_brackets
from ..formats.lines import BRACKETS_COLUMN, MARKS_COLUMN, NO_HEAD
from ..formats.marks import Mark, MarkedText, to_marks
from ..formats.values import Columns, gold_labels
from ..gold import (
    NONE,
    get_gold_category,
    get_gold_details,
    get_gold_heads,
    get_gold_pairs,
    get_known_attributes,
    is_marked,
)
from ..tables.columns import DEFAULT_COLUMNS, distinct_names, fold_name
from ..tables.files.atomic import atomic_path, check_output
from ..tables.files.reading import TEXT, format_of
from ..tables.files.writing import TABLE_FORMATS, Output, file_output, table_of_rows
from .tasks import CATEGORIES, HEADS, PAIRS, VALUES, Task


def choose_error_file(
    path: Path, task: Task, docs: Sequence[Doc], columns: Columns, inputs: Iterable[Path | None]
) -> Output:
    """A table, or for labelled lines a text file too."""
    if task is VALUES and not all(
        is_marked(doc) and (get_known_attributes(doc) is not None) == bool(columns.values)
        for doc in docs
    ):
        raise ValueError("An error file holds pairs, marked lines or columns. Score one at a time.")
    is_table = task is PAIRS or columns.values or columns.category
    kinds = TABLE_FORMATS if is_table else (TEXT, *TABLE_FORMATS)
    if path.suffix[1:].lower() not in kinds:
        raise ValueError(f"Cannot write {path}. End its name with .{', .'.join(kinds)}.")
    if format_of(path) != TEXT:
        return file_output(path, None, inputs)
    check_output(path, inputs)
    return Output(path, TEXT)


def write_errors(output: Output, task: Task, examples: Sequence[Example], columns: Columns) -> int:
    """Write each error's given label, then the prediction, the surest first. Returns how many."""
    if task is HEADS:
        names, found = [BRACKETS_COLUMN], map(_head_errors, examples)
    elif task is CATEGORIES:
        names = [columns.text or DEFAULT_COLUMNS[0], str(columns.category)]
        found = map(_category_errors, examples)
    elif task is PAIRS:
        names, found = ["adjective", "noun", "attributes"], map(_pair_errors, examples)
    else:
        spelt = {fold_name(label): label for e in examples for label in gold_labels(e.reference)}
        values = (spelt.get(fold_name(name), name) for name in columns.values)
        own = [columns.text or DEFAULT_COLUMNS[0], *values, columns.category]
        names = list(filter(None, own)) if columns.values else [MARKS_COLUMN]
        found = map(partial(_value_errors, columns), examples)
    rows = sorted((row for errors in found for row in errors), key=lambda row: -row[-1])
    if output.kind == TEXT and output.path is not None:
        with atomic_path(output.path) as path:
            path.write_text("".join(f"{row[0]}\n" for row in rows), encoding="utf-8")
    else:
        output.write(table_of_rows(distinct_names([*names, "predicted", "score"]), rows))
    return len(rows)


def _head_errors(example: Example) -> Iterator[tuple]:
    heads = get_scored_heads(example.predicted)
    gold = get_gold_heads(example.reference) or ()
    given = to_brackets(example.reference, gold)
    predicted = to_brackets(example.predicted, [head for head, _ in heads])
    if given != predicted:
        yield (
            given if gold else f"{given} {NO_HEAD}",
            predicted,
            max((score or 0.0 for _, score in heads), default=0.0),
        )


def _category_errors(example: Example) -> Iterator[tuple]:
    given, predicted = gold_category(example.reference) or "", get_category(example.predicted) or ""
    if path_key(given) != path_key(predicted):
        yield example.text, given, predicted, get_category_score(example.predicted) or 0.0


def _pair_errors(example: Example) -> Iterator[tuple]:
    pairs = get_attribute_pairs(example.predicted)
    found = {(pair.adjective.start, pair.noun.start): pair for pair in pairs}
    for adjective, noun, labels in get_gold_pairs(example.reference) or ():
        pair = found.get((adjective.start, noun.start))
        label, score = (pair.label or NONE, pair.score) if pair else (NONE, 0.0)
        if labels and label.upper() not in map(str.upper, labels):
            yield adjective.text, noun.text, "|".join(labels), label, score


def _value_errors(columns: Columns, example: Example) -> Iterator[tuple]:
    """One row for a text that has any value wrong, missed or too many."""
    gold, results = example.reference, [pair.result for pair in get_attribute_pairs(example.x)]
    scores = [
        result["score"] if result else 0.0
        for pair, result in match_pairs(results, gold)
        if ((result and result["label"]) or NONE).upper()
        not in map(str.upper, pair.labels if pair else [NONE])
    ]
    if scores:
        marks = tuple(Mark(r["start"], r["end"], (r["label"],)) for r in results if r["label"])
        given = _cells(gold, columns) if columns.values else [_marked_line(gold)]
        yield *given, to_marks(MarkedText(gold.text, marks)), max(scores)


def _cells(gold: Doc, columns: Columns) -> Iterator[str]:
    """A Doc as the row of a shop's table that it was read from."""
    yield gold.text
    known = set(map(fold_name, get_known_attributes(gold) or ()))
    for name in map(fold_name, columns.values):
        pairs = (p for p in get_gold_pairs(gold) or () if name in map(fold_name, p.labels))
        values = dict.fromkeys(pair.adjective.text for pair in pairs)
        yield "|".join(values) or (NONE if name in known else "")
    if columns.category:
        category = get_gold_category(gold)
        yield category[0] if category else ""


def _marked_line(gold: Doc) -> str:
    marks = tuple(
        Mark(
            value.start_char,
            value.end_char,
            labels,
            noun=None if details.get("own") else (noun.start_char, noun.end_char),
            details=details,
        )
        for (value, noun, labels), details in zip(
            get_gold_pairs(gold) or (), get_gold_details(gold)
        )
        if details.get("kind") != TYPE_KIND or labels != (NONE,)
    )
    heads = tuple((head.start_char, head.end_char) for head in get_gold_heads(gold) or ())
    line = to_marks(MarkedText(gold.text, marks, heads))
    return line if marks or heads else f"{line} {NO_HEAD}"
