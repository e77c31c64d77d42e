"""The retail label that the name of a user's attribute plainly means."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from .lexicon import CACHE_SIZE, AttributeNames, Forms, by_term, load, split_terms
from .phrases import Phrases, split_words

KINDS = (
    *("BRAND", "MODEL", "AUDIENCE", "COLOR", "PATTERN", "MATERIAL", "SHAPE", "SIZE", "FIT"),
    *("STYLE", "DIMENSIONS", "WEIGHT", "VOLUME", "COUNT", "CAPACITY", "POWER", "SPECIFICATION"),
    *("FLAVOR", "SCENT", "INGREDIENT", "FORM", "PREPARATION", "DIET", "ORIGIN", "COMPATIBILITY"),
    *("PURPOSE", "FEATURE", "CONDITION"),
)

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")


class _Names(NamedTuple):
    whole: Phrases
    first_words: Phrases
    last_words: Phrases
    counters: Phrases
    fillers: frozenset[str]
    prepositions: frozenset[str]


@lru_cache(CACHE_SIZE)
def kind_of_attribute(name: str, lang: str) -> str | None:
    """WEIGHT for "Net weight" or "Peso". None where a name may mean several kinds, or none."""
    names = _names(lang)
    words = split_words(_CAMEL_CASE.sub(" ", _BRACKETS.sub(" ", name)), lang)
    telling = [word for word in words if word not in names.fillers and not word.isdigit()]
    if kind := names.whole.get(words) or names.whole.get(telling):
        return kind
    if any(match.start == 0 for match in names.counters.find(words)):
        return "COUNT"
    end = next((i for i, word in enumerate(telling) if word in names.prepositions), len(telling))
    first = names.first_words.get(telling[:1])
    return first or names.last_words.get(telling[:end][-1:])


@cache
def _names(lang: str) -> _Names:
    names, forms = load(AttributeNames, lang), load(Forms, lang)
    first, last = by_term(names.first_words).items(), by_term(names.last_words).items()
    return _Names(
        whole=Phrases([*zip(KINDS, KINDS), *by_term(names.names).items(), *first, *last], lang),
        first_words=Phrases(first, lang),
        last_words=Phrases(last, lang),
        counters=Phrases(by_term({"COUNT": names.counters}).items(), lang),
        fillers=frozenset(split_terms(names.fillers)),
        prepositions=frozenset(split_terms(forms.prepositions)),
    )
