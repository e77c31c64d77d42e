"""A product's record as a shop would import it: its type, canonical values, and numbers."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import isclose
from operator import itemgetter
from typing import Any, NamedTuple

import pyarrow as pa

from ..facets import canonical_type, kind_of_attribute, pack_count
from ..facets.quantities import Reading, read_measure
from .columns import distinct_names, fold_name
from .findings import Findings, Pair, own_pairs
from .layouts import ERROR, Contents, LaidOut, errors, sparse_column

TYPE, CATEGORY, SCORE = "type", "category", "score"
SEPARATOR = "|"

# The numeric columns of each kind of attribute, by unit. A length may be one of three dimensions.
_NUMBER_COLUMNS = {
    "WEIGHT": {"g": ["g"]},
    "VOLUME": {"ml": ["ml"]},
    "DIMENSIONS": {"mm": ["mm", "2_mm", "3_mm"]},
    "COUNT": {"": ["pieces"]},
    "CAPACITY": {"GB": ["gb"], "mAh": ["mah"], "ml": ["ml"], "g": ["g"]},
    "POWER": {"W": ["w"], "V": ["v"], "mAh": ["mah"]},
}
# Shops round a measure when they restate it in other units: 5 ft, 1.5 m.
_ROUNDING = 0.1
# What may stand between the two counts of "12 Count (Pack of 3)".
_COUNT_GAP = 3
_LIKELY = 0.5
_NO_NAME = re.compile(r"[\W_]+")


class Value(NamedTuple):
    """A canonical value, and the pair that it comes from."""

    text: str
    pair: Pair
    reading: Reading | None = None


class Record(NamedTuple):
    """A product's facets. Its score is that of the least sure."""

    type: str | None
    category: str | None
    values: dict[str, list[Value]]
    score: float | None


class RecordReader:
    """Makes the records of one pipeline's findings."""

    def __init__(self, contents: Contents) -> None:
        self._lang = contents.lang
        kinds = ((label, kind_of_attribute(label, self._lang)) for label in contents.labels)
        self.measured = {label: kind for label, kind in kinds if kind and kind in _NUMBER_COLUMNS}
        counts = [label for label, kind in self.measured.items() if kind == "COUNT"]
        self._count = counts[0] if len(counts) == 1 else None

    def read(self, row: Findings) -> Record:
        """The type in one spelling, and each attribute's distinct values in text order."""
        values: dict[str, list[Value]] = {}
        for pair in own_pairs(row.pairs):
            if text := pair["canonical"]:
                values.setdefault(pair["label"], []).append(Value(text, pair))
        for label, found in values.items():
            if label in self.measured:
                found = self._measures(row, found, self.measured[label])
            values[label] = found if len(found) == 1 else _distinct(found)
        if self._count and self._count not in values and (count := self._multipack(values)):
            values[self._count] = [count]
        scores = [value.pair["score"] for found in values.values() for value in found]
        scores += filter(None, (row.head_score, row.category_score))
        product_type = row.head and canonical_type(row.head, self._lang)
        return Record(product_type, row.category, values, min(scores, default=None))

    def _measures(self, row: Findings, values: list[Value], kind: str) -> list[Value]:
        values = [
            Value(text, pair, read_measure(pair["value"], kind, self._lang))
            for text, pair, _ in values
        ]
        if len(values) == 1:
            return values
        if kind == "COUNT":
            return self._total(row, values)
        values = _distinct(values)
        metric = [v.reading for v in values if v.reading and v.reading.is_metric][:3]
        return [value for value in values if not _restates(value.reading, metric)]

    def _total(self, row: Findings, counts: list[Value]) -> list[Value]:
        """Two different counts side by side are packs and their pieces."""
        first, second = (value.pair for value in counts[:2])
        gap = second["start"] - first["end"]
        if counts[0].text == counts[1].text or not 0 <= gap <= _COUNT_GAP:
            return counts
        text = row.texts[first["source"]].text[first["start"] : second["end"]]
        total = read_measure(text, "COUNT", self._lang)
        if total is None or total in (counts[0].reading, counts[1].reading):
            return counts
        return [Value(str(total), min(first, second, key=lambda pair: pair["score"]), total)]

    def _multipack(self, values: dict[str, list[Value]]) -> Value | None:
        """The 6 of a volume or a weight such as 6x330ml."""
        for label, found in values.items():
            pair = found[0].pair
            is_amount = self.measured.get(label) in ("WEIGHT", "VOLUME")
            if is_amount and (count := pack_count(pair["value"], self._lang)):
                return Value(str(count), pair, read_measure(str(count), "COUNT", self._lang))
        return None


