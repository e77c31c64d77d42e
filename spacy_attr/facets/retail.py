"""The closed lists of the `retail` inventory."""

from collections.abc import Callable
from functools import lru_cache, partial

from ..words.table import WordTable
from .families import Audiences, Colors, Sizes, Subject
from .lexicon import CACHE_SIZE

# Gives a value's canonical form, or None if it has no place. A ClosedList is one.
Canonicalizer = Callable[[str], str | None]


def retail_closed_lists(lang: str) -> dict[str, Callable[[WordTable], Canonicalizer]]:
    """For COLOR, AUDIENCE and SIZE, a function that makes the list from a word table."""
    subjects: dict[str, type[Subject]] = {"COLOR": Colors, "AUDIENCE": Audiences, "SIZE": Sizes}
    return {label: partial(_RetailList, subject, lang) for label, subject in subjects.items()}


class _RetailList:
    """The families of a subject. A size that is no letter size stays as it is written."""

    def __init__(self, subject: type[Subject], lang: str, words: WordTable) -> None:
        self._arguments = (subject, lang, words)
        self._cached = lru_cache(CACHE_SIZE)(subject(words, lang).canonical)

    def __call__(self, text: str) -> str | None:
        return self._cached(text)

    def __reduce__(self) -> tuple[type["_RetailList"], tuple]:
        return _RetailList, self._arguments
