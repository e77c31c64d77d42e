"""Reads a measure or a count, and gives it in the one unit of its kind."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import isclose, prod
from typing import NamedTuple

import numpy as np

from .lexicon import CACHE_SIZE, Measures, load, split_terms
from .symbols import (
    BREAK,
    DASH,
    DOZEN,
    FIXED_COUNT,
    HALF,
    NUMBER,
    PACK,
    PIECE,
    SLASH,
    TIMES,
    TO,
    TOTAL,
    UNIT,
    WORD,
    Symbol,
    axes,
    read_symbols,
)
from .units import Unit, units

# A longer text is no quantity.
MAX_LENGTH = 200

# The units that each kind expects. A value of a kind that is not here is no quantity.
_EXPECTED: dict[str | None, tuple[str, ...]] = {
    "WEIGHT": ("g",),
    "VOLUME": ("ml",),
    "DIMENSIONS": ("mm",),
    "CAPACITY": ("GB", "mAh", "ml", "g"),
    "POWER": ("W", "V", "mAh"),
    "COUNT": ("",),
    "SIZE": (),
    None: (),
}
# What a unit's spelling means under a kind, where that is not what it usually means.
_MEANT = {
    ("ounce", "VOLUME"): "fluid_ounce",
    ("ounce", "CAPACITY"): "fluid_ounce",
}
_LARGER_AND_SMALLER = {("foot", "inch"), ("pound", "ounce")}

_NETWORK = re.compile(r"\s*[2-6]G\s*")
_GIGABYTES = re.compile(r"\s*(?:8|16|32|64|128|256|512) ?G\s*")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_NOUN = re.compile(r"[^\W\d]{2,}|\W")
_DECIMAL = re.compile(r"[0-9]*[.,]?[0-9]+")

_BESIDE_A_MEASURE = {"M", BREAK, SLASH, DASH, PACK, PIECE}

# Patterns over the roles of symbols.
_TERM = r"NH?(?:-?UH?(?:-?NU|N(?=x|$))?)?"
_CHAIN = re.compile(rf"(?:U;?)?{_TERM}(?:[-xt/]{_TERM})*")
_COUNT = re.compile(
    r"T;?o?N|N[PC]+oN(?![PC])|(?:Nx)*N-?[PC]+|[PC]+[o;]?-?x?N[PC]*|ND|D|K|(?<!N)xN|Nx(?!N)"
)
_BARE_COUNT = re.compile(r"N(?:xN)+|N[-t]N|(?<!w)(?<!w-)N")


class Quantity(NamedTuple):
    """One number, the ends of a range, or several dimensions. A count has the unit ""."""

    values: tuple[float, ...]
    unit: str


class Reading(NamedTuple):
    """A quantity, what stands between its numbers, and whether it was given in metric units."""

    quantity: Quantity
    separator: str = ""
    is_metric: bool = True

    def __str__(self) -> str:
        numbers = (np.format_float_positional(value, trim="-") for value in self.quantity.values)
        return f"{self.separator.join(numbers)} {self.quantity.unit}".rstrip()


def read_quantity(text: str, kind: str | None, lang: str) -> Quantity | None:
    """The quantity that a value of a retail kind states, if any."""
    reading = read_measure(text, kind, lang)
    return reading.quantity if reading else None


@lru_cache(CACHE_SIZE)
def pack_count(text: str, lang: str) -> int | None:
    """How many a multipack holds: 6 in "6x330ml" or "330 ml, pack of 6". A bare number has none."""
    if len(text) > MAX_LENGTH:
        return None
    return _Parse(text, None, lang).count()


@lru_cache(CACHE_SIZE)
def read_measure(text: str, kind: str | None, lang: str) -> Reading | None:
    """A value's quantity. Where its kind promises none, the value must hold nothing else."""
    if kind not in _EXPECTED or len(text) > MAX_LENGTH:
        return None
    expected = _EXPECTED[kind]
    if kind != "WEIGHT" and _NETWORK.fullmatch(text):
        return None
    if kind == "CAPACITY" and _GIGABYTES.fullmatch(text):
        text = f"{text.rstrip()}B"
    parse = _Parse(text, kind, lang)
    count = parse.count()
    counted = Reading(Quantity((float(count),), "")) if count else None
    if kind == "COUNT":
        # "1 pack (28 sticks)" holds 28.
        return counted if count and count > 1 else parse.bare_count() or counted
    if not expected and set(_COUNT.sub("", parse.roles)) - _BESIDE_A_MEASURE:
        return None
    fitting = [reading for reading in parse.measures if reading.quantity.unit in expected]
    if not parse.measures:
        return None if expected else counted
    return _most_exact(fitting or parse.measures)


