"""The selector's own finder: its results depend on a Doc's text and on nothing else."""

import random
import textwrap

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.training import Example

from scripts.paths import ASSETS

TEXTS = (ASSETS / "pairs" / "reviews.txt").read_text(encoding="utf8").splitlines()


def make(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("attribute_selector", config=config)
    return nlp


def pairs(doc):
    return [
        (" ".join(p.adjective.text.split()), " ".join(p.noun.text.split()), p.label, p.negated)
        for p in doc._.attribute_pairs
    ]


@pytest.fixture(scope="module")
def nlp():
    return make()


@pytest.fixture(scope="module")
def expected(nlp):
    found = [pairs(nlp(text)) for text in TEXTS]
    assert sum(map(len, found)) > len(TEXTS)
    return found


def test_batch_and_order_change_nothing(nlp, expected):
    order = random.Random(0).sample(range(len(TEXTS)), len(TEXTS))
    assert list(map(pairs, nlp.pipe(TEXTS[i] for i in order))) == [expected[i] for i in order]


def test_paragraphs_are_read_apart(nlp, expected):
    assert pairs(nlp("\n\n".join(TEXTS))) == [pair for found in expected for pair in found]


def test_a_long_paragraph_gives_the_same_pairs_when_hard_wrapped(nlp):
    text = " ".join(TEXTS)
    whole = pairs(nlp(text))
    assert len(whole) > len(TEXTS)
    assert pairs(nlp(textwrap.fill(text, 60, break_on_hyphens=False))) == whole


def test_a_parser_changes_nothing(expected, load_pipeline):
    parsing = load_pipeline("en_core_web_sm")
    parsing.add_pipe("attribute_selector")
    assert list(map(pairs, parsing.pipe(TEXTS))) == expected


def test_docs_of_different_vocabularies_share_a_batch(nlp):
    batch = [nlp.make_doc("a wobbly zorple"), spacy.blank("en")("a shiny quibbet")]
    found = nlp.get_pipe("attribute_selector").pipe(batch)
    assert [pairs(doc)[0][:2] for doc in found] == [("wobbly", "zorple"), ("shiny", "quibbet")]


def test_a_model_with_no_finder_says_what_to_do(tmp_path):
    vectors = tmp_path / "words.vec"
    vectors.write_text("2 2\nwarm 1 0\ncoat 0 1\n")
    pytest.importorskip("gensim")

    def scratch(**config):
        nlp = make("xx", weights="scratch", inventory=["WARM"], **config)
        placeholder = Example.from_dict(nlp.make_doc("x y z"), {})
        nlp.get_pipe("attribute_selector").initialize(lambda: [placeholder], vectors=str(vectors))
        return nlp

    with pytest.raises(ValueError, match="no finder for 'xx'.*add a parser"):
        scratch()("a warm coat")
    english = scratch(finder={"@misc": "spacy_attr.AutoFinder.v1", "lang": "en"})
    assert pairs(english("a warm coat"))[0][:2] == ("warm", "coat")


PIECES = st.sampled_from(["red ", "light ", "blue", "-", "box ", "is ", ",", "2kg", "\n", " "])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.lists(PIECES | st.text(max_size=4), max_size=12).map("".join), max_size=3))
def test_any_text_gives_ordered_separate_values_on_token_boundaries(nlp, texts):
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        assert doc.text == text
        values = [(p.result["start"], p.result["end"]) for p in doc._.attribute_pairs]
        assert values == sorted(values)
        assert all(a == b or a[1] <= b[0] for a, b in zip(values, values[1:]))
        for pair, place in zip(doc._.attribute_pairs, values):
            assert (pair.adjective.start_char, pair.adjective.end_char) == place
            assert pair.adjective.text.strip() and pair.noun.text.strip()


def test_a_noun_never_takes_in_another_value(nlp):
    assert [pair[:2] for pair in pairs(nlp("a cheap wooden chair"))] == [
        ("cheap", "chair"),
        ("wooden", "chair"),
    ]
