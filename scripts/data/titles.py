"""The real English titles that may be trained on, with what their shops say of them."""

import csv
import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

import pyarrow.parquet as pq

from spacy_attr.formats.heads import read_names

from ..paths import data_file, optional_file
from .heldout import without_heldout
from .labels import Labelled, read_labels
from .prose import excerpts


class Title(NamedTuple):
    """A title, its shop's category, the shop's own values by `retail` label, and a description."""

    text: str
    category: str = ""
    columns: Mapping[str, str] = {}
    description: str = ""


@cache
def real_titles(source: str) -> list[Title]:
    """The distinct titles of one of `SOURCES` that are not held out."""
    titles = (title._replace(text=" ".join(title.text.split())) for title in SOURCES[source]())
    distinct = {title.text: title for title in titles if title.text}
    return without_heldout(distinct.values(), lambda title: title.text)


@cache
def labelled_titles() -> list[Labelled]:
    """The real titles that are marked in full. The marks are model-labelled."""
    return list(read_labels("en-titles", (t.text for name in SOURCES for t in real_titles(name))))


@cache
def labelled_descriptions() -> list[Labelled]:
    """Excerpts of the real titles' descriptions, marked as titles are."""
    return list(read_labels("en-descriptions", description_excerpts()))


def description_excerpts() -> list[str]:
    """Every description in runs of a few sentences or bullet points."""
    descriptions = (title.description for name in SOURCES for title in real_titles(name))
    flat = (
        " ".join(text.replace("\n", ". ").replace(".. ", ". ").split()) for text in descriptions
    )
    return list(dict.fromkeys(part for text in flat if text for part in excerpts(text)))


def read_jsonl(name: str) -> list[dict]:
    """The rows of a public JSONL file."""
    return list(map(json.loads, data_file(name).read_text(encoding="utf8").split("\n")[:-1]))


def _esci() -> Iterator[Title]:
    with data_file("titles/esci.csv").open(encoding="utf8", newline="") as file:
        for row in csv.DictReader(file):
            if row["product_locale"] == "us":
                columns = {"BRAND": row["product_brand"], "COLOR": row["product_color_name"]}
                yield Title(row["product_title"], "", columns, row["product_bullet_point"])


def _oa_mine() -> Iterator[Title]:
    return (Title(row["input"], row["category"]) for row in read_jsonl("oa-mine/train.jsonl"))


def _best_buy() -> Iterator[Title]:
    for line in data_file("titles/bestbuy.txt").read_text(encoding="utf8").split("\n"):
        # A name that ends in a backslash was cut off at an inch mark.
        if not line.rstrip().endswith("\\"):
            yield Title(line)


def _the_look() -> Iterator[Title]:
    for row in pq.read_table(data_file("titles/thelook.parquet")).to_pylist():
        yield Title(row["name"] or "", row["category"], {"BRAND": row["brand"] or ""})


def _wands() -> Iterator[Title]:
    for row in (row for part in (1, 2, 3) for row in read_jsonl(f"titles/wands-{part}.jsonl")):
        fields = dict(line.partition(": ")[::2] for line in row["input_text"].split("\n"))
        yield Title(
            fields["Product"], row["product_class"] or "", {}, fields.get("Description", "")
        )


def _usda() -> Iterator[Title]:
    with data_file("titles/usda-branded.csv").open(encoding="utf8", newline="") as file:
        yield from (Title(row[1]) for row in csv.reader(file))


def _livostyle() -> Iterator[Title]:
    for row in pq.read_table(data_file("titles/livostyle.parquet")).to_pylist():
        yield Title(row["title"], row["product_type"] or "", {}, row["description"] or "")


def _listed(name: str) -> Iterator[Title]:
    path = optional_file(f"names/{name}.txt")
    return map(Title, read_names(path) if path else ())


SOURCES: dict[str, Callable[[], Iterator[Title]]] = {
    "esci": _esci,
    "oa-mine": _oa_mine,
    "bestbuy": _best_buy,
    "thelook": _the_look,
    "wands": _wands,
    "usda": _usda,
    "livostyle": _livostyle,
    "dishes": lambda: _listed("en-usda-dishes"),
    "foods": lambda: _listed("en-open-food-facts"),
}
