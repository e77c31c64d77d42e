"""What the package knows of colours, materials, audiences and sizes: the family of each value."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property

from ..words.table import KNOWN, WordTable
from .lexicon import Families, Forms, Terms, by_term, load, load_table, split_terms
from .meaning import Neighbours
from .phrases import Phrases, Words, split_words
from .sizes import canonical_size, letter_size

COLORS = (
    *("black", "white", "gray", "beige", "brown", "red", "orange", "yellow"),
    *("green", "blue", "purple", "pink", "gold", "silver", "clear", "multicolor"),
)
PEOPLE = ("women", "men", "unisex", "girls", "boys", "kids", "baby")

# The family that takes a value when a list lacks the value's own.
BROADER = {"girls": "kids", "boys": "kids", "baby": "kids"}

_LIST_MARK = re.compile(r"[/,;&+|()]| - ")
_LONGEST_SHADE = 2
_OLDEST_KID, _OLDEST_BABY = 16, 2


class Subject(ABC):
    """Sorts the values of one subject into families."""

    def __init__(self, words: WordTable, lang: str) -> None:
        self._words, self._lang = words, lang

    @abstractmethod
    def named(self, text: str) -> str | None:
        """The family that a text is a name of: gray for "grey", but none for "charcoal"."""

    @abstractmethod
    def family(self, text: str) -> str | None:
        """The family that a value belongs to."""

    def canonical(self, text: str) -> str | None:
        """The value as `retail` gives it."""
        return self.family(text)

    def lists(self, text: str) -> bool:
        """Whether a text is a listed term of this subject."""
        return self.named(text) is not None


class Sizes(Subject):
    """Letter sizes."""

    def named(self, text: str) -> str | None:
        return letter_size(text, self._lang)

    def family(self, text: str) -> str | None:
        return self.named(text)

    def canonical(self, text: str) -> str:
        return canonical_size(text, self._lang)


class Audiences(Subject):
    """People by gender and age, and animals."""

    def named(self, text: str) -> str | None:
        return _audiences(self._lang).get(split_words(text, self._lang))

    def family(self, text: str) -> str | None:
        phrases, words = _audiences(self._lang), split_words(text, self._lang)
        matches = phrases.find(words) or phrases.find(phrases.respell(words, self._words))
        found = {match.meaning for match in matches}
        if animals := found.difference(PEOPLE):
            return animals.pop() if len(animals) == 1 else "pet"
        if found >= {"women", "men"}:
            return "unisex"
        if found >= {"girls", "boys"}:
            found = found - {"girls", "boys"} | {"kids"}
        if found in ({"women", "girls"}, {"men", "boys"}):
            found -= {"girls", "boys"}
        narrowest_first = ("baby", "girls", "boys", "kids", "unisex", "women", "men")
        return next((name for name in narrowest_first if name in found), self._by_age(words))

    def _by_age(self, words: Words) -> str | None:
        ages = [int(word) for word in words if word.isdecimal() and len(word) < 3]
        spans = {match.meaning for match in _age_units(self._lang).find(words)}
        if not ages or not spans:
            return None
        if "years" not in spans or max(ages) <= _OLDEST_BABY and "+" not in words:
            return "baby"
        return "kids" if max(ages) <= _OLDEST_KID else None


class _Kinds(Subject):
    """A subject whose families have names, such as wood, and kinds, such as oak."""

    _subject: str

    def named(self, text: str) -> str | None:
        return _names(self._subject, self._lang).get(split_words(text, self._lang))

    def lists(self, text: str) -> bool:
        words = split_words(text, self._lang)
        return _names_and_kinds(self._subject, self._lang).get(words) is not None

    def _listed(self, words: Words) -> str | None:
        """A family's own name beats a kind, so that "mint blue" is blue."""
        names = _names(self._subject, self._lang)
        matches = _names_and_kinds(self._subject, self._lang).find(words)
        strong = [
            match
            for match in matches
            if any(names.get([word]) for word in words[match.start : match.end])
        ]
        families = [match.meaning for match in strong or _head_first(matches, self._lang)]
        # "Clear blue" is blue.
        return min(families, key="clear".__eq__, default=None)


