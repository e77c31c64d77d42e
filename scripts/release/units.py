"""Write the table of unit factors from pint, so that the package never has to import it."""

import json

import pint

from spacy_attr.facets.lexicon import LANGUAGES, Measures, load
from spacy_attr.facets.units import FACTORS, SYMBOLS

# The units that quantities are given in, and pint's names for them.
BASES = {
    "g": "gram",
    "ml": "milliliter",
    "mm": "millimeter",
    "GB": "gigabyte",
    "W": "watt",
    "V": "volt",
    "mAh": "milliampere_hour",
}


def unit_factors() -> dict[str, tuple[str, float]]:
    """The base and the factor of every unit that some language spells."""
    registry: pint.UnitRegistry = pint.UnitRegistry()
    names = set(SYMBOLS)
    for path in LANGUAGES.glob("*/measures.py"):
        names.update(load(Measures, path.parent.name).units)
    return {
        name: (symbol, float(f"{registry.Quantity(1, name).m_as(base):.12g}"))
        for symbol, base in BASES.items()
        for name in sorted(names)
        if registry.Quantity(1, name).is_compatible_with(base)
    }


def main() -> None:
    rows = (f"  {json.dumps(name)}: {json.dumps(row)}" for name, row in unit_factors().items())
    FACTORS.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf8")


if __name__ == "__main__":
    main()
