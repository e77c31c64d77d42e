"""Letter sizes in one spelling."""

import re
from functools import cache

from ..words.spelling import fold
from .lexicon import Families, by_term, load

_LONGEST = 60
_WORD = re.compile(r"[^\W\d_]+|[^\s.:()\-]")
_SIZE = re.compile(r"(?:([2-9])x|(x*))([sl])|m")


def canonical_size(text: str, lang: str) -> str:
    """A letter size as XS, XL, XXL or 3XL, and any other size as written."""
    return letter_size(text, lang) or " ".join(text.split())


def letter_size(text: str, lang: str) -> str | None:
    """The letter size that a text spells, or several with slashes between."""
    if len(text) > _LONGEST:
        return None
    # "Large (L)" and "Small-Medium" give one size twice, and two sizes.
    sizes = [_one_size(part, lang) for part in re.split(r"[/(]", text)]
    if not all(sizes):
        sizes = [_one_size(part, lang) for part in text.split("-")]
    return "/".join(dict.fromkeys(filter(None, sizes))) if all(sizes) else None


def _one_size(text: str, lang: str) -> str | None:
    letters = _size_words(lang)
    spelt = ""
    for word in _WORD.findall(fold(text)):
        rest = word.lstrip("x")
        spelt += letters.get(word, word[: len(word) - len(rest)] + letters.get(rest, rest))
    match = _SIZE.fullmatch(spelt)
    if not match:
        return None
    extras = int(match[1] or len(match[2] or ""))
    return ("X" * extras if extras < 3 else f"{extras}X") + spelt[-1].upper()


@cache
def _size_words(lang: str) -> dict[str, str]:
    return by_term(load(Families, lang).size_words)
