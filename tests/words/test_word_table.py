import pickle
import unicodedata

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.words.cache import PIECE, Reader, WordCache
from spacy_attr.words.pieces import read_pieces
from spacy_attr.words.sources import bundled_words
from spacy_attr.words.spelling import Speller, fold
from spacy_attr.words.table import GUESSED, KNOWN, MISSING, RESPELT, WordTable

BLANK = spacy.blank("en")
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
def test_speller_agrees_with_brute_force(words, typo):
    words = words - {typo} | {"zzz"}
    expected = {word for word in words if one_typo_apart(typo, word)}
    found = set(Speller(dict.fromkeys(words, 0)).near(typo))
    held = any(letter * 3 in typo for letter in "abc")
    assert found >= expected if held else found == expected


@seeded
@given(st.lists(st.lists(st.integers(0, 20), min_size=1, max_size=12), max_size=8))
def test_a_small_cache_gives_what_computing_gives(english, batches):
    cache, reader = WordCache(english.resolve, english.width, capacity=5), Reader()
    for batch in batches:
        words = cache.current()
        assert len(words) <= 5

        def compute(ids, words=words):
            return np.array([[int(words.folded[i][1:])] for i in ids])

        rows = words.rows(reader, words.ids([f"W{n}" for n in batch]), compute)
        assert rows[:, 0].tolist() == batch


@pytest.mark.parametrize(
    "typed, meant", [("wodden", "wooden"), ("cottn", "cotton"), ("lether", "leather")]
)
def test_the_speller_weighs_the_slip_as_well_as_the_word(english, typed, meant):
    assert english.speller(typed) == meant


def test_all_pipes_work_on_a_new_word_once(english, monkeypatch):
    nlp, seen = spacy.blank("en"), []
    nlp.add_pipe("head_noun_tagger")
    nlp.add_pipe("attribute_selector")
    spell = Speller.__call__
    monkeypatch.setattr(Speller, "__call__", lambda *args: seen.append(args[1]) or spell(*args))
    nlp("a yelloow kettle")
    assert seen.count("yelloow") == 1


@seeded
@given(st.lists(st.text(max_size=20) | st.just("Mug,350ml(Red)"), min_size=1, max_size=3))
def test_pieces_cover_all_but_whitespace(english, texts):
    pieces = read_pieces(list(BLANK.pipe(texts)), english)
    for text, start, end in zip(texts, pieces.edges, pieces.edges[1:]):
        found = [text[a:b] for a, b in zip(pieces.starts[start:end], pieces.ends[start:end])]
        assert "".join(found) == "".join(text.split())
        assert all(piece.isalpha() or PIECE.fullmatch(piece) for piece in found)
