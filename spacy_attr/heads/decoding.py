"""The best legal tagging of each name, and the probability of each head in it.

Tags are O, B and I. Decoding runs over states, which add what the constraints need: with
exactly one head, an O before the head and an O after it are different states.
"""

from typing import NamedTuple

import numpy as np

from .packing import Packing

OUTSIDE, BEGIN, INSIDE = range(3)
N_TAGS = 3

# A tag this far below the best one is as good as impossible, and exp() of it is still above zero.
_LOWEST_SCORE = -200.0
_TINY = 1e-300


class Chain(NamedTuple):
    """A linear-chain CRF's scores for the first tag, each pair of tags, and the last tag."""

    start: np.ndarray
    transitions: np.ndarray
    end: np.ndarray


class Heads(NamedTuple):
    """Each head's first row, last row and probability, in the order of the rows."""

    first: np.ndarray
    last: np.ndarray
    probability: np.ndarray


class Decoder:
    """Viterbi decoding and forward-backward marginals under the BIO constraints."""

    def __init__(self, chain: Chain, *, single_head: bool) -> None:
        if single_head:
            self._tags = np.array([OUTSIDE, BEGIN, INSIDE, OUTSIDE])
            moves = [[1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 1], [0, 0, 0, 1]]
            first, last = [1, 1, 0, 0], [0, 1, 1, 1]
        else:
            self._tags = np.arange(N_TAGS)
            moves = [[1, 1, 0], [1, 1, 1], [1, 1, 1]]
            first, last = [1, 1, 0], [1, 1, 1]
        tags = self._tags
        self._start = np.where(first, chain.start[tags].astype(float), -np.inf)[:, None]
        self._end = np.where(last, chain.end[tags].astype(float), -np.inf)[:, None]
        self._moves = np.where(moves, chain.transitions[tags][:, tags].astype(float), -np.inf)
        odds = np.exp(self._moves)
        self._odds = np.array([odds.T, odds])

    def __call__(self, emissions: np.ndarray, packing: Packing) -> Heads:
        """The heads, from a row of tag scores for each token."""
        scores = emissions.T[self._tags].astype(float)
        scores -= scores.max(axis=0)
        np.maximum(scores, _LOWEST_SCORE, out=scores)
        scores[:, packing.starts] += self._start
        scores[:, packing.ends] += self._end
        states = self._viterbi(scores, packing)
        begins, continues = self._posteriors(np.exp(scores), states, packing)

        goes_on = np.append(states[1:] == INSIDE, False)
        in_head = (states == BEGIN) | (states == INSIDE)
        first = (states == BEGIN).nonzero()[0]
        last = (in_head & ~goes_on).nonzero()[0]
        # The posterior is a Markov chain: a head begins, goes on at each token, and then stops.
        factors = np.where(in_head, np.where(goes_on, continues, 1 - continues), 1)
        return Heads(first, last, begins[first] * np.multiply.reduceat(factors, first))

    def _viterbi(self, scores: np.ndarray, packing: Packing) -> np.ndarray:
        # Best scores run right to left, so that every path is then read off from its start.
        forward, backward = packing.rows
        packed = scores.take(backward, axis=1)
        moves = self._moves.T[:, :, None]
        for before, step in zip(packing.steps, packing.steps[1:]):
            later = packed[:, None, before.start : before.start + step.stop - step.start]
            packed[:, step] += (moves + later).max(axis=0)
        best = np.empty(scores.shape[::-1])
        best[backward] = packed.T
        best = best.take(forward, axis=0)
        states = np.empty(len(forward), np.intp)
        chosen = best[packing.steps[0]].argmax(axis=1)
        path = [chosen]
        for step in packing.steps[1:]:
            options = self._moves.take(chosen[: step.stop - step.start], axis=0)
            chosen = (options + best[step]).argmax(axis=1)
            path.append(chosen)
        states[forward] = np.concatenate(path)
        return states

    def _posteriors(
        self, odds: np.ndarray, states: np.ndarray, packing: Packing
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each token, P(it is B), and P(the next is I, given this one's decoded state)."""
        packed = odds.take(packing.rows, axis=1).transpose(1, 0, 2)
        messages = np.ones(packed.shape)
        message = messages[:, :, packing.steps[0]]
        for before, step in zip(packing.steps, packing.steps[1:]):
            size = step.stop - step.start
            message = message[:, :, :size] * packed[:, :, before.start : before.start + size]
            message = self._odds @ message
            message /= message.sum(axis=1, keepdims=True) + _TINY
            messages[:, :, step] = message
        left, right = np.empty((2, *odds.shape))
        left[:, packing.rows[0]], right[:, packing.rows[1]] = messages
        right *= odds
        joint = left * right
        onward = self._odds[0].take(states[:-1], axis=1) * right[:, 1:]
        continues = np.append(onward[INSIDE] / (onward.sum(axis=0) + _TINY), 0)
        continues[packing.ends] = 0
        return joint[BEGIN] / (joint.sum(axis=0) + _TINY), continues
