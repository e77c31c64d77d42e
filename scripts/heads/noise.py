"""The ways in which people type one name differently. Each keeps its brackets intact."""

import re
import unicodedata
from random import Random
from string import ascii_lowercase

_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_FINAL_ACCENT = re.compile(r"(?<=[aeiouAEIOU])[\u0300\u0301](?!\w)")


def with_typo(name: str, random: Random) -> str:
    """Drop, add, replace or swap a letter in one word of four or more letters."""
    words = list(_LONG_WORD.finditer(name))
    if not words:
        return name
    word = random.choice(words)
    at, letter = random.randrange(word.start(), word.end() - 1), random.choice(ascii_lowercase)
    first, second = name[at], name[at + 1]
    typed = random.choice([second, first + letter + second, first + letter, second + first])
    return name[:at] + typed + name[at + 2 :]


def with_typed_accents(name: str, mark: str = "'") -> str:
    """Type a final accent as a mark after its vowel: ragu'."""
    return unicodedata.normalize("NFC", _FINAL_ACCENT.sub(mark, unicodedata.normalize("NFD", name)))


def vary(name: str, random: Random) -> str:
    """A random retyping. Case changes only the tokenization, since the tagger folds words."""
    if random.random() < 0.2:
        name = with_typo(name, random)
    if random.random() < 0.3:
        name = with_typed_accents(name, random.choice("'''’`"))
    if random.random() < 0.03:
        name += random.choice([".", " ", "!", " *", " -"])
    return random.choice([name, name, name, name.lower(), name.upper(), name.title()])
