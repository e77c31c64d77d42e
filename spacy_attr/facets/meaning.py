"""Finds the group of terms that a text is nearest to in a word table."""

from collections.abc import Mapping

import numpy as np

from ..words.table import KNOWN, WordTable


class Neighbours:
    """Terms and their groups. A text joins a group only if it is clearly nearest to that one."""

    def __init__(
        self, groups: Mapping[str, str], words: WordTable, *, least_cosine: float, margin: float
    ) -> None:
        self._words = words
        self._least_cosine, self._margin = least_cosine, margin
        self._vectors = self._directions(list(groups))
        self._names, self._groups = np.unique(list(groups.values()), return_inverse=True)

    def __call__(self, text: str) -> str | None:
        """The group of the nearest term, or None."""
        if not len(self._vectors):
            return None
        cosines = self._vectors @ self._directions([text])[0]
        best = cosines.argmax()
        rival = cosines[self._groups != self._groups[best]].max(initial=0.0)
        if cosines[best] < max(self._least_cosine, rival + self._margin):
            return None
        return str(self._names[self._groups[best]])

    def _directions(self, texts: list[str]) -> np.ndarray:
        """Unit vectors, and zeros for what the table could only guess at."""
        found = self._words.lookup(texts)
        lengths = np.linalg.norm(found.vectors, axis=1, keepdims=True)
        return found.vectors / np.maximum(lengths, 1e-9) * (found.trust >= KNOWN)[:, None]
