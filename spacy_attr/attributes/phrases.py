"""Adjective-noun pairs as arrays, and logits as rankings."""

from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..words.table import WordTable

Phrase = tuple[str, str]

# In "battery life", the last word says most about what the thing is.
_LAST_WORD_WEIGHT = 1.5


class PhraseVectors(NamedTuple):
    """The distinct words' vectors, and each pair's adjective row (first) and noun row."""

    adjectives: Tensor
    nouns: Tensor
    pairs: Tensor


def embed_phrases(phrases: Sequence[Phrase], words: WordTable) -> tuple[PhraseVectors, np.ndarray]:
    """The vectors of one or more pairs, and how far each pair's adjective can be trusted."""
    lookups, rows = [], []
    for side in zip(*phrases):
        distinct = dict(zip(dict.fromkeys(side), count()))
        rows.append(np.fromiter(map(distinct.__getitem__, side), np.int64, len(side)))
        lookups.append(words.lookup(list(distinct), last_weight=_LAST_WORD_WEIGHT))
    adjectives, nouns = lookups
    arrays = (adjectives.vectors, nouns.vectors, np.array(rows))
    vectors = PhraseVectors(*map(torch.from_numpy, arrays))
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


class Ranked(NamedTuple):
    """For each pair: its best attributes' columns, their probabilities, and if it has a label."""

    columns: np.ndarray
    scores: np.ndarray
    labelled: np.ndarray


def rank(
    logits: Tensor,
    known: np.ndarray,
    n_labels: int,
    top_k: int,
    threshold: float,
) -> Ranked:
    """Read a logit for each attribute and, in any further column, for NONE.

    The label is the best attribute, unless NONE beats it or it falls short of the threshold.
    A value that is not `known` says nothing, whatever its noun suggests.
    """
    odds = logits.softmax(dim=1).numpy()
    columns = logits[:, :n_labels].topk(min(top_k, n_labels)).indices.numpy()
    best = np.take_along_axis(odds, columns, axis=1) * known[:, None]
    scores = best.astype(np.float64).round(4)
    beats_none = best[:, 0] >= odds[:, n_labels:].sum(axis=1)
    return Ranked(columns, scores, known & beats_none & (scores[:, 0] >= threshold))
