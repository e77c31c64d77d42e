"""Cuts a measure into numbers, units and the words that join them.

Each symbol has a role of one letter, so that the grammar of measures is a regular expression.
"""

import re
from collections.abc import Iterator
from functools import cache
from math import gcd
from typing import NamedTuple

from ..words.spelling import fold
from .lexicon import Measures, by_term, load, split_terms
from .units import SYMBOLS, units

NUMBER, UNIT, DOZEN, HALF, FIXED_COUNT = "N", "U", "D", "H", "K"
TIMES, TO, DASH, SLASH, OF = "x", "t", "-", "/", "o"
PACK, PIECE, TOTAL, BREAK, WORD = "P", "C", "T", ";", "w"

_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_OPTIONAL_PLURAL = re.compile(r"(?<=[a-z])\([a-z]\)")
_MARKS = str.maketrans(
    dict.fromkeys("“”", '"')
    | dict.fromkeys("′‘`", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("×*", "x")
    | {"⁄": "/", "~": "-"}
)
_PIECE = re.compile(
    r"""
    (?:(?P<whole>[0-9]+)(?:\ *-\ *|\ +))?(?P<above>[0-9]{1,2})/(?P<below>[0-9]{1,2})(?![.,]?[0-9])
    | [0-9]{1,3}(?:\ 000)+(?![0-9])
    | (?:(?<![\w.])\.)?[0-9]+(?:[.,][0-9]+)*
    | (?:[cm]?m|ft|in)[23](?![\w.,])
    | [^\W\d_]+
    | [^\s.]
    """,
    re.VERBOSE,
)
_WHOLE_OR_MARK = re.compile(r"[0-9]+|[-/]")
_DENOMINATORS = {2, 3, 4, 8, 16, 32, 64}
_LONGEST_PHRASE = 4


class Symbol(NamedTuple):
    """A role, the text that has it, and a number's value or a unit's name.

    A number in digits has no value yet, since its unit may decide what a comma means.
    """

    role: str
    text: str
    number: float | None = None
    unit: str = ""


def read_symbols(text: str, lang: str) -> list[Symbol]:
    """The symbols of a text, with the longest known phrase taken at each place."""
    vocabulary = _vocabulary(lang)
    pieces = list(_pieces(text, lang))
    symbols: list[Symbol] = []
    start = 0
    while start < len(pieces):
        for end in range(min(start + _LONGEST_PHRASE, len(pieces)), start, -1):
            if symbol := vocabulary.get(" ".join(piece.text for piece in pieces[start:end])):
                break
        symbols.append(symbol or pieces[start])
        start = end
    return symbols


@cache
def axes(lang: str) -> frozenset[str]:
    """The words and letters that say which side of a thing was measured."""
    return frozenset(["l", "w", "h", "d", "ø", *split_terms(load(Measures, lang).axes)])


def _pieces(text: str, lang: str) -> Iterator[Symbol]:
    # The last space keeps a closing foot mark, which folding would take for an accent.
    text = fold(_VULGAR_FRACTION.sub(r" \g<0>", text) + " ").translate(_MARKS)
    text = _OPTIONAL_PLURAL.sub("", text.replace("''", '"'))
    vocabulary = _vocabulary(lang)
    code_end = -1
    for match in _PIECE.finditer(text):
        piece = match[0]
        if piece[-1] in "0123456789" and not piece[0].isalpha():
            # Digits that continue an unknown word, as in A4 or PS5, are part of a code.
            yield from [Symbol(WORD, piece)] if match.start() == code_end else _numbers(match)
        elif piece == "-":
            if text[match.end() : match.end() + 3].lstrip(" .")[:1].isdigit():
                yield Symbol(DASH, piece)
        elif piece in "()[],;:":
            yield Symbol(BREAK, piece)
        else:
            known = piece in vocabulary or piece in axes(lang)
            if not known and (parts := _split_at_times(piece, lang)):
                yield from (Symbol(WORD, part) for part in parts)
                continue
            if piece.isalpha() and (not known or _is_number_word(piece, lang)):
                code_end = match.end()
            yield Symbol(WORD, piece)


def _is_number_word(word: str, lang: str) -> bool:
    return word in _vocabulary(lang) and _vocabulary(lang)[word].role == NUMBER


def _split_at_times(word: str, lang: str) -> list[str]:
    """The parts of the "cmx" in "80cmx28cm", or none if the word is no such run."""
    parts = [part for part in word.partition("x") if part]
    return parts if all(part in _vocabulary(lang) or part in axes(lang) for part in parts) else []


def _numbers(match: re.Match[str]) -> list[Symbol]:
    if not match["below"]:
        return [Symbol(NUMBER, match[0].replace(" ", ""))]
    above, below = int(match["above"]), int(match["below"])
    if 0 < above < below and (above == 1 or below in _DENOMINATORS and gcd(above, below) == 1):
        return [Symbol(NUMBER, match[0], int(match["whole"] or 0) + above / below)]
    # 12/24 V names two voltages.
    parts = _WHOLE_OR_MARK.findall(match[0])
    return [Symbol(NUMBER if part.isdigit() else part, part) for part in parts]


@cache
def _vocabulary(lang: str) -> dict[str, Symbol]:
    measures = load(Measures, lang)
    roles = {
        TIMES: f"x, {measures.times}",
        SLASH: "/",
        TO: measures.to,
        OF: measures.of,
        PACK: measures.packs,
        PIECE: measures.pieces,
        TOTAL: measures.total,
        DOZEN: measures.dozens,
        HALF: measures.and_a_half,
    }
    spellings = by_term(SYMBOLS) | by_term(measures.units)
    symbols = [
        *(Symbol(role, term) for term, role in by_term(roles).items()),
        *(Symbol(NUMBER, term, number) for term, number in measures.numbers.items()),
        *(Symbol(FIXED_COUNT, term, count) for term, count in measures.counts.items()),
        *(Symbol(UNIT, term, unit=units()[name].name) for term, name in spellings.items()),
    ]
    return {symbol.text: symbol for symbol in symbols}
