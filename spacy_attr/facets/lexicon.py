"""What a language's folder tells about values, found by the language's code.

A folder may leave out any module, constant or table. The defaults here know no language.
A list of terms is one string, with commas between the terms.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

LANGUAGES = Path(__file__).parent.parent / "lang"

# How many results each function or list remembers.
CACHE_SIZE = 1 << 15

Terms = str


@dataclass(frozen=True)
class Measures:
    """The constants of `measures.py`, under their names in lower case."""

    # Spellings, by pint's name for the unit.
    units: Mapping[str, Terms] = field(default_factory=dict)
    # Units that mean one of themselves when they have no number: a "pint".
    whole_units: Terms = ""
    numbers: Mapping[str, float] = field(default_factory=dict)
    dozens: Terms = ""
    and_a_half: Terms = ""
    times: Terms = ""
    to: Terms = ""
    of: Terms = ""
    packs: Terms = ""
    pieces: Terms = ""
    total: Terms = ""
    axes: Terms = ""
    # Phrases that are a count by themselves: "twin pack".
    counts: Mapping[str, int] = field(default_factory=dict)
    # Left empty where shops use both the comma and the point for thousands.
    thousands_mark: str = ""


@dataclass(frozen=True)
class Forms:
    """The constants of `forms.py`."""

    head_first: bool = False
    # How near two words must be in the word table to mean the same.
    synonym_cosine: float = 0.72
    prepositions: Terms = ""
    conjunctions: Terms = ""
    # Words that open a value and add nothing to it: "made of".
    openers: Terms = ""
    negators_before: Terms = ""
    negators_after: Terms = ""
    # A plural ending and its singular. The longest ending that fits is used.
    plural_endings: Mapping[str, str] = field(default_factory=dict)
    invariant_nouns: Terms = ""
    # Singulars by plural, where the endings and `plurals.tsv` are wrong.
    irregular_plurals: Mapping[str, str] = field(default_factory=dict)
    # Phrases whose spacing and hyphens vary, in the spelling to keep.
    compounds: Terms = ""
    spellings: Mapping[str, Terms] = field(default_factory=dict)
    # Other ways to put a whole value.
    derived_forms: Mapping[str, Terms] = field(default_factory=dict)


@dataclass(frozen=True)
class Families:
    """The constants of `families.py`. Keys are the same in every language.

    A colour or a material has two lists: its own names, then the names of its kinds.
    """

    colors: Mapping[str, Sequence[Terms]] = field(default_factory=dict)
    # Words beside a colour that say nothing of its hue.
    color_modifiers: Terms = ""
    materials: Mapping[str, Sequence[Terms]] = field(default_factory=dict)
    people: Mapping[str, Terms] = field(default_factory=dict)
    animals: Mapping[str, Terms] = field(default_factory=dict)
    months: Terms = ""
    years: Terms = ""
    # The words of a letter size, by what they stand for in it.
    size_words: Mapping[str, Terms] = field(default_factory=dict)


@dataclass(frozen=True)
class AttributeNames:
    """The constants of `attribute_names.py`."""

    names: Mapping[str, Terms] = field(default_factory=dict)
    # Words that settle a name which they start or end: "lunghezza cavo", "cable length".
    first_words: Mapping[str, Terms] = field(default_factory=dict)
    last_words: Mapping[str, Terms] = field(default_factory=dict)
    fillers: Terms = ""
    # Openings that ask for a count: "number of".
    counters: Terms = ""


Topic = TypeVar("Topic", Measures, Forms, Families, AttributeNames)
_MODULES = {
    Measures: "measures",
    Forms: "forms",
    Families: "families",
    AttributeNames: "attribute_names",
}


def load(topic: type[Topic], lang: str) -> Topic:
    """A language's constants on a topic."""
    constants = _constants(_MODULES[topic], lang)
    names = (entry.name for entry in fields(topic))
    return topic(**{name: constants[name.upper()] for name in names if name.upper() in constants})


@cache
def _constants(module: str, lang: str) -> dict[str, Any]:
    if not (LANGUAGES / lang / f"{module}.py").is_file():
        return {}
    return vars(import_module(f"spacy_attr.lang.{lang}.{module}"))


@cache
def load_table(name: str, lang: str) -> dict[str, str]:
    """A generated table of two columns."""
    path = LANGUAGES / lang / f"{name}.tsv"
    lines = path.read_text(encoding="utf8").splitlines() if path.is_file() else []
    return dict(line.split("\t") for line in lines)


def split_terms(terms: Terms) -> list[str]:
    """The terms of a list."""
    return [" ".join(term.split()) for term in terms.split(",") if term.strip()]


def by_term(lists: Mapping[str, Terms]) -> dict[str, str]:
    """Each term, with the key that it is listed under."""
    return {term: key for key, terms in lists.items() for term in split_terms(terms)}
