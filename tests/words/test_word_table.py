import pickle
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.strings import StringStore

from spacy_attr.words.cache import WordCache
from spacy_attr.words.sources import bundled_words
from spacy_attr.words.spelling import Respeller, fold
from spacy_attr.words.table import GUESSED, KNOWN, MISSING, RESPELT, WordTable

seeded = settings(derandomize=True, deadline=None, max_examples=100)


@pytest.fixture(scope="module")
def english():
    return bundled_words("en")


def cosine(table, one, other):
    a, b = table.lookup([one, other]).vectors
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def test_case_and_accents_fold_away():
    spellings = ["ragù", "RAGÙ", "ragu'", "ragu’", unicodedata.normalize("NFD", "ragù")]
    assert {fold(word) for word in spellings} == {"ragu"}


def test_each_fallback_reports_its_trust(english):
    words = ["Sturdy", "sturdyy", "unsquishably", "x900-b7", "", "dark blue"]
    vectors, trust = english.lookup(words)
    assert trust.tolist() == [KNOWN, RESPELT, GUESSED, MISSING, MISSING, KNOWN]
    assert vectors.any(axis=1).tolist() == [True, True, True, False, False, True]


def test_fallbacks_land_near_the_meaning(english):
    assert cosine(english, "comfortbale", "comfortable") > 0.99
    assert cosine(english, "slooooowww", "slow") > cosine(english, "slooooowww", "red")
    assert cosine(english, "supersquishy", "squishy") > cosine(english, "supersquishy", "legal")


def test_quantising_keeps_vectors_and_prefers_the_plain_spelling():
    vectors = np.random.default_rng(0).normal(size=(3, 16)).astype("f")
    table = WordTable.load(WordTable.build(["Red", "red", "blue"], vectors).to_bytes())
    assert table.words == ["red", "blue"]
    restored = pickle.loads(pickle.dumps(table)).lookup(["RED", "blue"]).vectors
    np.testing.assert_allclose(restored, vectors[1:], atol=0.02)


@seeded
@given(st.lists(st.text(max_size=30), max_size=6))
def test_a_vector_does_not_depend_on_its_batch(english, words):
    together = english.lookup(words).vectors
    assert np.isfinite(together).all()
    for word, vector in zip(words, together):
        np.testing.assert_array_equal(english.lookup([word]).vectors[0], vector)


def one_typo_apart(a, b):
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b


@seeded
@given(
    st.sets(st.text("abc", min_size=2, max_size=5), min_size=1),
    st.text("abc", min_size=4, max_size=5),
)
def test_respeller_agrees_with_brute_force(words, typo):
    words = words - {typo} | {"zzz"}
    expected = {word for word in words if one_typo_apart(typo, word)}
    found = set(Respeller(words)(typo))
    held = any(letter * 3 in typo for letter in "abc")
    assert found >= expected if held else found == expected


@seeded
@given(st.lists(st.lists(st.integers(0, 20), min_size=1, max_size=12), max_size=8))
def test_a_small_cache_gives_what_computing_gives(batches):
    strings, cache = StringStore(), WordCache(capacity=5)
    for batch in batches:
        orths = np.array([strings.add(f"w{n}") for n in batch], dtype=np.uint64)
        rows = cache.gather(orths, strings, lambda words: np.array([[int(w[1:])] for w in words]))
        assert rows[:, 0].tolist() == batch
