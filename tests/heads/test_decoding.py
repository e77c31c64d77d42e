from itertools import product

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torchcrf import CRF

from spacy_attr.heads.decoding import (
    AFTER,
    BEGIN,
    INSIDE,
    OUTSIDE,
    constrain,
    decode_heads,
    with_after_tags,
)
from spacy_attr.layers.crf import Chain

LENGTHS = st.lists(st.integers(1, 6), min_size=1, max_size=4)


def spans_of(tags):
    spans = []
    for i, tag in enumerate(tags):
        if tag == BEGIN:
            spans.append((i, i))
        elif tag == INSIDE:
            spans[-1] = (spans[-1][0], i)
    return spans


def legal_taggings(length, single_head):
    for tags in product(range(3), repeat=length):
        legal = (OUTSIDE, INSIDE) not in zip((OUTSIDE, *tags), tags)
        if legal and (not single_head or tags.count(BEGIN) == 1):
            yield tags


def best_heads(taggings, weights):
    """The heads of the heaviest tagging, each with the share of the weight that has it."""
    spans = list(map(spans_of, taggings))
    return [
        (*span, sum(w for w, found in zip(weights, spans) if span in found) / sum(weights))
        for span in spans[np.argmax(weights)]
    ]


def decode_each(chain, names):
    """Each name's heads, from one batch."""
    lengths = np.array([len(name) for name in names])
    rows = list(zip(*decode_heads(chain, np.concatenate(names), lengths)))
    for start, end in zip(lengths.cumsum() - lengths, lengths.cumsum()):
        yield [(a - start, b - start, p) for a, b, p in rows if start <= a < end]


def random_chain(rng, n_tags=3):
    return Chain(*(rng.normal(size=(n_tags,) * rank) for rank in (1, 2, 1)))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(seed=st.integers(0, 2**32), lengths=LENGTHS, single_head=st.booleans(), after=st.booleans())
def test_heads_and_probabilities_equal_brute_force(seed, lengths, single_head, after):
    rng = np.random.default_rng(seed)
    start, moves, end = scored = random_chain(rng, 3 + after)
    names = [rng.normal(size=(length, 3 + after)) * 2 for length in lengths]
    for name, heads in zip(names, decode_each(constrain(scored, single_head=single_head), names)):
        taggings = np.array(list(legal_taggings(len(name), single_head)))
        if after:
            taggings = [with_after_tags(tags, np.array([len(tags)])) for tags in taggings]
        scores = [
            start[t[0]] + name[range(len(t)), t].sum() + moves[t[:-1], t[1:]].sum() + end[t[-1]]
            for t in taggings
        ]
        np.testing.assert_allclose(heads, best_heads(taggings, np.exp(scores)), atol=1e-9)


def test_the_tag_after_a_head_ends_with_its_name():
    tags = np.array([OUTSIDE, BEGIN, INSIDE, OUTSIDE, OUTSIDE, OUTSIDE, BEGIN, OUTSIDE])
    found = with_after_tags(tags, np.array([4, 1, 3]))
    assert found.tolist() == [OUTSIDE, BEGIN, INSIDE, AFTER, OUTSIDE, OUTSIDE, BEGIN, AFTER]


@pytest.mark.parametrize("seed", range(10))
def test_heads_and_probabilities_equal_pytorch_crf(seed):
    torch.manual_seed(seed)
    crf = CRF(3, batch_first=True).double().requires_grad_(False)
    for parameter in crf.parameters():
        parameter.normal_()
    scores = [parameter.numpy().copy() for parameter in (crf.start_transitions, crf.transitions)]
    chain = constrain(Chain(*scores, crf.end_transitions.numpy()), single_head=False)
    crf.start_transitions[INSIDE] = crf.transitions[OUTSIDE, INSIDE] = -1e4
    emissions = torch.randn(1, 5, 3, dtype=torch.double) * 2
    mask = torch.ones(1, 5, dtype=torch.bool)

    (heads,) = decode_each(chain, list(emissions.numpy()))

    assert [head[:2] for head in heads] == spans_of(crf.decode(emissions, mask)[0])
    taggings = list(legal_taggings(5, False))
    likelihoods = [crf(emissions, torch.tensor([t]), mask).exp().item() for t in taggings]
    assert sum(likelihoods) == pytest.approx(1)
    np.testing.assert_allclose(heads, best_heads(taggings, likelihoods), atol=1e-9)


@pytest.mark.parametrize("single_head", [True, False])
@pytest.mark.parametrize("scale", [1, 1e4])
def test_long_names_and_extreme_scores_stay_legal(single_head, scale):
    rng = np.random.default_rng(0)
    chain = constrain(random_chain(rng), single_head=single_head)
    names = [rng.normal(size=(length, 3)) * scale for length in (1500, 1, 40)]
    names += [np.tile(np.eye(3)[tag] * scale, (900, 1)) for tag in range(3)]
    for heads in decode_each(chain, names):
        assert len(heads) == 1 or not single_head
        assert all(first <= last and 0 <= p <= 1 + 1e-9 for first, last, p in heads)
        assert all(left[1] < right[0] for left, right in zip(heads, heads[1:]))
