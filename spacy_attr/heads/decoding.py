"""The best legal heads of each name, and the probability of each.

Tags are O, B and I. An O after the first head is a state of its own, which makes "exactly one
head" a matter of which moves are allowed. A network may score that state as a fourth tag.
"""

import numpy as np

from ..layers.crf import Chain, decode

OUTSIDE, BEGIN, INSIDE, AFTER = range(4)
N_TAGS = 3


def with_after_tags(tags: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The tags of names laid end to end, with AFTER for each O that follows its name's head."""
    begins = tags == BEGIN
    earlier = begins.cumsum() - begins
    follows = earlier > earlier[lengths.cumsum() - lengths].repeat(lengths)
    return np.where(follows & (tags == OUTSIDE), AFTER, tags)


def constrain(tags: Chain, *, single_head: bool) -> Chain:
    """The chain of states for a CRF's scores of tags."""
    free, of = not single_head, _tag_of_state(len(tags.start))
    allowed = [[1, 1, 0, 0], [0, free, 1, 1], [0, free, 1, 1], [0, free, 0, 1]]
    return Chain(
        np.where([1, 1, 0, 0], tags.start[of].astype(float), -np.inf),
        np.where(allowed, tags.moves[of][:, of].astype(float), -np.inf),
        np.where([free, 1, 1, 1], tags.end[of].astype(float), -np.inf),
    )


def decode_heads(
    chain: Chain, emissions: np.ndarray, lengths: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each head's first row, last row and probability, in the order of the rows."""
    scores = emissions[:, _tag_of_state(emissions.shape[1])]
    states, marginals, onward = decode(chain, scores, lengths)
    in_head = (states == BEGIN) | (states == INSIDE)
    goes_on = np.append(states[1:] == INSIDE, False)
    first, last = (states == BEGIN).nonzero()[0], (in_head & ~goes_on).nonzero()[0]
    # A head begins, goes on at each of its pieces, and then stops.
    factors = np.where(in_head, np.where(goes_on, onward[:, INSIDE], 1 - onward[:, INSIDE]), 1)
    return first, last, marginals[first] * np.multiply.reduceat(factors, first)


def _tag_of_state(n_tags: int) -> list[int]:
    return [OUTSIDE, BEGIN, INSIDE, AFTER if n_tags > AFTER else OUTSIDE]