class Materials(_Kinds):
    """Wood, metal, plastic and the like."""

    _subject = "materials"

    def family(self, text: str) -> str | None:
        return self._listed(split_words(text, self._lang))


class Colors(_Kinds):
    """The sixteen colours of a shop's filter."""

    _subject = "colors"

    def family(self, text: str) -> str | None:
        """The first colour of two, or multicolor for more."""
        parts = [split_words(part, self._lang) for part in _LIST_MARK.split(text, 16)]
        listed = [family for part in parts if (family := self._listed(part))]
        words = split_words(text, self._lang)
        named = {match.meaning for match in _names("colors", self._lang).find(words)}
        if len(named.union(listed)) > 2:
            return "multicolor"
        return listed[0] if listed else self._unlisted(words)

    def _unlisted(self, words: Words) -> str | None:
        phrases = _names_and_kinds("colors", self._lang)
        if phrases.has_negator(words):
            return None
        if family := self._listed(phrases.respell(words, self._words)):
            return family
        modifiers, hues = _color_modifiers(self._lang), load_table("hues", self._lang)
        telling = [word for word in words if word not in modifiers and word.isalpha()]
        # A longer value with no colour word in it is a design's name, not a shade's.
        if len(telling) > _LONGEST_SHADE or _audiences(self._lang).find(words):
            return None
        for word in _head_first(telling, self._lang):
            if family := hues.get(word) or self._run_together(word) or self._neighbours(word):
                return family
        return None

    def _run_together(self, word: str) -> str | None:
        """The colour of "darkblue"."""
        names = _names("colors", self._lang)
        for cut in range(3, min(len(word) - 2, 16)):
            parts = [word[cut:], word[:cut]]
            if family := names.get(parts[:1]) or names.get(parts[1:]):
                whole, *halves = self._words.lookup([word, *parts]).trust
                if whole < KNOWN <= min(halves):
                    return family
        return None

    @cached_property
    def _neighbours(self) -> Neighbours:
        lists = _lists("colors", self._lang)
        terms = by_term({family: ",".join(both) for family, both in lists.items()})
        single = {term: family for term, family in terms.items() if term.isalpha()}
        cosine = load(Forms, self._lang).synonym_cosine
        return Neighbours(single, self._words, least_cosine=cosine, margin=0.1)


def _head_first(items: list, lang: str) -> Iterable:
    return items if load(Forms, lang).head_first else reversed(items)


def _lists(subject: str, lang: str) -> Mapping[str, Sequence[Terms]]:
    lists = getattr(load(Families, lang), subject)
    families = COLORS if subject == "colors" else lists
    return {family: lists.get(family, (family, "")) for family in families}


@cache
def _names(subject: str, lang: str) -> Phrases:
    names = {family: names for family, (names, _) in _lists(subject, lang).items()}
    return Phrases(by_term(names).items(), lang)


@cache
def _names_and_kinds(subject: str, lang: str) -> Phrases:
    terms = {family: ",".join(both) for family, both in _lists(subject, lang).items()}
    return Phrases(by_term(terms).items(), lang)


@cache
def _color_modifiers(lang: str) -> frozenset[str]:
    return frozenset(split_terms(load(Families, lang).color_modifiers))


@cache
def _audiences(lang: str) -> Phrases:
    families = load(Families, lang)
    terms = by_term(families.people) | by_term(families.animals)
    return Phrases([*terms.items(), *zip(PEOPLE, PEOPLE)], lang)


@cache
def _age_units(lang: str) -> Phrases:
    families = load(Families, lang)
    return Phrases(by_term({"months": families.months, "years": families.years}).items(), lang)
