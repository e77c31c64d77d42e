import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.heads.features import repeats


@settings(derandomize=True, max_examples=100, deadline=None)
@given(names=st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=6), min_size=1, max_size=4))
def test_a_repeat_counts_only_within_its_name(names):
    found = repeats(np.concatenate(names), np.array(list(map(len, names))))
    assert found.T.tolist() == [
        [stem in name[:i], stem in name[i + 1 :], name[:i][-1:] == [stem]]
        for name in names
        for i, stem in enumerate(name)
    ]
