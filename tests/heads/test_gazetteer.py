import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.heads.gazetteer import Gazetteer

NAMES = st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=5).map(tuple), min_size=1)


def features(gazetteer, name):
    ids = np.array(gazetteer.ids(name))
    return gazetteer.word_features(ids), [0, *gazetteer.bigram_probability(ids)]


def test_statistics_are_the_papers():
    names = ["torta di mele", "torta", "succo di pera", "mele", "torta di mele"]
    gazetteer = Gazetteer().extended(name.split() for name in names)
    words, bigrams = features(gazetteer, ["torta", "di", "mele", "cotte"])
    assert len(gazetteer) == 4
    # Frequency, mean name length, mean position, can stand alone, share first, share last.
    assert words[0] == pytest.approx([np.log1p(2) / 5, 2 / 5, 0, 1, 1, 0.5])
    assert words[1] == pytest.approx([np.log1p(2) / 5, 3 / 5, 1 / 5, 0, 0, 0])
    assert not words[3].any()
    assert bigrams == pytest.approx([0, 0.5, 0.5, 0])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(listed=NAMES, others=NAMES)
def test_a_training_name_gets_the_features_of_an_unseen_one(listed, others):
    gazetteer = Gazetteer().extended(listed)
    batch = listed + others
    ids = np.array(gazetteer.ids([word for name in batch for word in name]))
    words, bigrams = gazetteer.as_unseen(ids, np.array(list(map(len, batch))))
    without = [features(Gazetteer().extended(set(listed) - {name}), name) for name in batch]
    np.testing.assert_allclose(words, np.concatenate([w for w, _ in without]), atol=1e-6)
    np.testing.assert_allclose(bigrams, np.concatenate([b for _, b in without])[1:], atol=1e-6)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(first=NAMES, second=NAMES)
def test_extending_equals_counting_both_lists(first, second):
    extended = Gazetteer(Gazetteer().extended(first).arrays).extended(second)
    whole = Gazetteer().extended(first + second)
    assert len(extended) == len(set(first + second))
    for name in first + second:
        np.testing.assert_equal(features(extended, name), features(whole, name))