def _most_exact(readings: list[Reading]) -> Reading:
    """The first reading, unless a metric one says the same: "17.6 oz (500 g)", "5 oz (148 ml)"."""
    first = readings[0]
    for reading in readings:
        comparable = {first.quantity.unit, reading.quantity.unit}
        same = isclose(first.quantity.values[0], reading.quantity.values[0], rel_tol=0.1)
        if reading.is_metric and same and (len(comparable) == 1 or comparable == {"g", "ml"}):
            return reading
    return first


class _Term(NamedTuple):
    """A number in a chain, the role that joins it to the one before, and its own unit if any."""

    joint: str
    amount: float
    unit: Unit | None


class _Parse:
    """The measures in a text. In `roles`, their symbols have become M."""

    def __init__(self, text: str, kind: str | None, lang: str) -> None:
        self._kind = kind
        self._whole_units, self._thousands_mark = _conventions(lang)
        self._symbols = self._settle(read_symbols(text, lang), axes(lang))
        self._multipliers: list[int] = []
        self.measures: list[Reading] = []
        roles = "".join(symbol.role for symbol in self._symbols)
        self.roles = _CHAIN.sub(self._take_chain, roles)

    def count(self) -> int | None:
        """The pieces in all packs together, where a word or a sign marks a count."""
        # The first count of packs, and the first of pieces.
        counts: dict[bool, int] = {}
        for match in _COUNT.finditer(self.roles):
            count = prod(self._numbers(match))
            if count < 1 or count % 1:
                continue
            if match[0].startswith(TOTAL):
                return int(count)
            # "6 x 330 ml (pack of 6)" says the same thing twice.
            if count not in self._multipliers:
                counts.setdefault(PIECE in match[0], int(count))
        factors = [*self._multipliers, *counts.values()]
        return prod(factors) if factors else None

    def bare_count(self) -> Reading | None:
        """The count in a value that is known to be one: "24", "60 softgels", "8-10"."""
        match = _BARE_COUNT.search(_COUNT.sub(lambda count: BREAK * len(count[0]), self.roles))
        if not match or self._is_combination(self._symbols, match.end()):
            return None
        # What is counted is a word. The k of 14k and the 4 of A4 are parts of a code.
        after = self._symbols[match.end() : match.end() + 1]
        if any(symbol.role == WORD and not _NOUN.fullmatch(symbol.text) for symbol in after):
            return None
        numbers = tuple(self._numbers(match))
        if not all(number >= 1 and number % 1 == 0 for number in numbers):
            return None
        return Reading(Quantity((prod(numbers),) if TIMES in match[0] else numbers, ""), "-")

    def _numbers(self, match: re.Match[str]) -> Iterator[float]:
        for symbol in self._symbols[match.start() : match.end()]:
            if symbol.role == DOZEN:
                yield 12.0
            elif symbol.role in (NUMBER, FIXED_COUNT):
                yield self._value(symbol, None)

    def _settle(self, symbols: list[Symbol], sides: frozenset[str]) -> list[Symbol]:
        """Decide which spellings of units are units here, and drop the names of sides."""
        has_length = any(symbol.unit and units()[symbol.unit].base == "mm" for symbol in symbols)
        if self._kind == "DIMENSIONS" or has_length and not _EXPECTED[self._kind]:
            symbols = [symbol for symbol in symbols if symbol.text not in sides]
        if len(symbols) == 1 and symbols[0].text in self._whole_units:
            return [Symbol(NUMBER, "1"), *symbols] if _EXPECTED[self._kind] else symbols
        return [
            Symbol(WORD, symbol.text) if symbol.unit and not self._is_unit(symbols, i) else symbol
            for i, symbol in enumerate(symbols)
        ]

    def _is_unit(self, symbols: list[Symbol], i: int) -> bool:
        symbol = symbols[i]
        # A cup of a coffee maker or a bra is no measure, nor is the M of a shoe size.
        if symbol.unit == "cup":
            return self._kind == "VOLUME"
        if self._kind == "SIZE" and len(symbol.text) == 1 and symbol.text.isalpha():
            return False
        is_rate = "".join(after.role for after in symbols[i + 1 : i + 3]) in ("/U", "/w")
        return not is_rate and not self._is_combination(symbols, i)

    @staticmethod
    def _is_combination(symbols: list[Symbol], i: int) -> bool:
        """Whether the "in 1" of "3 in 1" starts here."""
        rest = [symbol for symbol in symbols[i : i + 5] if symbol.role != DASH]
        if len(rest) < 2 or rest[0].text != "in" or rest[1].role != NUMBER:
            return False
        is_one = rest[1].text == "1" or rest[1].number == 1
        return is_one and (len(rest) == 2 or rest[2].role in (WORD, BREAK))

    def _take_chain(self, match: re.Match[str]) -> str:
        symbols = self._symbols[match.start() : match.end()]
        leading = None
        if symbols[0].role == UNIT and UNIT not in match[0][1:]:
            # A unit may come first, as in "kg 1", but V8 and M 10 are names.
            leading = self._unit(symbols[0])
            fits = leading.base in _EXPECTED[self._kind]
            if not symbols[0].text.isalpha() or len(symbols[0].text) == 1 and not fits:
                return match[0]
        elif UNIT not in match[0]:
            return match[0]
        first = match[0].index(NUMBER)
        terms = self._terms(symbols[first:], leading)
        if not all(term.amount > 0 for term in terms):
            return WORD * len(symbols)
        self._add_measures(self._place(leading, terms) if leading else terms)
        return "M" * len(symbols)

    def _terms(self, symbols: list[Symbol], leading: Unit | None) -> list[_Term]:
        terms: list[_Term] = []
        joint = ""
        for i, symbol in enumerate(symbols):
            if symbol.role == NUMBER:
                later = (self._unit(after) for after in symbols[i:] if after.role == UNIT)
                terms.append(_Term(joint, self._value(symbol, next(later, leading)), None))
            elif symbol.role == HALF:
                terms[-1] = terms[-1]._replace(amount=terms[-1].amount + 0.5)
            elif symbol.role == UNIT:
                terms[-1] = terms[-1]._replace(unit=self._unit(symbol))
            joint = symbol.role if symbol.role in (TIMES, TO, DASH, SLASH) else ""
        return _add_up_parts(terms)

    @staticmethod
    def _place(unit: Unit, terms: list[_Term]) -> list[_Term]:
        """Give a leading unit to its number: the 80 of both "g 80x3" and "g 3x80"."""
        place = len(terms) - 1
        if unit.base != "mm" and terms[-1].joint == TIMES:
            amounts = [term.amount for term in terms]
            place = amounts.index(max(amounts)) if unit.factor <= 1 else 0
        return [term._replace(unit=unit) if i == place else term for i, term in enumerate(terms)]

    def _add_measures(self, terms: list[_Term]) -> None:
        # What follows a unit with a slash, a dash or nothing between restates the measure in
        # another unit, as in "8 oz / 237 ml", or gives another one.
        for i in range(1, len(terms)):
            before, joint = terms[i - 1].unit, terms[i].joint
            after = next((term.unit for term in terms[i:] if term.unit), None)
            if (
                before
                and before != after
                and joint != TIMES
                and not _is_range(terms[i - 1 : i + 1])
            ):
                self._add_measures(terms[:i])
                self._add_measures([terms[i]._replace(joint=""), *terms[i + 1 :]])
                return
        own = [term.unit for term in terms if term.unit]
        if not own:
            return
        if own[0].base != "mm":
            terms = self._without_multipliers(terms)
        values, unit = [], own[-1]
        for term in reversed(terms):
            unit = term.unit or unit
            if unit.base == own[0].base:
                values.append(_convert(term.amount, unit))
        joints = {term.joint for term in terms[1:]}
        separator = " x " if TIMES in joints else "/" if SLASH in joints else "-"
        quantity = Quantity(tuple(reversed(values)), own[0].base)
        self.measures.append(Reading(quantity, separator, own[0].is_metric))

    def _without_multipliers(self, terms: list[_Term]) -> list[_Term]:
        kept = []
        for term, after in zip(terms, [*terms[1:], None]):
            # "24-12 oz" cannot be a range.
            falls = after and after.joint == DASH and after.amount <= term.amount
            multiplies = term.joint == TIMES or after and after.joint == TIMES or falls
            if term.unit or not multiplies:
                kept.append(term)
            elif term.amount % 1 == 0:
                self._multipliers.append(int(term.amount))
        return kept

    def _unit(self, symbol: Symbol) -> Unit:
        return units()[_MEANT.get((symbol.unit, self._kind or ""), symbol.unit)]

    def _value(self, symbol: Symbol, unit: Unit | None) -> float:
        """A number's value, or 0 for digits that are no number, such as 1.2.3."""
        if symbol.number is not None:
            return float(symbol.number)
        digits = symbol.text
        if grouped := _GROUPED.fullmatch(digits):
            mark, usual = grouped[1], self._thousands_mark
            # Where the language does not tell, 1.500 g is whole grams and 1.500 kg is not.
            groups = mark == usual if usual else unit is None or unit.factor <= 1
            if groups or not _DECIMAL.fullmatch(digits):
                digits = digits.replace(mark, "")
        return float(digits.replace(",", ".")) if _DECIMAL.fullmatch(digits) else 0.0


