"""The CRF as a chain of states, in which illegal moves are impossible.

Tags are O, B and I. An O after the first head is a state of its own, which makes "exactly one
head" a matter of which moves are allowed.
"""

from typing import NamedTuple

import numpy as np

OUTSIDE, BEGIN, INSIDE, AFTER = range(4)
N_TAGS = 3
TAG_OF_STATE = np.array([OUTSIDE, BEGIN, INSIDE, OUTSIDE])

# Keeps a division safe where rescaled odds have underflowed.
TINY = 1e-300


class Weights(NamedTuple):
    """A weight for each first state, each move from a state to the next, and each last state."""

    start: np.ndarray
    moves: np.ndarray
    end: np.ndarray


class Chain(NamedTuple):
    """Scores, which Viterbi adds, and their exponentials, which the marginals multiply."""

    scores: Weights
    odds: Weights


def constrain(start: np.ndarray, moves: np.ndarray, end: np.ndarray, *, single_head: bool) -> Chain:
    """The chain for a CRF's scores of first tags, transitions and last tags."""
    free, tags = not single_head, TAG_OF_STATE
    allowed = [[1, 1, 0, 0], [0, free, 1, 1], [0, free, 1, 1], [0, free, 0, 1]]
    scores = Weights(
        np.where([1, 1, 0, 0], start[tags].astype(float), -np.inf),
        np.where(allowed, moves[tags][:, tags].astype(float), -np.inf),
        np.where([free, 1, 1, 1], end[tags].astype(float), -np.inf),
    )
    return Chain(scores, Weights(*map(np.exp, scores)))


def tag_scores(emissions: np.ndarray) -> np.ndarray:
    """A row of scores for each tag, relative to each token's best."""
    scores = emissions.T.astype(float, order="C")
    return scores - scores.max(axis=0)
