"""The things that users label, and the files that hold them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..attributes.scorer import attribute_score
from ..categories.files import read_categories, read_categorized
from ..categories.scorer import category_score, gold_category
from ..formats import heads, pairs
from ..formats.lines import BRACKETS_COLUMN, files_at, has_column, holds_marks
from ..formats.values import Columns, gold_labels, read_values, settle_categories
from ..gold import get_gold_heads, is_marked
from ..heads.scorer import head_score
from ..tables.files.reading import format_of
from ..tables.layouts import normalise
from ..tables.pipeline import CATEGORIZER, SELECTOR, TAGGER, find_pipe, set_categories
from ..training.corpus import make_selector_example
from .messages import say
from .options import TaskName


class Task(NamedTuple):
    """What differs between learning heads, ready-made pairs, values in text, and categories."""

    name: str
    factory: str
    unit: str
    read: Callable[[Path, Language, str | None, Columns], Iterator[Doc]]
    is_labelled: Callable[[Doc], bool]
    make_example: Callable[[Language, Doc], Example]
    score: Callable[[list[Example]], dict[str, Any]]
    shown: Mapping[str, str]  # The scores to print, by heading. The first is the main one.


HEADS = Task(
    "heads",
    TAGGER,
    "names",
    lambda path, nlp, unmarked, columns: heads.read_heads(path, nlp, unmarked),
    lambda doc: len(doc) > 0 and get_gold_heads(doc) is not None,
    heads.make_example,
    head_score,
    {"F1": "heads_f", "precision": "heads_p", "recall": "heads_r", "tokens": "heads_acc"},
)
PAIRS = Task(
    "attributes",
    SELECTOR,
    "pairs",
    read_values,
    lambda doc: is_marked(doc) or bool(gold_labels(doc)),
    make_selector_example,
    attribute_score,
    {"accuracy": "attr_acc", "P@1": "attr_p_at_1", "P@5": "attr_p_at_5"},
)
VALUES = PAIRS._replace(
    unit="texts", shown={"F1": "value_f", "precision": "value_p", "recall": "value_r"}
)
CATEGORIES = Task(
    "categories",
    CATEGORIZER,
    "titles",
    lambda path, nlp, _, columns: read_categorized(path, nlp, columns.text, columns.category or ""),
    lambda doc: gold_category(doc) is not None,
    heads.make_example,
    category_score,
    {"accuracy": "category_acc", "right or a parent": "category_p"},
)
_TASKS = {task.name: task for task in (HEADS, PAIRS)}


def read_labelled(
    paths: Sequence[Path],
    nlp: Language,
    name: TaskName | None,
    unmarked: str | None = None,
    columns: Columns | None = None,
) -> tuple[Task, list[Doc]]:
    """The files' task and labelled Docs. A later file's label replaces an earlier file's."""
    columns = columns or Columns()
    of_categories = columns.category and not columns.values and name is None
    if not of_categories:
        columns.check()
    if columns.values and name is TaskName.heads:
        raise ValueError("--value-column labels attributes, so it cannot go with --task heads.")
    for path in paths:
        if not path.exists():
            raise ValueError(f"There is no file or folder at {path}.")
    given = (
        CATEGORIES if of_categories else PAIRS if columns.values else name and _TASKS[name.value]
    )
    tasks = {path: given or _task_of(path, nlp) for path in paths}
    if len({task.name for task in tasks.values()}) > 1:
        found = ", ".join(f"{path} labels {task.name}" for path, task in tasks.items())
        raise ValueError(f"Give files of one kind at a time, or choose one with --task: {found}.")
    task, docs = tasks[paths[0]], list[Doc]()
    for path in paths:
        read = list(task.read(path, nlp, unmarked, columns))
        labelled = list(filter(task.is_labelled, read))
        task = VALUES if task is PAIRS and any(map(is_marked, labelled)) else task
        if len(labelled) < len(read):
            say(f"Skipped {task.unit} in {path} with no label: {len(read) - len(labelled):,}.")
        newer = {normalise(doc.text) for doc in labelled}
        docs = [doc for doc in docs if normalise(doc.text) not in newer] + labelled
    if task is CATEGORIES:
        if not docs:
            raise ValueError(f"No row has both a title and a cell under {columns.category!r}.")
    elif not any(map(get_gold_heads if task is HEADS else gold_labels, docs)):
        raise ValueError(
            f"Nothing is labelled in {', '.join(map(str, paths))}. Mark heads and values, as in "
            "`{oak|MATERIAL} [coffee table]`, give a table with the columns adjective, noun and "
            "attributes, or name columns whose values stand in the titles with --value-column."
        )
    settle_categories(docs)
    return task, docs


def offer_categories(nlp: Language, docs: Sequence[Doc], file: Path | None) -> None:
    """For scoring, a file's categories, or else the model's, or else those that the Docs have."""
    pipe, gold = find_pipe(nlp, CATEGORIZER), sorted(set(filter(None, map(gold_category, docs))))
    if file or pipe is None or not pipe.labels:
        set_categories(nlp, read_categories(file) if file else gold)
    taxonomy = find_pipe(nlp, CATEGORIZER).taxonomy
    if unknown := [name for name in gold if taxonomy.column(name) is None]:
        say(f"Categories not on the list to choose from: {len(unknown):,}, such as {unknown[0]!r}.")


def check_option(task: Task, option: str, value: object, owner: Task) -> None:
    """Refuse an option that belongs to another task."""
    if value is not None and task.name != owner.name:
        raise ValueError(f"{option} is for {owner.name}, and these files label {task.name}.")


def _task_of(path: Path, nlp: Language) -> Task:
    kind = format_of(path)
    if path.is_dir():
        texts = files_at(path, [".txt"]) if any(path.glob("[!.]*.txt")) else []
        return PAIRS if any(map(holds_marks, texts)) else HEADS
    if kind == "spacy":
        docs = list(heads.read_heads(path, nlp))
        found = [task for task in _TASKS.values() if any(map(task.is_labelled, docs))]
        if len(found) > 1:
            raise ValueError(f"{path} labels both heads and attributes. Choose one with --task.")
        return found[0] if found else HEADS
    if holds_marks(path):
        return PAIRS
    if has_column(path, BRACKETS_COLUMN) or kind == "jsonl" and has_column(path, "heads"):
        return HEADS
    return PAIRS if pairs.holds_pairs(path) else HEADS
