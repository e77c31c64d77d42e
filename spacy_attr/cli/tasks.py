"""The two things that users label, heads and attributes, and the files that hold them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..attributes.scorer import attribute_score
from ..formats import heads, pairs
from ..gold import get_gold_heads, get_gold_pairs
from ..heads.scorer import head_score
from ..tables.files.reading import INPUT_FORMATS, TEXT, format_of, read_table
from ..tables.layouts import normalise
from ..tables.pipeline import SELECTOR, TAGGER
from .messages import say
from .options import TaskName

BRACKETS_COLUMN = "brackets"


class Task(NamedTuple):
    """What differs between training the tagger and training the selector."""

    name: str
    factory: str
    unit: str
    read: Callable[[Path, Language, str | None], Iterator[Doc]]
    is_labelled: Callable[[Doc], bool]
    make_example: Callable[[Language, Doc], Example]
    score: Callable[[list[Example]], dict[str, Any]]


def read_labelled(
    paths: Sequence[Path], nlp: Language, name: TaskName | None, unmarked: str | None = None
) -> tuple[Task, list[Doc]]:
    """The files' task and labelled Docs. A later file's label replaces an earlier file's."""
    for path in paths:
        if not path.exists():
            raise ValueError(f"There is no file or folder at {path}.")
    tasks = {path: TASKS[name.value] if name else _task_of(path, nlp) for path in paths}
    if len(set(tasks.values())) > 1:
        found = ", ".join(f"{path} labels {task.name}" for path, task in tasks.items())
        raise ValueError(f"Give files of one kind at a time: {found}.")
    task, docs = tasks[paths[0]], list[Doc]()
    for path in paths:
        read = list(task.read(path, nlp, unmarked))
        labelled = list(filter(task.is_labelled, read))
        if len(labelled) < len(read):
            say(f"Skipped {task.unit} in {path} with no label: {len(read) - len(labelled):,}.")
        newer = {normalise(doc.text) for doc in labelled}
        docs = [doc for doc in docs if normalise(doc.text) not in newer] + labelled
    if not any(map(get_gold_heads if task is HEADS else bool, docs)):
        raise ValueError(
            f"Nothing is labelled in {', '.join(map(str, paths))}. Mark heads with brackets, as in "
            "`oak [coffee table]`, or give a table with the columns adjective, noun and attributes."
        )
    return task, docs


def gold_labels(doc: Doc) -> list[str]:
    """The attribute labels that a Doc has."""
    return [label for pair in get_gold_pairs(doc) or () for label in pair.labels]


def _task_of(path: Path, nlp: Language) -> Task:
    kind = format_of(path)
    if kind == "spacy":
        docs = list(heads.read_heads(path, nlp))
        found = [task for task in TASKS.values() if any(map(task.is_labelled, docs))]
        if len(found) > 1:
            raise ValueError(f"{path} labels both heads and attributes. Choose one with --task.")
        return found[0] if found else HEADS
    if path.is_dir() or _has_column(path, BRACKETS_COLUMN):
        return HEADS
    if kind == "jsonl" and _has_column(path, "heads"):
        return HEADS
    return ATTRIBUTES if pairs.holds_pairs(path) else HEADS


def _has_column(path: Path, name: str) -> bool:
    if path.is_file() and format_of(path) in set(INPUT_FORMATS) - {TEXT}:
        with suppress(ValueError):
            return bool(read_table(path, [[name]]))
    return False


def _read_heads(path: Path, nlp: Language, unmarked: str | None) -> Iterator[Doc]:
    """The tagger's own formats, and a table with a column of names in brackets."""
    if not _has_column(path, BRACKETS_COLUMN):
        return heads.read_heads(path, nlp, unmarked)
    cells = ((number, cell) for number, (cell,) in read_table(path, [[BRACKETS_COLUMN]]).texts())
    return heads.read_bracketed(path, cells, nlp, unmarked)


HEADS = Task(
    "heads",
    TAGGER,
    "names",
    _read_heads,
    lambda doc: len(doc) > 0 and get_gold_heads(doc) is not None,
    heads.make_example,
    head_score,
)
ATTRIBUTES = Task(
    "attributes",
    SELECTOR,
    "pairs",
    lambda path, nlp, unmarked: pairs.read_pairs(path, nlp),
    lambda doc: bool(gold_labels(doc)),
    lambda nlp, doc: pairs.make_example(doc),
    attribute_score,
)
TASKS = {task.name: task for task in (HEADS, ATTRIBUTES)}