def facets(rows: Sequence[Findings], contents: Contents) -> LaidOut:
    """A row for each product: a column for each attribute, and one for each of its units."""
    reader = RecordReader(contents)
    records = list(map(reader.read, rows))
    found: dict[str, list[tuple[int, list[Value]]]] = {label: [] for label in contents.labels}
    for place, record in enumerate(records):
        for label, values in record.values.items():
            found[label].append((place, values))
    fixed = [TYPE] * contents.heads + [CATEGORY] * contents.categories
    columns = [(key, pa.array([getattr(r, key) for r in records], pa.string())) for key in fixed]
    for label, filled in found.items():
        name = _column_name(label)
        cells = ((place, SEPARATOR.join([v.text for v in values])) for place, values in filled)
        columns.append((name, sparse_column(cells, len(rows), pa.string())))
        for unit, endings in _NUMBER_COLUMNS.get(reader.measured.get(label, ""), {}).items():
            numbers = [(place, _numbers(values, unit)) for place, values in filled]
            for side, ending in enumerate(endings):
                kind = pa.float64() if unit else pa.int64()
                column = sparse_column(_side(numbers, side), len(rows), kind)
                columns.append((f"{name.removesuffix(f'_{endings[0]}')}_{ending}", column))
    last = {SCORE: pa.array([r.score for r in records], pa.float64()), ERROR: errors(rows)}
    names = distinct_names([*last, *(name for name, _ in columns)])[len(last) :]
    return LaidOut({**dict(zip(names, (column for _, column in columns))), **last})


@lru_cache(maxsize=4096)
def _column_name(label: str) -> str:
    return _NO_NAME.sub("_", fold_name(label)).strip("_") or "attribute"


def _distinct(values: list[Value]) -> list[Value]:
    """Each value once, from its surest pair."""
    best: dict[str, Value] = {}
    for value in values:
        key = value.text.casefold()
        if key not in best or value.pair["score"] > best[key].pair["score"]:
            best[key] = value
    return list(best.values())


def _restates(reading: Reading | None, metric: list[Reading]) -> bool:
    if reading is None or reading.is_metric:
        return False
    values, unit = reading.quantity
    return any(
        (other.unit, len(other.values)) == (unit, len(values))
        and isclose(other.values[0], values[0], rel_tol=_ROUNDING)
        for other, _, _ in metric
    )


def _numbers(values: list[Value], unit: str) -> tuple[float, ...]:
    """The surest measure in this unit. A range or a choice, such as 12/24 V, has no one number."""
    measures = [
        (pair["score"], reading.quantity.values)
        for _, pair, reading in values
        if reading
        and reading.quantity.unit == unit
        and (len(reading.quantity.values) == 1 or (unit == "mm" and "x" in reading.separator))
    ]
    # Of two lengths, the smaller is a detail: a cable's plug, or a board's thickness.
    if unit == "mm" and (likely := [numbers for score, numbers in measures if score >= _LIKELY]):
        return max(likely, key=max)
    return max(measures, key=itemgetter(0))[1] if measures else ()


def _side(numbers: list[tuple[int, tuple[float, ...]]], side: int) -> Iterator[tuple[int, Any]]:
    # A larger number is a code, and fits no column of whole numbers.
    return ((place, n[side]) for place, n in numbers if len(n) > side and n[side] < 2**53)
