"""A model's errors, as a file that `train` reads once its labels are checked."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from spacy.training import Example

from ..extensions import get_attribute_pairs, get_scored_heads
from ..formats.brackets import to_brackets
from ..formats.heads import NO_HEAD
from ..gold import NONE, get_gold_heads, get_gold_pairs
from ..tables.files.atomic import atomic_path, check_output
from ..tables.files.reading import TEXT, format_of
from ..tables.files.writing import TABLE_FORMATS, Output, file_output, table_of_rows
from .tasks import BRACKETS_COLUMN, HEADS, Task


def choose_error_file(path: Path, task: Task, inputs: Iterable[Path | None]) -> Output:
    """A table, or for heads a bracket file too."""
    kinds = (TEXT, *TABLE_FORMATS) if task is HEADS else TABLE_FORMATS
    if path.suffix[1:].lower() not in kinds:
        raise ValueError(f"Cannot write {path}. End its name with .{', .'.join(kinds)}.")
    if format_of(path) != TEXT:
        return file_output(path, None, inputs)
    check_output(path, inputs)
    return Output(path, TEXT)


def write_errors(output: Output, task: Task, examples: Sequence[Example]) -> int:
    """Write each error's given label, then the prediction, the surest first. Returns how many."""
    names = [BRACKETS_COLUMN] if task is HEADS else ["adjective", "noun", "attributes"]
    find = _head_errors if task is HEADS else _pair_errors
    rows = sorted((row for example in examples for row in find(example)), key=lambda row: -row[-1])
    if output.kind == TEXT and output.path is not None:
        with atomic_path(output.path) as path:
            path.write_text("".join(f"{row[0]}\n" for row in rows), encoding="utf-8")
    else:
        output.write(table_of_rows([*names, "predicted", "score"], rows))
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


def _pair_errors(example: Example) -> Iterator[tuple]:
    pairs = get_attribute_pairs(example.predicted)
    found = {(pair.adjective.start, pair.noun.start): pair for pair in pairs}
    for adjective, noun, labels in get_gold_pairs(example.reference) or ():
        pair = found.get((adjective.start, noun.start))
        label, score = (pair.label or NONE, pair.score) if pair else (NONE, 0.0)
        if labels and label.upper() not in map(str.upper, labels):
            yield adjective.text, noun.text, "|".join(labels), label, score
