"""TASTEset's ingredient lines, with its authors' spans as heads and `retail` values."""

import csv
import json
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from spacy_attr.formats.marks import Mark, MarkedText, Range, title_mark

from ..paths import data_file
from .heldout import without_heldout
from .labels import Labelled

CATEGORY = "ingredient"
# A longer span is an instruction to the cook, and no value.
LONGEST_VALUE = 4

_LABELS = {
    "PROCESS": "PREPARATION",
    "COLOR": "COLOR",
    "TASTE": "FLAVOR",
    "DIET": "DIET",
    "PART": "FORM",
    "UNIT": "FORM",
    "PURPOSE": "PURPOSE",
    "TRADE_NAME": "BRAND",
    "PHYSICAL_QUALITY": "FEATURE",
}
# TASTEset's qualities and tastes cover several attributes. The first pattern that fits decides.
_QUALITIES = {
    "DIET": r"\b(low|reduced|free|organic|lean|skim|unsalted|unsweetened|whole[ -](wheat|grain))\b",
    "DIMENSIONS": r"\d.*\b(inch|inches|cm|mm)\b",
    "SIZE": r"\b(large|medium|small|mini|miniature|big|jumbo|baby)\b",
    "FORM": r"\b(whole|powdered|granulated|instant|boneless|skinless|bone-in|fine|coarse|liquid)\b",
    "PREPARATION": r"\b(fresh|frozen|raw|cold|warm|boiling|temperature|(?!\w*sweet)\w{3,}ed)\b",
}
_UNITS = {
    "VOLUME": r"(c|cup|\w+spoon|tsp|tbsp?|fl.*|m?l|\w*lit(er|re)|pint|quart|gallon)s?",
    "WEIGHT": r"ounces?|oz|lbs?|pounds?|\w*grams?|gm?s?|kg",
    "DIMENSIONS": r"inch|inches|cm",
}
_POURED = re.compile(
    r"\b(juice|water|milk|rum|vodka|gin|tequila|whiske?y|brandy|bourbon|liqueur|vermouth|wine|"
    r"beer|soda|ale|broth|stock|syrup|schnapps|sec)$"
)
# TASTEset marks a colour or a taste even where it is a word of the food's name.
_IN_A_NAME = re.compile(
    r"sweet (potato|corn|pepper)|green (bean|onion|tea)|(black|white|red) (bean|wine|pepper$)|"
    r"brown sugar|(white|dark) chocolate|hot (sauce|dog|pepper)|sour cream|heavy (whipping )?cream"
)
_ANOTHER_ITEM = re.compile(r"\b(or|and)\b|[&/]|^, $", re.IGNORECASE)


class _Entity(NamedTuple):
    start: int
    end: int
    type: str


@cache
def ingredient_lines() -> list[Labelled]:
    """The distinct lines that name a food and are not held out."""
    lines = {line.text: line for line in (_mark(*item) for item in _read()) if line.heads}
    kept = without_heldout(lines.values(), lambda line: line.text)
    return [Labelled(line, CATEGORY) for line in kept]


def _read() -> Iterator[tuple[str, list[_Entity]]]:
    """Each line with its entities. Of one that is in several parts, the first part stands."""
    with data_file("tasteset/TASTEset.csv").open(encoding="utf8", newline="") as file:
        for row in csv.DictReader(file):
            entities = sorted(
                _Entity(int(span[1]), int(span[2]), entity["type"])
                for entity in json.loads(row["ingredients_entities"])
                if (span := re.search(r"(\d+), (\d+)", entity["span"]))
            )
            for line in re.finditer(r"\S(?:.*\S)?", row["ingredients"]):
                first, last = line.span()
                inside = (e for e in entities if first <= e.start < e.end <= last)
                yield line[0], [_Entity(a - first, b - first, type_) for a, b, type_ in inside]


def _mark(text: str, entities: list[_Entity]) -> MarkedText:
    heads = _heads(text, entities)
    poured = any(_POURED.search(text[start:end].lower()) for start, end in heads)
    marks = list[Mark]()
    for entity, following in zip(entities, [*entities[1:], None]):
        start, end, label = _value(text, entity, following, poured=poured)
        taken = [*heads, *(mark[:2] for mark in marks)]
        if label and not any(start < b and a < end for a, b in taken):
            marks.append(title_mark(start, end, (label,)))
    return MarkedText(text, tuple(marks), tuple(heads))


def _heads(text: str, entities: list[_Entity]) -> list[Range]:
    """The first food, and any alternatives or further items outside parentheses."""
    foods = [entity for entity in entities if entity.type == "FOOD"]
    heads = list[Range]()
    for start, end, _ in foods or [entity for entity in entities if entity.type == "TRADE_NAME"]:
        aside = text.count("(", 0, start) > text.count(")", 0, start)
        if not heads or (not aside and _ANOTHER_ITEM.search(text[heads[-1][1] : start])):
            before = (entity.start for entity in entities if entity.end == start - 1)
            named = (at for at in before if _IN_A_NAME.match(text[at:end].lower()))
            heads.append((next(named, start), end))
    return heads


def _value(
    text: str, entity: _Entity, following: _Entity | None, *, poured: bool
) -> tuple[int, int, str | None]:
    """An entity's range and label. A quantity takes in a unit of measure that follows it."""
    start, end, type_ = entity
    value = text[start:end].lower()
    if type_ == "QUANTITY":
        if following and following.type == "UNIT" and not text[end : following.start].strip(" -"):
            unit = text[following.start : following.end].lower()
            if label := _measure(unit):
                return start, following.end, "VOLUME" if poured and unit[0] == "o" else label
        return start, end, "COUNT" if any(map(str.isnumeric, value)) else None
    if len(value.split()) > LONGEST_VALUE or (type_ == "UNIT" and _measure(value)):
        return start, end, None
    patterns = _QUALITIES.items() if type_ in ("PHYSICAL_QUALITY", "TASTE") else ()
    fitting = (label for label, pattern in patterns if re.search(pattern, value))
    return start, end, next(fitting, _LABELS.get(type_))


def _measure(unit: str) -> str | None:
    fitting = (label for label, units in _UNITS.items() if re.fullmatch(units, unit.rstrip(".")))
    return next(fitting, None)
