"""The labelled and unlabelled names that the taggers are trained and scored on."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from spacy.training import iob_to_biluo
from spacy.training.iob_utils import tags_to_entities

from spacy_attr.formats.brackets import LabelledName, parse_brackets, to_brackets
from spacy_attr.formats.heads import read_names
from spacy_attr.words.spelling import fold

from ..data.heldout import USER_CASES, without_heldout
from ..paths import ASSETS, data_file

LANGUAGES = ("en", "it")
PRODUCT_TYPE = "core_product_type"


class Segment(NamedTuple):
    """A run of a query's words, with its QueryNER label or ""."""

    text: str
    label: str


def read_labelled(path: Path) -> list[LabelledName]:
    """The names of a bracket file, or of a folder of them."""
    return list(map(parse_brackets, read_names(path)))


def write_labelled(path: Path, names: Iterable[LabelledName]) -> None:
    """Write a bracket file."""
    write_lines(path, (to_brackets(*name) for name in names))


def write_lines(path: Path, lines: Iterable[str]) -> None:
    """Write a text file, making its folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf8")


def trainable(names: Iterable[LabelledName]) -> list[LabelledName]:
    """The names that are neither held out nor near copies of a user case."""
    kept = without_heldout(names, lambda name: name.text)
    return [name for name in kept if not is_near_a_user_case(name.text)]


def is_near_a_user_case(text: str) -> bool:
    """Whether it has three fifths of its words in common with one, numbers and plurals aside."""
    words = _stems(text)
    return any(
        len(words & case) >= 0.6 * len(words | case)
        for case in _user_cases()
        if not words.isdisjoint(case)
    )


@cache
def _user_cases() -> list[set[str]]:
    return list(map(_stems, read_names(USER_CASES)))


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall("[a-z]+", fold(text))}


def own_names(lang: str) -> list[LabelledName]:
    """The project's model-labelled names."""
    return trainable(dict.fromkeys(read_labelled(ASSETS / "heads" / lang)))


def dev_names(lang: str) -> list[LabelledName]:
    """Real names, model-labelled, that are for evaluation only."""
    return read_labelled(data_file(f"evaluation-only/{lang}-heads.txt"))


def listed_names(lang: str) -> list[str]:
    """The unlabelled, trainable names."""
    files = sorted(data_file("names").glob(f"{lang}-*.txt"))
    return without_heldout(name for file in files for name in read_names(file))


def query_segments(split: str) -> list[list[Segment]]:
    """A split of QueryNER, each query cut into its labelled runs."""
    labels = json.loads(data_file("queryner/tags.json").read_text(encoding="utf8"))
    rows = json.loads(data_file(f"queryner/{split}.json").read_text(encoding="utf8"))["examples"]
    queries = []
    for row in rows:
        words, segments, done = row["tokens"], [], 0
        tags = iob_to_biluo([labels[str(tag)] for tag in row["ner_tags"]])
        for label, first, last in tags_to_entities(tags):
            segments += [Segment(word, "") for word in words[done:first]]
            done = last + 1
            segments.append(Segment(" ".join(words[first:done]), label))
        queries.append(segments + [Segment(word, "") for word in words[done:]])
    return queries


def join_segments(segments: Sequence[Segment]) -> LabelledName:
    """A query with its product types as heads."""
    starts = accumulate((len(text) + 1 for text, _ in segments), initial=0)
    heads = [
        (start, start + len(text))
        for start, (text, label) in zip(starts, segments)
        if label == PRODUCT_TYPE
    ]
    return LabelledName(" ".join(text for text, _ in segments), tuple(heads))


def query_names(split: str) -> list[LabelledName]:
    """A whole split of QueryNER, with `core_product_type` as the head."""
    return list(map(join_segments, query_segments(split)))


def dev_sets(lang: str) -> dict[str, list[LabelledName]]:
    """The sets on which a language's settings are chosen."""
    sets = {f"{lang}-heads.txt (dev)": dev_names(lang)}
    if lang == "en":
        sets["QueryNER validation (dev)"] = query_names("validation")
    return sets
