"""Adjective-noun pairs as arrays, and scores as results."""

from collections.abc import Sequence
from itertools import chain, count, repeat
from typing import NamedTuple

import numpy as np

from ..results import Selection
from ..words.table import WordTable

Phrase = tuple[str, str]

# In "battery life", the last word says most about what the thing is.
_LAST_WORD_WEIGHT = 1.5


class PhraseVectors(NamedTuple):
    """The distinct words' vectors, and each pair's adjective row (first) and noun row."""

    adjectives: np.ndarray
    nouns: np.ndarray
    pairs: np.ndarray


def embed_phrases(phrases: Sequence[Phrase], words: WordTable) -> tuple[PhraseVectors, np.ndarray]:
    """The vectors of one or more pairs, and how far each pair's adjective can be trusted."""
    lookups, rows = [], []
    for side in zip(*phrases):
        distinct = dict(zip(dict.fromkeys(side), count()))
        rows.append(np.fromiter(map(distinct.__getitem__, side), np.int64, len(side)))
        lookups.append(words.lookup(list(distinct), last_weight=_LAST_WORD_WEIGHT))
    adjectives, nouns = lookups
    vectors = PhraseVectors(adjectives.vectors, nouns.vectors, np.array(rows))
    return vectors, adjectives.trust[rows[0]]


def check_phrases(phrases: Sequence[Phrase]) -> None:
    """Name the first item that is not a pair of strings."""
    if not _are_pairs(phrases):
        wrong = next(phrase for phrase in phrases if not _are_pairs([phrase]))
        raise TypeError(
            f"Expected (adjective, noun) strings, such as ('hot', 'tea'), but got {wrong!r}."
        )


def _are_pairs(phrases: Sequence[Phrase]) -> bool:
    return (
        all(issubclass(kind, tuple | list | np.ndarray) for kind in set(map(type, phrases)))
        and set(map(len, phrases)) == {2}
        and all(issubclass(kind, str) for kind in set(map(type, chain.from_iterable(phrases))))
    )


def read_selections(
    logits: np.ndarray, trust: np.ndarray, labels: np.ndarray, top_k: int, threshold: float
) -> list[Selection]:
    """Results from a logit for each attribute and, in any further column, for NONE.

    The label is the best attribute, unless NONE beats it or it falls short of the threshold.
    An adjective with no vector says nothing, whatever its noun suggests.
    """
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    columns = (-logits[:, : len(labels)]).argsort(axis=1)[:, :top_k]
    best = odds[np.arange(len(odds))[:, None], columns] * (trust[:, None] > 0)
    scores = np.divide(best, odds.sum(axis=1, keepdims=True), dtype=np.float64).round(4)
    names = labels[columns]
    chosen = (best[:, 0] == 1) & (scores[:, 0] >= threshold)
    best_labels = np.where(chosen, names[:, 0], np.array(None)).tolist()
    return list(
        map(Selection, best_labels, scores[:, 0].tolist(), repeat((names, scores)), count())
    )
