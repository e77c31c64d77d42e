"""One spelling for a value that no closed list covers, and for a product's type."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from .inflection import singular
from .lexicon import CACHE_SIZE, Forms, by_term, load, load_table, split_terms
from .quantities import read_measure
from .sizes import canonical_size

_NAMES = {"BRAND", "MODEL"}
_NOUNS = {"MATERIAL", "INGREDIENT", "FLAVOR", "SCENT", "FORM"}
_ADJECTIVES = {
    *("COLOR", "PATTERN", "SHAPE", "FIT", "STYLE", "PREPARATION"),
    *("DIET", "ORIGIN", "FEATURE", "CONDITION"),
}

_TRADEMARK = re.compile("[®™©]")
# A hyphen stays in a range and as a minus sign.
_HYPHEN = re.compile(r"[-‐-―_](?!\d)|(?<=[^\W\d])[-‐-―_]")
_OUTER_MARKS = " ,;:!?|*"
_SHARE = re.compile(r"^\d{1,3}(?:[.,]\d+)? ?% ?| \(?\d{1,3}(?:[.,]\d+)? ?%\)?$")
_WHOLE_SHARE = re.compile(r"^100 ?% ?| 100 ?%$")
_LONGEST_COMPOUND = 3


class _Spelling(NamedTuple):
    words: dict[str, str]
    compounds: dict[str, str]
    derived_forms: dict[str, str]
    openers: tuple[str, ...]
    conjunction: str
    head_first: bool


@lru_cache(CACHE_SIZE)
def canonical_value(text: str, kind: str | None, lang: str) -> str:
    """A value of a retail kind as a filter would list it: "300 g", "wood", "Velox"."""
    if kind in _NAMES:
        return " ".join(_TRADEMARK.sub("", text).split())
    if kind == "SIZE":
        return canonical_size(text, lang)
    if reading := read_measure(text, kind, lang):
        return str(reading)
    spelling = _spelling(lang)
    value = _respell(text, spelling)
    value = (_SHARE if kind == "MATERIAL" else _WHOLE_SHARE).sub("", value) or value
    if kind in _NOUNS and value not in spelling.derived_forms:
        opener = next(filter(value.startswith, spelling.openers), "")
        value = value.removeprefix(opener) or value
        # A phrase that opens with its head is often a fixed plural: "frutti di bosco".
        if " " not in value or not spelling.head_first:
            value = singular(value, lang)
    elif kind in _ADJECTIVES:
        value = load_table("adjectives", lang).get(value, value)
    return spelling.derived_forms.get(value, value)


@lru_cache(CACHE_SIZE)
def canonical_type(text: str, lang: str) -> str:
    """A product's type in lower case, in the singular and in one spelling."""
    spelling = _spelling(lang)
    return _respell(singular(_respell(text, spelling), lang), spelling)


def _respell(text: str, spelling: _Spelling) -> str:
    plain = unicodedata.normalize("NFC", _TRADEMARK.sub("", text)).lower().replace("’", "'")
    words = [
        spelling.conjunction if word == "&" else spelling.words.get(word, word)
        for word in _HYPHEN.sub(" ", plain).strip(_OUTER_MARKS).split()
    ]
    respelt, start = [], 0
    while start < len(words):
        for end in range(min(start + _LONGEST_COMPOUND, len(words)), start, -1):
            if compound := spelling.compounds.get("".join(words[start:end])):
                break
        respelt.append(compound or words[start])
        start = end
    return " ".join(respelt or plain.split())


@cache
def _spelling(lang: str) -> _Spelling:
    forms = load(Forms, lang)
    openers = sorted(split_terms(forms.openers), key=len, reverse=True)
    return _Spelling(
        words=by_term(forms.spellings),
        compounds={re.sub("[ -]", "", term): term for term in split_terms(forms.compounds)},
        derived_forms=by_term(forms.derived_forms),
        openers=tuple(opener if opener.endswith("'") else f"{opener} " for opener in openers),
        conjunction=next(iter(split_terms(forms.conjunctions)), "&"),
        head_first=forms.head_first,
    )
