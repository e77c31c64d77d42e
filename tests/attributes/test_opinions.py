"""Opinions in reviews: their polarity, wishes and conditions, and when to give no label."""

import textwrap

import pytest
import spacy

misread = pytest.mark.xfail(reason="the bundled model misreads this", raises=AssertionError)


@pytest.fixture(scope="module")
def general():
    return make("general")


def make(inventory):
    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_selector", config={"inventory": inventory})
    return nlp


def pair_of(doc, word):
    [pair] = (pair for pair in doc._.attribute_pairs if word in pair.adjective.text)
    return pair


@pytest.mark.parametrize(
    "text, value, noun, polarity, hypothetical",
    [
        ("The room could have been cleaner.", "cleaner", "room", "negative", True),
        ("I wish the screen were brighter.", "brighter", "screen", "negative", True),
        ("The staff couldn't have been friendlier.", "friendlier", "staff", "positive", False),
        ("Call us when the pool is clean.", "clean", "pool", None, True),
        ("Service was non-existent.", "non-existent", "Service", "negative", False),
        ("The remote would not work.", "work", "remote", "negative", False),
        ("The hallway smelled of smoke.", "smelled", "hallway", "negative", False),
        ("We asked the receptionist. She was rude.", "rude", "receptionist", "negative", False),
    ],
)
def test_an_opinion(general, text, value, noun, polarity, hypothetical):
    pair = pair_of(general(text), value)
    assert (pair.noun.text, pair.polarity, pair.hypothetical) == (noun, polarity, hypothetical)


def test_emphatic_praise_is_not_negated(general):
    assert not pair_of(general("The staff couldn't have been friendlier."), "friendlier").negated


def test_a_value_never_starts_at_a_hyphen(general):
    assert pair_of(general("A non-smoking room."), "smoking").adjective.text == "non-smoking"


@pytest.mark.parametrize(
    "text, value, noun, label",
    [
        pytest.param("My soup arrived hot.", "hot", "soup", "TEMPERATURE", marks=misread),
        ("The curry was so hot that my tongue burned from the chillies.", "hot", "curry", "TASTE"),
        ("The colour of the car is red.", "red", "car", "COLOR"),
    ],
)
def test_the_sentence_settles_the_attribute(general, text, value, noun, label):
    pair = pair_of(general(text), value)
    assert (pair.noun.text, pair.label) == (noun, label)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("a nice room", marks=misread),
        pytest.param("the front desk", marks=misread),
        "near the Golden Mile",
    ],
)
def test_praise_compounds_and_names_get_no_aspect(text):
    assert not make(["SPACE", "LOCATION", "VIEW"])(text)._.attributes


def test_a_compound_does_not_set_an_attribute_that_its_adjective_could():
    doc = make(["ROAST", "AROMA"])("notes of dark chocolate")
    assert "ROAST" not in [pair.label for pair in doc._.attributes]


def test_heiplas_abstains_on_a_classifying_adjective():
    nlp = make("heiplas")
    assert pair_of(nlp("a white robe"), "white").label == "COLOR"
    assert pair_of(nlp("a German cardinal"), "German").label is None


def test_hard_wrapping_changes_no_pair(general):
    text = "The old pier has a narrow wooden deck, and the coffee there was not very strong."
    plain, wrapped = (
        [(p.adjective.text, p.noun.text.split(), p.label, p.negated) for p in doc._.attribute_pairs]
        for doc in general.pipe([text, textwrap.fill(text, 14)])
    )
    assert len(plain) == 4 and wrapped == plain


def test_phrases_share_only_attributes_that_are_likely_for_both(general):
    selector = general.get_pipe("attribute_selector")
    assert selector.similarity(("hot", "summer"), ("hot", "debate")).shared == []
    assert selector.similarity(("hot", "summer"), ("cold", "winter")).shared == ["TEMPERATURE"]


def test_many_similarities_equal_single_ones(general):
    selector = general.get_pipe("attribute_selector")
    phrases = [("hot", "tea"), ("cold", "beer"), ("long", "rope"), ("qzx9", "thing")]
    couples = [(one, other) for one in phrases for other in phrases] * 40
    found = selector.similarities(iter(couples))
    assert len(found) == len(couples)
    for couple, result in list(zip(couples, found))[-16:]:
        score, shared = selector.similarity(*couple)
        assert result == (pytest.approx(score, abs=2e-4), shared)
