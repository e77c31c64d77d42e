"""From pairs to the ranker's logits, for one inventory."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..facets import Canonicalizer, ClosedList, kind_of_attribute, retail_closed_lists
from ..layers.ranker import Ranker
from ..words.table import WordTable
from .inventory import Inventory
from .listed import ListedValues
from .phrases import Phrase, embed_phrases

# Pairs are scored in blocks of about this many pair-attribute cells, which bounds memory.
_CELLS_PER_BLOCK = 1 << 20
_EVERYDAY_WORDS = 20_000
# Shops' names are long, and the last word says most: a "maker stock number" is a number.
_LAST_WORD_OF_A_NAME = 1.5


class InventoryRanker:
    """One state of a ranker's weights with an inventory worked in. Threads can share it."""

    def __init__(
        self, network: Ranker, words: WordTable, inventory: Inventory, lang: str = ""
    ) -> None:
        self.network, self.words, self.inventory = network, words, inventory
        self._lang = lang
        self.labels = np.array(inventory.labels, dtype=object)
        self.block_size = 1 + _CELLS_PER_BLOCK // max(len(self.labels), 64)
        last_weight = 1.0 if network.context is None else _LAST_WORD_OF_A_NAME
        self.names, examples = map(torch.from_numpy, inventory.embed(words, last_weight))
        self._prepared: Any = network.prepare(self.names, examples)

    @cached_property
    def listed(self) -> ListedValues | None:
        """The index of the inventory's examples, if it has any."""
        if not any(self.inventory.examples.values()):
            return None
        everyday = frozenset(self.words.words[:_EVERYDAY_WORDS])
        return ListedValues(self.inventory.examples, self.inventory.closed, everyday)

    @cached_property
    def kinds(self) -> dict[str, str]:
        """The kind of value that an attribute's name plainly asks for, which settles its units."""
        kinds = ((label, kind_of_attribute(label, self._lang)) for label in self.inventory.labels)
        return {label: kind for label, kind in kinds if kind}

    @cached_property
    def closed_lists(self) -> dict[str, Canonicalizer]:
        """For each closed attribute, the function from a value to its place in the list."""
        built_in = retail_closed_lists(self._lang) if self.inventory.holds_retail else {}
        lists = {label: make(self.words) for label, make in built_in.items()}
        for label, values in self.inventory.closed.items():
            lists[label] = ClosedList(values, self.words, self._lang)
        return lists

    def logits(
        self, phrases: Sequence[Phrase], context: Tensor | None
    ) -> tuple[Tensor, np.ndarray]:
        """The logits of one or more pairs, and whether anything is known of each one's value."""
        vectors, trust = embed_phrases(phrases, self.words)
        known = (trust > 0) | (context is not None and self.network.context is not None)
        return self.network(self._prepared, *vectors, context), known

    def blocks(self, n_pairs: int) -> Iterator[slice]:
        """The blocks in which to score this many pairs."""
        return (slice(at, at + self.block_size) for at in range(0, n_pairs, self.block_size))
