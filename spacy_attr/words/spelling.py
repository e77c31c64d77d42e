"""Spelling variants of a word: case, accents and single typos."""

import re
import string
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
_HELD_LETTER = re.compile(r"(.)\1{2,}")


def fold(word: str) -> str:
    """The form under which a word is looked up: ragù, RAGU and ragu' all give ragu."""
    if not word.isascii():
        bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", word))
        word = unicodedata.normalize("NFC", bare).replace("’", "'")
    word = word.lower()
    return word.rstrip("'`") or word


def respellings(word: str) -> list[str]:
    """Every string one typo away, and the word without held letters ("gooood")."""
    found = [_HELD_LETTER.sub(r"\1\1", word), _HELD_LETTER.sub(r"\1", word)]
    for cut in range(len(word) + 1):
        left, right, rest = word[:cut], word[cut:], word[cut + 1 :]
        found += [f"{left}{letter}{right}" for letter in string.ascii_lowercase]
        if right:
            found += [f"{left}{letter}{rest}" for letter in string.ascii_lowercase]
            found += (left + rest, left + rest[:1] + right[0] + rest[1:])
    return found
