import numpy as np
import pytest
import torch
from spacy.util import registry

import spacy_attr.attributes.model  # noqa: F401

A, N = np.random.default_rng(0).normal(size=(2, 5)).astype("f")

UNTRAINED = {
    "Adjective": A,
    "Noun": N,
    "Addition": A + N,
    "WeightedAddition": 0.88 * A + 0.12 * N,
    "Multiplication": A * N,
    "AdjectiveDilation": (A @ A) * N + (A @ N) * A,
    "NounDilation": (N @ N) * A + (N @ A) * N,
    "FullAdditiveNoun": A + N,
    "FullAdditiveAdjective": A + N,
    "FullAdditive": A + N,
    "TensorProduct": A.sum() * N,
}


def build(name):
    return registry.misc.get(f"spacy_attr.{name}.v1")()(5).eval()


@pytest.mark.parametrize("name", UNTRAINED)
def test_each_row_of_table_2_follows_its_formula(name):
    phrase = build(name)(torch.tensor(A[None]), torch.tensor(N[None]))
    np.testing.assert_allclose(phrase.detach()[0], UNTRAINED[name], rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize(
    "name, size",
    [("FullAdditiveNoun", 25), ("FullAdditive", 50), ("TensorProduct", 125), ("Addition", 0)],
)
def test_only_the_weighted_parts_are_trained(name, size):
    assert sum(weights.numel() for weights in build(name).parameters()) == size


@pytest.mark.parametrize("name", ["Gated", "FullAdditive"])
def test_scores_rank_attributes_by_cosine(name):
    torch.manual_seed(0)
    composition = build(name)
    adjectives, nouns, keys = torch.randn(3, 5), torch.randn(2, 5), torch.randn(7, 5)
    keys = torch.nn.functional.normalize(keys)
    pairs = torch.tensor([[0, 1, 2, 2], [1, 0, 0, 1]])
    scores = composition.scores(composition.prepare(keys), adjectives, nouns, pairs)
    phrases = composition(adjectives[pairs[0]], nouns[pairs[1]])
    cosines = torch.cosine_similarity(phrases[:, None], keys[None], dim=2)
    assert torch.equal(scores.argsort(1), cosines.argsort(1))
