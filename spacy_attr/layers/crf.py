"""Decoding a linear-chain CRF with any number of states, for a batch of sequences at once."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .packing import Packing

# Keeps a division safe where rescaled odds have underflowed.
_TINY = 1e-300


class Chain(NamedTuple):
    """A score for each first state, each move from a state to the next, and each last state.

    What is not allowed scores minus infinity.
    """

    start: np.ndarray
    moves: np.ndarray
    end: np.ndarray


class Decoded(NamedTuple):
    """The best path, and the posterior around it, which is itself a Markov chain."""

    states: np.ndarray  # Each item's state.
    marginals: np.ndarray  # The probability of each item's state.
    onward: np.ndarray  # Given that state, the probability of each next state; zeros at an end.


def decode(chain: Chain, emissions: np.ndarray, lengths: np.ndarray) -> Decoded:
    """Viterbi and forward-backward, from a row of state scores for each item."""
    packing = Packing(lengths)
    scores = emissions.T.astype(float, order="C")
    scores -= scores.max(axis=0)
    scores[:, packing.starts] += chain.start[:, None]
    scores[:, packing.ends] += chain.end[:, None]
    states = _viterbi(chain.moves, scores, packing)
    odds = np.exp(chain.moves)
    left, right = _forward_backward(odds, np.exp(scores), packing)
    joint = left * right
    marginals = joint[states, np.arange(len(states))] / (joint.sum(axis=0) + _TINY)
    onward = odds.T.take(states, axis=1) * np.roll(right, -1, axis=1)
    onward[:, packing.ends] = 0
    return Decoded(states, marginals, (onward / (onward.sum(axis=0) + _TINY)).T)


def _viterbi(moves: np.ndarray, scores: np.ndarray, packing: Packing) -> np.ndarray:
    """Each token's state. Best scores run right to left, and paths are read off left to right."""
    best = scores.take(packing.rows[1], axis=1)
    for earlier, step in _consecutive(packing):
        best[:, step] += (moves.T[:, :, None] + best[:, None, earlier]).max(axis=0)
    best = best.T.take(packing.places[1, packing.rows[0]], axis=0)
    path = [best[packing.steps[0]].argmax(axis=1)]
    for step in packing.steps[1:]:
        options = moves.take(path[-1][: step.stop - step.start], axis=0) + best[step]
        path.append(options.argmax(axis=1))
    return np.concatenate(path)[packing.places[0]]


def _forward_backward(
    moves: np.ndarray, odds: np.ndarray, packing: Packing
) -> tuple[np.ndarray, np.ndarray]:
    """Rescaled odds of arriving at each state and token, and of going on from there."""
    packed = odds.take(packing.rows, axis=1).transpose(1, 0, 2)
    both_ways = np.array([moves.T, moves])
    sums = np.ones(packed.shape)
    for earlier, step in _consecutive(packing):
        total = both_ways @ (sums[:, :, earlier] * packed[:, :, earlier])
        sums[:, :, step] = total / (total.sum(axis=1, keepdims=True) + _TINY)
    forward, backward = packing.places
    return sums[0].take(forward, axis=1), sums[1].take(backward, axis=1) * odds


def _consecutive(packing: Packing) -> Iterator[tuple[slice, slice]]:
    """Each step but the first, after the items that its sequences had a step earlier."""
    for before, step in pairwise(packing.steps):
        yield slice(before.start, before.start + step.stop - step.start), step
