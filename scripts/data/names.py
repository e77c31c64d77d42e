"""Names with their heads alone, and lists of names with no labels."""

from collections.abc import Iterable
from pathlib import Path

from spacy_attr.formats.brackets import parse_brackets, to_brackets
from spacy_attr.formats.heads import read_names
from spacy_attr.formats.lines import NO_HEAD
from spacy_attr.formats.marks import MarkedText

from ..paths import ASSETS, data_file, optional_file
from .heldout import without_heldout

LANGUAGES = ("en", "it")
_LISTS = {
    "en": ("en-bestbuy-categories", "en-open-food-facts", "en-usda-dishes"),
    "it": ("it-open-food-facts",),
}


def from_brackets(line: str) -> MarkedText:
    """One name in the bracket notation."""
    text, heads = parse_brackets(line)
    return MarkedText(text, (), heads)


def read_bracket_file(path: Path) -> list[MarkedText]:
    """The names of a bracket file, or of a folder of them."""
    return list(map(from_brackets, read_names(path)))


def write_bracket_file(path: Path, names: Iterable[MarkedText]) -> None:
    """Write names for `spacy_attr.HeadCorpus.v1`."""
    lines = (to_brackets(n.text, n.heads) if n.heads else _headless(n.text) for n in names)
    write_lines(path, lines)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    """Write a text file, making its folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf8")


def own_names(lang: str, file: str = "") -> list[MarkedText]:
    """The model-written names of a language's folder under assets/heads, or of one file in it."""
    names = dict.fromkeys(read_bracket_file(ASSETS / "heads" / lang / file))
    return without_heldout(names, lambda name: name.text)


def listed_names(lang: str) -> list[str]:
    """The names of those optional lists that are present."""
    paths = filter(None, (optional_file(f"names/{name}.txt") for name in _LISTS[lang]))
    return without_heldout(name for path in paths for name in read_names(path))


def category_names(lang: str) -> list[str]:
    """The last part of each of Shopify's categories, in lower case."""
    lines = read_names(data_file(f"shopify/{lang}-categories.txt"))
    paths = (line.partition(" : ")[2] for line in lines if not line.startswith("#"))
    return without_heldout(dict.fromkeys(path.split(" > ")[-1].lower() for path in paths))


def _headless(text: str) -> str:
    return f"{to_brackets(text, [])} {NO_HEAD}"
