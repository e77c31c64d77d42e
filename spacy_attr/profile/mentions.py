"""A labelled pair as a profile counts it: in one form, with a short quote."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ..facets import singular
from ..facets.lexicon import CACHE_SIZE
from ..facets.sizes import letter_size
from ..tables.findings import excerpt
from ..tables.layouts import normalise

POSITIVE, NEGATIVE, NEUTRAL = POLARITIES = ("positive", "negative", "neutral")

_CONTEXT_CHARACTERS = 90
_SHORTEST_GOOD_QUOTE = 25


class Value(NamedTuple):
    """What is said of a noun. "Clean", "not clean" and a wish for "clean" are three values."""

    text: str
    negated: bool
    hypothetical: bool


class Quote(NamedTuple):
    """The words around a value. The better of two quotes sorts first."""

    is_fragment: bool
    doubt: float
    text: str
    polarity: str  # Empty if it is no opinion.


class Mention(NamedTuple):
    """One labelled pair."""

    label: str
    noun: str  # Empty if the text names none.
    value: Value
    spelling: str  # How this mention would have its value shown.
    degree: str
    polarity: str
    quote: Quote | None


def read_mention(pair: Mapping[str, Any], lang: str) -> Mention:
    """From a row of the long layout, which needs only `label`, `noun` and `value`."""
    text, spelling = _value_forms(pair["value"], pair.get("canonical"), lang)
    polarity = pair.get("polarity") or ""
    return Mention(
        pair["label"],
        "" if _lacks_noun(pair) else singular(normalise(pair["noun"]), lang),
        Value(text, bool(pair.get("negated")), bool(pair.get("hypothetical"))),
        spelling,
        normalise(pair.get("degree") or ""),
        polarity,
        _quote(pair, polarity) if pair.get("sentence") else None,
    )


@lru_cache(CACHE_SIZE)
def _value_forms(written: str, canonical: str | None, lang: str) -> tuple[str, str]:
    """The form in which a value is counted, and the one in which it is shown."""
    shown = canonical or normalise(written)
    size = letter_size(shown, lang)
    # A small room is counted with size S, but not shown so.
    if shown == letter_size(written, lang) and shown != written.upper():
        shown = normalise(written)
    return normalise(size or shown), shown


def _lacks_noun(pair: Mapping[str, Any]) -> bool:
    """A value with no noun has its whole passage in the noun's place."""
    return "start" in pair and pair["noun_start"] <= pair["start"] < pair["end"] <= pair["noun_end"]


def _quote(pair: Mapping[str, Any], polarity: str) -> Quote:
    sentence, value = pair["sentence"], " ".join(pair["value"].split())
    start = max(sentence.find(value), 0)
    text = excerpt(sentence, start, start + len(value), _CONTEXT_CHARACTERS)
    is_fragment = text != sentence or len(text) < _SHORTEST_GOOD_QUOTE
    return Quote(is_fragment, 1 - pair.get("score", 1), text, polarity)
