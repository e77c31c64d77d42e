"""The dictionary form of a noun, from a language's endings and its table of exceptions."""

from collections.abc import Mapping
from functools import cache, lru_cache

from .lexicon import CACHE_SIZE, Forms, load, load_table, split_terms

_SHORTEST_PLURAL = 4
_LONGEST_ENDING = 6


@lru_cache(CACHE_SIZE)
def singular(noun: str, lang: str) -> str:
    """A noun in lower case and in the singular, unless that names another thing ("glasses").

    In a phrase the head changes, and the words after it that agree with it.
    """
    forms, prepositions, _ = _grammar(lang)
    words = noun.lower().split()
    end = next((i for i, word in enumerate(words) if i and word in prepositions), len(words))
    for i in range(0 if forms.head_first else max(end - 1, 0), end):
        stem, hyphen, last = words[i].rpartition("-")
        changed = singular_word(last, lang)
        if changed == last:
            break
        words[i] = stem + hyphen + changed
    return " ".join(words)


def singular_word(word: str, lang: str) -> str:
    """The singular of one word in lower case."""
    forms, _, exceptions = _grammar(lang)
    return exceptions.get(word) or singular_by_ending(word, forms.plural_endings)


def singular_by_ending(word: str, endings: Mapping[str, str]) -> str:
    """What the regular endings make of a word."""
    if len(word) >= _SHORTEST_PLURAL and word.isalpha():
        for cut in range(max(len(word) - _LONGEST_ENDING, 1), len(word)):
            if word[cut:] in endings:
                return word[:cut] + endings[word[cut:]]
    return word


@cache
def _grammar(lang: str) -> tuple[Forms, frozenset[str], dict[str, str]]:
    forms = load(Forms, lang)
    invariant = {noun: noun for noun in split_terms(forms.invariant_nouns)}
    prepositions = frozenset(split_terms(forms.prepositions))
    return (
        forms,
        prepositions,
        load_table("plurals", lang) | invariant | dict(forms.irregular_plurals),
    )
