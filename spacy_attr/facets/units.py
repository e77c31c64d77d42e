"""The units that quantities are given in, and the symbols that every language shares."""

import json
from functools import cache
from math import log10
from pathlib import Path
from typing import NamedTuple

FACTORS = Path(__file__).with_name("units.json")

# Keys are pint's names.
SYMBOLS = {
    "microgram": "mcg, μg",
    "milligram": "mg",
    "gram": "g, gr",
    "hectogram": "hg",
    "kilogram": "kg",
    "ounce": "oz",
    "pound": "lb, lbs",
    "milliliter": "ml, cc, cm3",
    "centiliter": "cl",
    "deciliter": "dl",
    "liter": "l, lt",
    "fluid_ounce": "fl oz, floz",
    "millimeter": "mm",
    "centimeter": "cm",
    "meter": "m",
    "kilometer": "km",
    "inch": '"',
    "foot": "', ft",
    "megabyte": "mb",
    "gigabyte": "gb",
    "terabyte": "tb",
    "watt": "w",
    "kilowatt": "kw",
    "volt": "v, vdc, vac",
    "kilovolt": "kv",
    "milliampere_hour": "mah",
    "ampere_hour": "ah",
}


class Unit(NamedTuple):
    """A unit as a multiple of the one in which its quantities are given."""

    name: str
    base: str
    factor: float

    @property
    def is_metric(self) -> bool:
        """Whether converting it only moves the decimal point."""
        return log10(self.factor).is_integer()


@cache
def units() -> dict[str, Unit]:
    """Every unit, by pint's name."""
    factors = json.loads(FACTORS.read_text(encoding="utf8"))
    return {name: Unit(name, base, factor) for name, (base, factor) in factors.items()}
