"""The trained finder's results depend on a Doc's tokens and on nothing else."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.util import registry

from scripts.paths import ASSETS
from spacy_attr.archive import dump_archive, load_archive
from spacy_attr.attributes.finders import trained
from spacy_attr.attributes.finders.auto import AutoFinder
from spacy_attr.attributes.finders.trained import KIND, FinderModel, TrainedFinder
from spacy_attr.lang import bundled_path

TEXTS = (ASSETS / "pairs" / "reviews.txt").read_text(encoding="utf8").splitlines()


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


@pytest.fixture(scope="module")
def docs(nlp):
    return list(nlp.pipe(["", *TEXTS, " "]))


@pytest.fixture(scope="module")
def expected(docs):
    found = [TrainedFinder()([doc])[0] for doc in docs]
    assert sum(map(len, found)) > len(TEXTS)
    return found


def test_batch_and_order_change_nothing(docs, expected):
    order = random.Random(0).sample(range(len(docs)), len(docs))
    assert TrainedFinder()([docs[i] for i in order]) == [expected[i] for i in order]
    assert TrainedFinder()([]) == []


def test_a_long_doc_does_not_show_where_it_was_cut(nlp, monkeypatch):
    doc = nlp(" ".join(TEXTS))
    monkeypatch.setattr(trained, "BLOCK", len(doc))
    whole = TrainedFinder()([doc])
    monkeypatch.setattr(trained, "BLOCK", 37)
    assert TrainedFinder()([doc]) == whole
    assert len(whole[0]) > len(TEXTS)


def test_threads_share_a_cold_finder(docs, expected):
    model = FinderModel(bundled_path("en", KIND), "en")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda doc: model.find([doc])[0], docs)) == expected


def test_the_cache_outlives_memory_zones(expected):
    nlp, model = spacy.blank("en"), FinderModel(bundled_path("en", KIND), "en")
    for _ in range(2):
        with nlp.memory_zone():
            assert model.find(list(nlp.pipe(TEXTS))) == expected[1:-1]


def test_docs_of_different_vocabularies_share_a_batch(nlp):
    batch = [nlp("a wobbly zorple"), spacy.blank("en")("a shiny quibbet")]
    assert TrainedFinder()(batch) == [[(1, 2, 2, 3, False, False)]] * 2


@pytest.mark.parametrize("name", ["AutoFinder", "TrainedFinder"])
def test_a_registered_finder_pickles_without_its_weights(name, docs, expected):
    finder = registry.misc.get(f"spacy_attr.{name}.v1")()
    finder(docs)
    data = pickle.dumps(finder)
    assert len(data) < 1000
    assert pickle.loads(data)(docs) == expected


def test_a_language_with_no_network_says_what_to_do(find):
    doc = spacy.blank("xx")("a warm coat")
    with pytest.raises(ValueError, match="not in 'xx'. Add a parser"):
        AutoFinder()([doc])
    assert find(AutoFinder(lang="en"), doc) == ["warm/coat"]


def test_weights_for_other_vectors_are_refused(tmp_path):
    header, arrays = load_archive(KIND, bundled_path("en", KIND))
    path = tmp_path / "finder.npz"
    path.write_bytes(dump_archive(KIND, {**header, "words": "other"}, arrays))
    with pytest.raises(ValueError, match="other word vectors"):
        FinderModel(path, "en")


PIECES = st.sampled_from(["red ", "light ", "blue", "-", "box ", "is ", ", ", "and ", "\n", " "])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.lists(PIECES | st.text(max_size=4), max_size=12).map("".join), max_size=3))
def test_any_text_gives_ordered_separate_spans_within_the_doc(nlp, texts):
    batch = list(nlp.pipe(texts))
    for doc, pairs in zip(batch, TrainedFinder()(batch), strict=True):
        assert pairs == sorted(set(pairs))
        for a, b, c, d, _, _ in pairs:
            assert 0 <= a < b <= c < d <= len(doc) or 0 <= c < d <= a < b <= len(doc)
            assert doc[a:b].text.strip() and doc[c:d].text.strip()