@cache
def _conventions(lang: str) -> tuple[list[str], str]:
    measures = load(Measures, lang)
    return split_terms(measures.whole_units), measures.thousands_mark


def _is_range(pair: Sequence[_Term]) -> bool:
    """Whether two terms in different units rise, as in "500 g - 1 kg"."""
    low, high = pair
    if not (low.unit and high.unit and low.unit.base == high.unit.base):
        return False
    rises = high.amount * high.unit.factor > 1.1 * low.amount * low.unit.factor
    return rises and high.joint in (TO, DASH)


def _add_up_parts(terms: list[_Term]) -> list[_Term]:
    """Make one term of "1 lb 4 oz", of 5' 3" and of 5'3."""
    merged = terms[:1]
    for term in terms[1:]:
        last, part = merged[-1], term.unit or units()["inch"]
        adjoins = term.joint == "" or term.joint == DASH and term.unit
        if last.unit and adjoins and (last.unit.name, part.name) in _LARGER_AND_SMALLER:
            share = term.amount * part.factor / last.unit.factor
            if share < 0.999:
                merged[-1] = last._replace(amount=last.amount + share)
                continue
        merged.append(term)
    return merged


def _convert(amount: float, unit: Unit) -> float:
    """Metric amounts keep their digits. Others get three, or all those before the point."""
    value = amount * unit.factor
    if unit.is_metric:
        return float(f"{value:.12g}")
    # Halves round up.
    value *= 1 + 1e-12
    return float(round(value)) if value >= 100 else float(f"{value:.3g}")
