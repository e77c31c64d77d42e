"""The attributes to choose from, and their vectors."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..gold import NONE
from ..layers.packing import weighted_sums
from ..words.table import WordTable
from .named import NAMED_INVENTORIES

# A list gives examples. A mapping from canonical values to their synonyms closes the attribute.
Listed = Sequence[str] | Mapping[str, Sequence[str]]
InventorySetting = str | Sequence[str] | Mapping[str, Listed]

MAX_ATTRIBUTES = 50_000
# Of a longer list of examples, about this many go into the attribute's vector.
_EMBEDDED_EXAMPLES = 200

_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
# Hartung et al. embed this label as one word.
_SPOKEN = {"DIRECTION_ORIENTATION": "direction"}


class InventoryVectors(NamedTuple):
    """For each attribute, its name's vector and the mean of its example values' (or zeros)."""

    names: np.ndarray
    values: np.ndarray


class Inventory:
    """Attribute names, each with any number of example values. Letter case does not tell apart."""

    def __init__(self, setting: InventorySetting) -> None:
        if isinstance(setting, str):
            if setting not in NAMED_INVENTORIES:
                raise ValueError(
                    f"Unknown inventory {setting!r}. Choose from {', '.join(NAMED_INVENTORIES)}, "
                    f"or give your own names as a list, such as [{setting!r}]."
                )
            setting = NAMED_INVENTORIES[setting]
        if not 0 < len(setting) <= MAX_ATTRIBUTES:
            raise ValueError(
                f"The inventory is {'too large' if len(setting) else 'empty'}. Give 1 to "
                f'{MAX_ATTRIBUTES:,} attribute names, or a built-in inventory such as "general".'
            )
        self.examples: dict[str, list[str]] = {}
        self.closed: dict[str, dict[str, list[str]]] = {}
        self._columns: dict[str, int] = {}
        for name in setting:
            self._add(name, setting[name] if isinstance(setting, Mapping) else ())
        self.labels = tuple(self.examples)

    def _add(self, name: str, values: Listed | None) -> None:
        if not isinstance(name, str) or not name.strip() or "|" in name or name.upper() == NONE:
            raise ValueError(
                f"{name!r} cannot name an attribute. A name is text without '|', and {NONE} is "
                "reserved for pairs that have no attribute."
            )
        if name.casefold() in self._columns:
            raise ValueError(f"The inventory lists {name!r} twice. Keep one.")
        if isinstance(values, Mapping):
            closed = {value: _strings(name, synonyms) for value, synonyms in values.items()}
            self.closed[name] = closed
            values = [text for value, synonyms in closed.items() for text in (value, *synonyms)]
        self.examples[name] = _strings(name, values)
        self._columns[name.casefold()] = len(self.examples) - 1

    @property
    def entries(self) -> dict[str, Listed]:
        """Each name with its examples or its closed list, from which an equal one can be made."""
        return {**self.examples, **self.closed}

    @property
    def built_in(self) -> str | None:
        """The name of the built-in inventory that this one equals, if any."""
        plain = not any(self.examples.values())
        return next(
            (k for k, names in NAMED_INVENTORIES.items() if plain and names == self.labels), None
        )

    @property
    def holds_retail(self) -> bool:
        """Whether it is `retail`, perhaps with more attributes, and so has its closed lists."""
        return self.examples.keys() >= set(NAMED_INVENTORIES["retail"])

    def column(self, label: str) -> int | None:
        """A label's place among the scores. NONE comes after the attributes."""
        return len(self.labels) if label.upper() == NONE else self._columns.get(label.casefold())

    def embed(self, words: WordTable, last_weight: float = 1.0) -> InventoryVectors:
        """Look up the examples, and the names, whose last word counts `last_weight` times."""
        names = words.lookup(list(map(spoken, self.labels)), last_weight=last_weight).vectors
        values = np.zeros_like(names)
        lists = [
            examples[:: 1 + len(examples) // _EMBEDDED_EXAMPLES]
            for examples in self.examples.values()
        ]
        if any(lists):
            sizes = np.array(list(map(len, lists)))
            shares = (1 / sizes.repeat(sizes)).astype(np.float32)
            values = weighted_sums(words.lookup(list(chain(*lists))).vectors, shares, sizes)
        for row in np.flatnonzero(~names.any(axis=1)).tolist():
            if not lists[row]:
                label = self.labels[row]
                raise ValueError(
                    f"The attribute name {label!r} holds no word with a vector. Name it in "
                    f"words, or give example values: {{{label!r}: ['slim', 'baggy']}}."
                )
        return InventoryVectors(names, values)


def spoken(label: str) -> str:
    """A label as words: BATTERY_LIFE and BatteryLife give "battery life"."""
    return _SPOKEN.get(label) or _WORD_BREAK.sub(" ", label).strip().lower()


def _strings(name: str, values: Sequence[str] | None) -> list[str]:
    if isinstance(values, str) or not all(isinstance(value, str) for value in values or ()):
        raise ValueError(f"The example values of {name!r} must be a list of words: {values!r}")
    return list(values or ())
