"""A language's common words with their English equivalents. The glossaries are model-written."""

from functools import cache
from typing import NamedTuple

from ..paths import ASSETS, read_rows

ADJECTIVE, NOUN = "adjective", "noun"


class Entry(NamedTuple):
    """A word's main senses in English, the commonest first, and its class."""

    english: list[str]
    word_class: str


@cache
def read_glossary(lang: str) -> dict[str, Entry]:
    """Each word as it is spelt, with its entry."""
    rows = read_rows(ASSETS / "glossary" / f"{lang}.tsv")
    return {row["word"]: Entry(row["english"].split("/"), row["class"]) for row in rows}
