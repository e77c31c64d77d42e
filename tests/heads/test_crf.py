from itertools import product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.layers.crf import Chain, decode
from spacy_attr.layers.packing import length_groups


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    seed=st.integers(0, 2**32),
    n_states=st.integers(1, 6),
    lengths=st.lists(st.integers(1, 4), min_size=1, max_size=4),
)
def test_any_number_of_states_equals_brute_force(seed, n_states, lengths):
    rng = np.random.default_rng(seed)
    chain = Chain(*(rng.normal(size=(n_states,) * rank) for rank in (1, 2, 1)))
    # Every sequence can still stay in the first state.
    for scores in chain:
        scores.flat[1:] = np.where(rng.random(scores.size - 1) < 0.3, -np.inf, scores.flat[1:])
    sequences = [rng.normal(size=(length, n_states)) * 2 for length in lengths]

    decoded = decode(chain, np.concatenate(sequences), np.array(lengths))

    parts = (np.split(array, np.cumsum(lengths)[:-1]) for array in decoded)
    for emissions, states, marginals, onward in zip(sequences, *parts):
        paths = np.array(list(product(range(n_states), repeat=len(emissions))))
        weights = np.exp(
            chain.start[paths[:, 0]]
            + emissions[range(len(emissions)), paths].sum(axis=1)
            + chain.moves[paths[:, :-1], paths[:, 1:]].sum(axis=1)
            + chain.end[paths[:, -1]]
        )
        assert states.tolist() == paths[weights.argmax()].tolist()
        through = weights[:, None] * (paths == states) / weights.sum()
        np.testing.assert_allclose(marginals, through.sum(axis=0), atol=1e-9)
        for i in range(len(emissions) - 1):
            expected = np.bincount(paths[:, i + 1], through[:, i]) / marginals[i]
            np.testing.assert_allclose(onward[i], expected, atol=1e-9)
        assert not onward[-1].any()


def test_a_long_sequence_is_grouped_alone():
    groups = length_groups(np.array([3, 5000, 4, 3]), 100)
    assert [group.tolist() for group in groups] == [[1], [2, 0, 3]]
