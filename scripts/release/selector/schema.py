"""Makes up an inventory for some marked texts, as a shop or an analyst might have named it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from spacy_attr.attributes.inventory import spoken
from spacy_attr.formats.marks import Mark, MarkedText
from spacy_attr.gold import NONE
from spacy_attr.words.table import WordTable

from ...teachers import unit

# Cosines above which two names of one label mean the same, and may mean the same.
_SAME, _RELATED = 0.8, 0.5


class Attribute(NamedTuple):
    """A built-in label, or one of the more specific names that marks give its values."""

    label: str
    name: str | None = None


class Episode(NamedTuple):
    """Texts whose labels are those of an inventory."""

    inventory: dict[str, list[str]]
    texts: list[MarkedText]


def names_of(mark: Mark) -> list[str]:
    """A mark's specific names."""
    return mark.name.split("/") if mark.name else []


class Schemas:
    """Knows which names the values of a corpus go by."""

    def __init__(
        self, texts: Iterable[MarkedText], synonyms: Mapping[str, Sequence[str]], words: WordTable
    ) -> None:
        self._synonyms, self._words = synonyms, words
        self._values: dict[Attribute, list[str]] = defaultdict(list)
        self._names: dict[tuple[str, str], Counter] = defaultdict(Counter)
        for marked in texts:
            for mark in marked.marks:
                value = marked.text[mark.start : mark.end]
                for label in mark.labels:
                    self._names[label, value.lower()].update(names_of(mark))
                    for name in (None, *names_of(mark)):
                        self._values[Attribute(label, name)].append(value)
        self._vector = cache(self._look_up)

    def episode(
        self,
        texts: Sequence[MarkedText],
        attributes: Mapping[Attribute, str],
        random: Random,
        *,
        by_name_alone: bool = False,
    ) -> Episode:
        """Relabel texts with attributes, each under the name that the inventory gives it.

        With `by_name_alone`, a specific name holds across labels, as an aspect does.
        """
        shown = {
            name.casefold(): (a, name) for a, name in attributes.items() if self._vector(name).any()
        }
        chosen = dict(shown.values()) or {Attribute("COLOR"): "COLOR"}
        share = random.choice((0.5, 1.0)) if random.random() < 0.25 else 0.0
        inventory = {
            name: random.choices(self._values[attribute], k=random.randint(1, 5))
            if self._values.get(attribute) and random.random() < share
            else []
            for attribute, name in chosen.items()
        }
        relabelled = []
        for marked in texts:
            marks = (
                mark._replace(labels=self._labels(marked, mark, chosen, by_name_alone))
                for mark in marked.marks
            )
            relabelled.append(marked._replace(marks=tuple(marks)))
        return Episode(inventory, relabelled)

    def rename(self, attribute: Attribute, random: Random, chance: float) -> str:
        """A name for an attribute: its own, or by some chance another."""
        own = attribute.name or attribute.label
        others = self._synonyms.get(own)
        return random.choice(others) if others and random.random() < chance else own

    def _labels(
        self, marked: MarkedText, mark: Mark, chosen: Mapping[Attribute, str], by_name_alone: bool
    ) -> tuple[str, ...]:
        """The attributes that surely fit, the specific before the broad; else any that may."""
        if not (mark.labels or mark.name):
            return ()
        own, value = names_of(mark), marked.text[mark.start : mark.end].lower()
        exact, broad, maybe = [], [], []
        for (label, name), shown in chosen.items():
            if name in own:
                exact.append(shown)
            elif label in mark.labels and name is None:
                broad.append(shown)
            elif name and (label in mark.labels or by_name_alone and own):
                vector = self._vector(name)
                likeness = max(vector @ self._vector(other) for other in own or [label])
                seen = not by_name_alone and name in self._names.get((label, value), ())
                same = any(other in self._synonyms.get(name, ()) for other in own)
                if likeness > _SAME or seen or same:
                    exact.append(shown)
                elif likeness > _RELATED or not (own or by_name_alone):
                    maybe.append(shown)
        if by_name_alone and (exact or broad):
            return (*exact, *broad)
        return tuple(exact or (*broad, *maybe) + (NONE,) * (not broad))

    def _look_up(self, name: str) -> np.ndarray:
        return unit(self._words.lookup([spoken(name)]).vectors)[0]
