"""Decoding a batch of names at once."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..packing import Packing
from .chain import BEGIN, INSIDE, TAG_OF_STATE, TINY, Chain, tag_scores


def decode_many(chain: Chain, emissions: np.ndarray, packing: Packing) -> tuple[np.ndarray, ...]:
    """The heads as three columns, in the order of the rows."""
    scores = tag_scores(emissions)[TAG_OF_STATE]
    scores[:, packing.starts] += chain.scores.start[:, None]
    scores[:, packing.ends] += chain.scores.end[:, None]
    states = _viterbi(chain.scores.moves, scores, packing)
    left, right = _forward_backward(chain.odds.moves, np.exp(scores), packing)

    joint = left * right
    begins = joint[BEGIN] / (joint.sum(axis=0) + TINY)
    onward = chain.odds.moves.T.take(states[:-1], axis=1) * right[:, 1:]
    continues = np.append(onward[INSIDE] / (onward.sum(axis=0) + TINY), 0)
    in_head = (states == BEGIN) | (states == INSIDE)
    goes_on = np.append(states[1:] == INSIDE, False)
    first, last = (states == BEGIN).nonzero()[0], (in_head & ~goes_on).nonzero()[0]
    # The posterior is a Markov chain: a head begins, goes on at each token, and then stops.
    factors = np.where(in_head, np.where(goes_on, continues, 1 - continues), 1)
    return first, last, begins[first] * np.multiply.reduceat(factors, first)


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
        sums[:, :, step] = total / (total.sum(axis=1, keepdims=True) + TINY)
    forward, backward = packing.places
    return sums[0].take(forward, axis=1), sums[1].take(backward, axis=1) * odds


def _consecutive(packing: Packing) -> Iterator[tuple[slice, slice]]:
    """Each step but the first, after the items that its sequences had a step earlier."""
    for before, step in pairwise(packing.steps):
        yield slice(before.start, before.start + step.stop - step.start), step
