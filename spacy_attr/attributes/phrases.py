"""Adjective-noun pairs as arrays, and scores as results."""

from collections.abc import Sequence
from itertools import chain, count, repeat
from typing import NamedTuple

import numpy as np
import torch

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
    vectors = PhraseVectors(adjectives.vectors, nouns.vectors, np.stack(rows))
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
    probabilities: torch.Tensor, labels: np.ndarray, top_k: int, threshold: float
) -> list[Selection]:
    """Results from a probability for each attribute and, in the last column, for NONE.

    The label is the best attribute, unless NONE beats it or it falls short of the threshold.
    """
    k = min(top_k, len(labels))
    best, columns = probabilities[:, :-1].topk(k)
    scores = best.numpy().astype(np.float64).round(4)
    names = labels[columns.numpy()]
    chosen = (best[:, 0] > probabilities[:, -1]).numpy() & (scores[:, 0] >= threshold)
    best_labels = np.where(chosen, names[:, 0], np.array(None)).tolist()
    return list(
        map(Selection, best_labels, scores[:, 0].tolist(), repeat((names, scores)), count())
    )
