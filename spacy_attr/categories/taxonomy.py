"""A shop's categories: their names or paths, their example titles, and the tree that they form."""

from collections.abc import Mapping, Sequence

import numpy as np

MAX_CATEGORIES = 200_000
MAX_LEVELS = 16

CategorySetting = Sequence[str] | Mapping[str, Sequence[str]]

# A category that is less likely than this and has a rival gives way to a parent that reaches it.
_SURE = 0.6
# A rival has this share of its probability.
_CLOSE = 0.6
# The parent must also be likelier by this much, or too little is gained for the detail lost.
_GAIN = 0.15


def levels(category: str) -> list[str]:
    """The parts of a path, from the top down."""
    return list(filter(None, (" ".join(part.split()) for part in category.split(">"))))


def path_key(category: str) -> tuple[str, ...]:
    """What a category is known by, whatever its letter case and spacing."""
    return tuple(levels(category.casefold()))


def lies_in(category: str, other: str) -> bool:
    """Whether a category is the other, or is below it."""
    outer = path_key(other)
    return path_key(category)[: len(outer)] == outer


class Taxonomy:
    """Immutable. Categories that differ only in case or spacing are one, spelt as the first."""

    def __init__(self, setting: CategorySetting = ()) -> None:
        self.entries: dict[str, list[str]] = {}
        self._columns: dict[tuple[str, ...], int] = {}
        # The listed categories, and then the parents that only their paths name.
        self.nodes: list[str] = []
        for name, examples in _checked(setting):
            column = self._add(path_key(name), name)
            self.entries.setdefault(self.nodes[column], []).extend(examples)
        self.labels = tuple(self.entries)
        lines = [self._line(key, name) for key, name in list(zip(self._columns, self.labels))]
        # Each category's node at each level from the top, and then -1.
        self._lines = np.full((len(lines), max(map(len, lines), default=1)), -1)
        for row, line in zip(self._lines, lines):
            row[: len(line)] = line

    def column(self, category: str) -> int | None:
        """The place of a listed category."""
        column = self._columns.get(path_key(category), len(self.labels))
        return column if column < len(self.labels) else None

    def choose(
        self, columns: np.ndarray, probabilities: np.ndarray, *, parents: bool, threshold: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each row of candidates, the node to answer with and its probability.

        A node's probability includes those of the categories below it.
        """
        rows = np.arange(len(columns))
        line = self._lines[columns[rows, probabilities.argmax(axis=1)]]
        inside = (self._lines[columns] == line[:, None]) & (line[:, None] >= 0)
        totals = np.einsum("tc,tcl->tl", probabilities, inside).clip(max=1.0)
        level = (line >= 0).sum(axis=1) - 1
        if parents:
            own = totals[rows, level][:, None]
            wanted = np.maximum(max(_SURE, threshold), (own + _GAIN) * (own >= threshold))
            is_close = probabilities >= _CLOSE * probabilities.max(axis=1, keepdims=True)
            has_rival = (is_close & ~inside[rows, :, level]).any(axis=1, keepdims=True)
            better = (totals >= wanted) & ((own < threshold) | has_rival & (own < _SURE))
            level = np.where(better.any(axis=1), better.sum(axis=1) - 1, level)
        return line[rows, level], totals[rows, level]

    def _add(self, key: tuple[str, ...], name: str) -> int:
        if key not in self._columns:
            self._columns[key] = len(self.nodes)
            self.nodes.append(name)
        return self._columns[key]

    def _line(self, key: tuple[str, ...], name: str) -> list[int]:
        return [
            self._columns.get(key[:end]) or self._add(key[:end], " > ".join(levels(name)[:end]))
            for end in range(1, len(key) + 1)
        ]


def _checked(setting: CategorySetting) -> list[tuple[str, Sequence[str]]]:
    if isinstance(setting, str) or not isinstance(setting, Sequence | Mapping):
        raise TypeError(
            "`categories` is a list of names, or a dict of name to example titles. To use a file, "
            "pass spacy_attr.categories.files.read_categories(path)."
        )
    if len(setting) > MAX_CATEGORIES:
        raise ValueError(f"{len(setting):,} categories are over the limit of {MAX_CATEGORIES:,}.")
    entries = list(setting.items()) if isinstance(setting, Mapping) else [(x, []) for x in setting]
    for name, examples in entries:
        if not isinstance(name, str) or not name.replace(">", "").strip() or "\n" in name:
            raise ValueError(f"A category's name must be one line of text, not {name!r}.")
        if name.count(">") >= MAX_LEVELS:
            raise ValueError(f"The path {name[:60]!r} has over {MAX_LEVELS} levels.")
        if not isinstance(examples, list | tuple) or not all(isinstance(x, str) for x in examples):
            raise TypeError(f"The examples of {name!r} must be a list of titles.")
    return entries
