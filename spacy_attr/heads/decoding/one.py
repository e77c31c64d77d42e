"""Decoding a single name. The letters o, b, i and a stand for the four states."""

from collections.abc import Sequence
from operator import mul

import numpy as np

from .chain import BEGIN, INSIDE, TINY, Chain, Weights, tag_scores

Rows = Sequence[Sequence[float]]


def decode_one(chain: Chain, emissions: np.ndarray) -> list[tuple[int, int, float]]:
    """The heads in text order."""
    scores = tag_scores(emissions).T
    spans = _viterbi(chain.scores, scores.tolist())
    if not spans:
        return []
    start, moves, end = (weights.tolist() for weights in chain.odds)
    odds = np.exp(scores).tolist()
    left, right = _forward(odds[: spans[-1][0]], moves, start), _backward(odds, moves, end)
    heads = []
    for first, last in spans:
        probability = _share(BEGIN, left[first], right[first])
        for row in range(first + 1, min(last + 2, len(odds))):
            goes_on = _share(INSIDE, moves[BEGIN if row == first + 1 else INSIDE], right[row])
            probability *= goes_on if row <= last else 1 - goes_on
        heads.append((first, last, probability))
    return heads


def _viterbi(chain: Weights, scores: Rows) -> list[list[int]]:
    """The first and last row of each head on the best path."""
    move, moves, (o, b, i, a) = (weights.tolist() for weights in chain)
    (oo, ob, _, _), (_, bb, bi, ba), (_, ib, ii, ia), (_, ab, _, aa) = moves
    best = []
    for outside, begin, inside in reversed(scores):
        o, b, i, a = o + outside, b + begin, i + inside, a + outside
        best.append((o, b, i, a))
        o, b, i, a = (
            max(oo + o, ob + b),
            max(bb + b, bi + i, ba + a),
            max(ib + b, ii + i, ia + a),
            max(ab + b, aa + a),
        )
    spans: list[list[int]] = []
    for row, (o, b, i, a) in enumerate(reversed(best)):
        options = [move[0] + o, move[1] + b, move[2] + i, move[3] + a]
        state = options.index(max(options))
        move = moves[state]
        if state == BEGIN:
            spans.append([row, row])
        elif state == INSIDE:
            spans[-1][1] = row
    return spans


def _backward(odds: Rows, moves: Rows, end: Sequence[float]) -> Rows:
    """The odds of going on from each token and state."""
    (oo, ob, _, _), (_, bb, bi, ba), (_, ib, ii, ia), (_, ab, _, aa) = moves
    o, b, i, a = end
    rows = []
    for outside, begin, inside in reversed(odds):
        total = o + b + i + a + TINY
        o, b, i, a = o * outside / total, b * begin / total, i * inside / total, a * outside / total
        rows.append((o, b, i, a))
        from_begin, from_inside = bb * b + bi * i + ba * a, ib * b + ii * i + ia * a
        o, b, i, a = oo * o + ob * b, from_begin, from_inside, ab * b + aa * a
    return rows[::-1]


def _forward(odds: Rows, moves: Rows, start: Sequence[float]) -> Rows:
    """The odds of arriving in each state, at each token and at the one after them."""
    (oo, ob, _, _), (_, bb, bi, ba), (_, ib, ii, ia), (_, ab, _, aa) = moves
    rows = [start]
    for outside, begin, inside in odds:
        o, b, i, a = rows[-1]
        total = o + b + i + a + TINY
        o, b, i, a = o * outside / total, b * begin / total, i * inside / total, a * outside / total
        to_begin = o * ob + b * bb + i * ib + a * ab
        rows.append((o * oo, to_begin, b * bi + i * ii, b * ba + i * ia + a * aa))
    return rows


def _share(state: int, arriving: Sequence[float], going_on: Sequence[float]) -> float:
    return arriving[state] * going_on[state] / (sum(map(mul, arriving, going_on)) + TINY)
