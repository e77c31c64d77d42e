"""Finds an inventory's example values where they stand verbatim in a text."""

import math
import re
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from ..words.cache import PIECE, Reader, Words
from ..words.pieces import Pieces
from ..words.spelling import fold
from .finding import Values
from .kinds import NAME_KINDS, PROSE_KINDS, kind_mask

# A match adds this to its attribute's logit, less the logarithm of the length of its list.
_BONUS = 14.0
# What a doubtful match adds at most.
_HINT = 3.0
# A list this long, such as a shop's brands, holds everyday words that mostly mean something else.
_LONG_LIST = 1000

_APOSTROPHES = re.compile("['’`]")
_NAMES, _PROSE = kind_mask(NAME_KINDS), kind_mask(PROSE_KINDS)


class Listing(NamedTuple):
    """One example of one attribute."""

    column: int
    bonus: float
    doubtful: bool  # It is a hint wherever it stands.
    yields: bool  # It is a hint where it lies inside a longer value.


class Match(NamedTuple):
    """What a listed example does to a value: a bonus for an attribute, and perhaps a label."""

    value: int
    column: int
    bonus: float
    certain: bool


class ListedValues:
    """An index of examples, whatever their case, accents, spacing and apostrophes."""

    def __init__(
        self, examples: Mapping[str, Sequence[str]], closed: Container[str], common: frozenset[str]
    ) -> None:
        lists = [
            (column, tuple(values), label in closed)
            for column, (label, values) in enumerate(examples.items())
        ]
        short = tuple(listed for listed in lists if len(listed[1]) <= _LONG_LIST)
        long = tuple(listed for listed in lists if len(listed[1]) > _LONG_LIST)
        self._indexes = [_Index(short, common), *(_long_index((x,), common) for x in long)]

    def find(self, pieces: Pieces) -> tuple[np.ndarray, list[list[Listing]]]:
        """The first and last piece of each occurrence that is no part of a word or code."""
        spans, listings = zip(*(index.find(pieces) for index in self._indexes))
        return np.concatenate(spans), list(chain(*listings))


class _Index:
    """The examples of some attributes, each given with its column and whether it is closed."""

    def __init__(
        self, lists: Sequence[tuple[int, Sequence[str], bool]], common: frozenset[str]
    ) -> None:
        self._listings: dict[str, list[Listing]] = defaultdict(list)
        self._prefixes: set[str] = set()
        self._reader = Reader()
        for column, values, is_closed in lists:
            for value in values:
                words = PIECE.findall(_APOSTROPHES.sub(" ", fold(value)))
                key = "".join(words)
                self._prefixes.update(accumulate(words))
                doubtful = len(values) > _LONG_LIST and len(words) == 1 and key in common
                yields = is_closed or len(key) < 3 or key.isdigit()
                bonus = _BONUS - math.log(len(values))
                self._listings[key].append(Listing(column, bonus, doubtful, yields))

    def find(self, pieces: Pieces) -> tuple[np.ndarray, list[list[Listing]]]:
        words, spans, listings = pieces.words, [], []
        opens = words.rows(self._reader, pieces.ids, lambda ids: self._opening(words, ids))
        starts = np.flatnonzero(opens)
        folded = list(map(words.folded.__getitem__, pieces.ids.tolist())) if len(starts) else []
        joined = pieces.joined.tolist()
        for first, end in zip(starts.tolist(), pieces.edges[pieces.docs_of(starts) + 1].tolist()):
            if first and joined[first - 1] and folded[first - 1].isalnum():
                continue
            key = ""
            for last in range(first, end):
                key += _bare(folded[last])
                if key not in self._prefixes:
                    break
                if key in self._listings and not (joined[last] and folded[last + 1].isalnum()):
                    spans.append((first, last))
                    listings.append(self._listings[key])
        return np.array(spans, np.intp).reshape(-1, 2), listings

    def _opening(self, words: Words, ids: np.ndarray) -> np.ndarray:
        return np.array([_bare(words.folded[i]) in self._prefixes for i in ids.tolist()])


# A shop's categories share its brands, which are indexed once for all their inventories.
_long_index = lru_cache(maxsize=8)(_Index)


def weigh_matches(values: Values, listings: Sequence[Sequence[Listing]]) -> list[Match]:
    """What each occurrence counts for. One that is only part of a name or a type counts nothing."""
    kinds, found = values.kinds, values.forced
    sure = values.value_logits > 0
    in_name = _inside(values, found, sure & _NAMES[kinds] | (values.type_logits > 0))
    in_value = _inside(values, found, sure)
    in_prose = sure[found] & _PROSE[kinds[found]]
    matches = []
    for i in np.flatnonzero(~in_name).tolist():
        for column, bonus, doubtful, yields in listings[i]:
            certain = not (doubtful or in_prose[i] or yields and in_value[i])
            matches.append(Match(found.item(i), column, bonus if certain else _HINT, certain))
    return matches


def _inside(values: Values, chosen: np.ndarray, outer: np.ndarray) -> np.ndarray:
    """Whether each chosen value lies inside a longer one of the `outer`."""
    first, last = values.first[outer], values.last[outer]
    if not len(first):
        return np.zeros(len(chosen), bool)
    reach = np.append(-1, np.maximum.accumulate(last))
    earlier, as_early = (first.searchsorted(values.first[chosen], s) for s in ("left", "right"))
    return (reach[earlier] >= values.last[chosen]) | (reach[as_early] > values.last[chosen])


def _bare(word: str) -> str:
    return word if word.isalnum() else _APOSTROPHES.sub("", word)
