"""Maps a value to its place in a user's closed list."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from ..words.table import WordTable
from .canonical import canonical_value
from .families import BROADER, Audiences, Colors, Materials, Sizes, Subject
from .lexicon import CACHE_SIZE, Forms, load, load_table
from .meaning import Neighbours
from .phrases import Match, Phrases, Words, split_words
from .quantities import Quantity, read_quantity

# So many of a list's terms are enough to tell its subject.
_SAMPLE = 200
_LONGEST_PIECE = 2

# A word must be this much nearer to its value than to any other.
_MARGIN = 0.2


class ClosedList:
    """Canonical values with their synonyms. Calling it with a value gives one of them, or None.

    It tries, in order: a listed term or an equal measure; a listed term inside the value; the
    value's family, in a list of colours, audiences, sizes or materials; and the nearest term in
    the word table.
    """

    def __init__(self, values: Mapping[str, Sequence[str]], words: WordTable, lang: str) -> None:
        for value, synonyms in values.items():
            is_list = isinstance(synonyms, Sequence) and not isinstance(synonyms, str)
            if not (is_list and all(isinstance(term, str) for term in (value, *synonyms))):
                raise ValueError(
                    'A closed list maps each value to a list of texts, such as {"blue": '
                    f'["navy"]}}, but it maps {value!r} to {synonyms!r}.'
                )
        self.values = {value: tuple(synonyms) for value, synonyms in values.items()}
        self._words, self._lang = words, lang
        # A canonical value beats another's synonym that reads the same.
        self._terms = {value: value for value in self.values}
        for value, synonyms in self.values.items():
            for synonym in synonyms:
                self._terms.setdefault(synonym, value)
        self._cached = lru_cache(CACHE_SIZE)(self._place)

    def __call__(self, text: str) -> str | None:
        return self._cached(text)

    def __reduce__(self) -> tuple[type["ClosedList"], tuple]:
        return ClosedList, (self.values, self._words, self._lang)

    def _place(self, text: str) -> str | None:
        if text in self._terms:
            return self._terms[text]
        words = split_words(text, self._lang)
        if not words:
            return None
        if value := self._phrases.get(words):
            return value
        if self._quantities and (quantity := read_quantity(text, None, self._lang)):
            return self._quantities.get(quantity)
        family = self._subject.family(text) if self._subject else None
        # "Extra large" holds "large", but is another size.
        if not (family and isinstance(self._subject, Sizes)):
            plain = split_words(canonical_value(text, None, self._lang), self._lang)
            if value := self._inside(words, family) or self._phrases.get(plain):
                return value
        if family:
            return self._by_family.get(family) or self._by_family.get(BROADER.get(family, ""))
        if value := self._inside(self._phrases.respell(words, self._words), None):
            return value
        # Vectors do not tell phrases that share a word apart, nor one number from another.
        if len(words) > 1 or not words[0].isalpha():
            return None
        value = self._neighbours(text)
        opposites = load_table("opposites", self._lang).get(words[0], "").split()
        return None if value in (self._phrases.get([word]) for word in opposites) else value

    def _inside(self, words: Words, family: str | None) -> str | None:
        """Of the listed terms in a value: one of its family, or else the longest, or the first."""
        matches = sorted(self._phrases.find(words), key=lambda match: match.start - match.end)
        values = [match.meaning for match in matches if not _is_in_code(match, words)]
        if family and self._subject:
            of_family = [value for value in values if self._subject.family(value) == family]
            # "Men and women" holds "men", but is unisex.
            if not of_family and len(set(values)) > 1 and family in self._by_family:
                return self._by_family[family]
            values = of_family or values
        return next(iter(values), None)

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases(self._terms.items(), self._lang)

    @cached_property
    def _quantities(self) -> dict[Quantity, str]:
        return {
            quantity: value
            for term, value in reversed(self._terms.items())
            if any(map(str.isdigit, term)) and (quantity := read_quantity(term, None, self._lang))
        }

    @cached_property
    def _subject(self) -> Subject | None:
        """The subject that lists most of the terms, if it lists at least half."""
        sample = list(self._terms)[:_SAMPLE]
        subjects = [kind(self._words, self._lang) for kind in (Audiences, Sizes, Materials, Colors)]
        counts = [sum(map(subject.lists, sample)) for subject in subjects]
        return subjects[counts.index(max(counts))] if 2 * max(counts) >= len(sample) > 0 else None

    @cached_property
    def _by_family(self) -> dict[str, str]:
        subject = self._subject
        return {
            family: value
            for term, value in reversed(self._terms.items())
            if subject and (family := subject.named(term))
        }

    @cached_property
    def _neighbours(self) -> Neighbours:
        single = {term: value for term, value in self._terms.items() if term.isalpha()}
        cosine = load(Forms, self._lang).synonym_cosine
        return Neighbours(single, self._words, least_cosine=cosine, margin=_MARGIN)


def _is_in_code(match: Match, words: Words) -> bool:
    """Whether a short term is only a piece of something like A23 or C++."""
    is_short = len("".join(words[match.start : match.end])) <= _LONGEST_PIECE
    return is_short and not all(map(str.isalpha, words[max(match.start - 1, 0) : match.end + 1]))
