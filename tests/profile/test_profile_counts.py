"""The profile's logic, on constructed records."""

import pickle
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.profile import Profile

MARKUP = '<script>alert("x")</script>'


def pair(label, noun, value, polarity=None, **fields):
    sentence = f"We all thought that the {noun} was {value}."
    record = {"label": label, "noun": noun, "value": value, "polarity": polarity}
    return {**record, "sentence": sentence, "score": 0.9, **fields}


def profile_of(*documents, lang="en"):
    profile = Profile(lang)
    for pairs in documents:
        profile.add(pairs)
    return profile


def grouped(documents):
    profile = Profile(by="hotel")
    for pairs, group in documents:
        profile.add(pairs, group)
    return profile


def cells(profile, per, *names):
    return [tuple(row[name] for name in names) for row in profile.rows(per)]


pairs = st.builds(
    pair,
    st.sampled_from(["SIZE", "COLOR", None]),
    st.sampled_from(["room", "Rooms", "bed"]),
    st.sampled_from(["small", "Small", "red"]),
    st.sampled_from([None, "positive", "negative", "neutral"]),
    negated=st.booleans(),
    hypothetical=st.booleans(),
    degree=st.sampled_from([None, "too"]),
    score=st.sampled_from([0.5, 0.9]),
)
corpora = st.lists(st.tuples(st.lists(pairs, max_size=4), st.sampled_from("ab")), max_size=8)
seeded = settings(max_examples=30, derandomize=True, deadline=None)


@pytest.fixture
def reviews():
    small = pair("SIZE", "Rooms", "small", "negative", degree="too")
    return profile_of(
        [small, small, pair("SIZE", "room", "big", "positive")],
        [pair("SIZE", "room", "Small", "negative"), pair("COLOR", "walls", "red")],
        [pair("SIZE", "bed", "big", "negative", negated=True), pair(None, "desk", "front")],
        [],
    )


def test_a_row_for_each_value_with_its_totals(reviews):
    first = ["label", "noun", "value", "degree", "negated", "count"]
    assert reviews.schema().names[:6] == first
    totals = ("documents", "noun_documents", "label_documents", "all_documents")
    assert cells(reviews, "value", *first, *totals) == [
        ("SIZE", "room", "small", "too", False, 2, 1, 2, 3, 4),
        ("SIZE", "room", "small", None, False, 1, 1, 2, 3, 4),
        ("SIZE", "room", "big", None, False, 1, 1, 2, 3, 4),
        ("SIZE", "bed", "big", None, True, 1, 1, 1, 3, 4),
        ("COLOR", "wall", "red", None, False, 1, 1, 1, 1, 4),
    ]


def test_a_document_counts_once_for_each_polarity(reviews):
    assert cells(reviews, "noun", "values", "count", "documents", "positive", "negative") == [
        ("small (3), big (1)", 4, 2, 1, 2),
        ("not big (1)", 1, 1, 0, 1),
        ("red (1)", 1, 1, 0, 0),
    ]
    assert cells(reviews, "attribute", "nouns", "documents", "negative") == [
        ("room (4), bed (1)", 3, 3),
        ("wall (1)", 1, 0),
    ]


def test_quotes_show_both_sides_the_commoner_first(reviews):
    first, second = cells(reviews, "noun", "quote_1", "quote_2")[0]
    assert "small" in first.lower() and "big" in second


def test_a_quote_is_short_and_a_whole_sentence_is_preferred():
    endless = pair("SIZE", "room", "small", score=1.0, sentence="so " * 99 + "small" + " so" * 99)
    whole = pair("SIZE", "room", "small")
    ((first, second),) = cells(profile_of([endless], [whole]), "value", "quote_1", "quote_2")
    assert first == whole["sentence"]
    assert second.startswith("…so") and " small " in second and len(second) < 200


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([("Gray", "grey"), ("grey", "grey")], "grey (2)"),
        ([("navy", "blue"), ("Odd", None)], "blue (1), odd (1)"),
        ([("VELOX", "VELOX"), ("Velox", "Velox"), ("Velox", "Velox")], "Velox (3)"),
        ([("Small", "S"), ("small", "small"), ("S", "S")], "small (3)"),
        ([("xl", "XL"), ("petite cut", "XL")], "XL (2)"),
    ],
)
def test_values_merge_by_their_canonical_form(values, shown):
    found = [pair("A", "shirt", value, canonical=canonical) for value, canonical in values]
    assert cells(profile_of(found), "noun", "values") == [(shown,)]


def test_a_wish_is_counted_apart():
    found = [pair("A", "room", "clean"), pair("A", "room", "clean", hypothetical=True)]
    assert cells(profile_of(found), "noun", "values") == [("clean (1), clean (hypothetical) (1)",)]


def test_plurals_follow_the_language():
    found = [pair("A", "tavoli", "x"), pair("A", "tavolo", "x")]
    assert cells(profile_of(found, lang="it"), "value", "noun", "count") == [("tavolo", 2)]


def test_a_whole_passage_is_no_noun():
    found = pair("A", "red, 2 kg", "red", start=0, end=3, noun_start=0, noun_end=9)
    assert cells(profile_of([found]), "value", "noun") == [(None,)]


def test_mistakes_are_explained():
    with pytest.raises(ValueError, match="not per 'word'"):
        Profile().rows("word")
    with pytest.raises(ValueError, match="every document a group"):
        Profile(by="hotel").add([])


@seeded
@given(corpora)
def test_the_figures_are_those_of_a_direct_count(documents):
    profile = grouped(documents)
    for row in profile.rows("attribute"):
        own = [found for found, group in documents if group == row["group"]]
        said = [[p["polarity"] for p in found if p["label"] == row["label"]] for found in own]
        assert row["all_documents"] == len(own)
        assert row["count"] == sum(map(len, said))
        assert row["documents"] == sum(map(bool, said))
        for polarity in ("positive", "negative", "neutral"):
            assert row[polarity] == sum(polarity in polarities for polarities in said)
    n_labelled = sum(p["label"] is not None for found, _ in documents for p in found)
    for per in ("value", "noun", "attribute"):
        assert sum(row["count"] for row in profile.rows(per)) == n_labelled


@seeded
@given(corpora, st.data())
def test_the_order_of_the_documents_does_not_matter(documents, data):
    first, second = grouped(documents), grouped(data.draw(st.permutations(documents)))
    for per in ("value", "noun", "attribute"):
        assert list(first.rows(per)) == list(second.rows(per))


def test_memory_does_not_grow_with_the_documents():
    def size(n_documents):
        found = ([pair("A", "room", "big", sentence=f"big {n:05}")] for n in range(n_documents))
        return len(pickle.dumps(profile_of(*found)))

    assert size(3_000) == size(300)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts += filter(None, [data.strip()])


def test_the_report_has_the_figures(reviews):
    text = "|".join(Page(reviews.to_html("May")).texts)
    assert "Profile of May|4|texts read|75%" in text
    assert "Mention it|Complain|Praise|SIZE|3|3|1|COLOR|1|0|0" in text
    assert "Complaints|SIZE: room|2|small (2)|" in text


def test_the_report_counts_mentions_in_long_documents():
    book = [pair("A", "room", "big", "positive")] * 30 + [pair("A", "room", "big", "negative")] * 10
    profile = grouped([(book, "Emma")])
    text = "|".join(Page(profile.to_html()).texts)
    assert "Praise|A|40|10|30|" in text and "Emma|40|75% / 25%" in text
    assert cells(profile, "attribute", "documents", "positive") == [(1, 1)]


def test_the_report_compares_groups():
    good, bad = (pair("A", "room", "big", polarity) for polarity in ("positive", "negative"))
    page = Page(grouped([([good], "Astra"), ([bad], "Astra"), ([], " ")]).to_html())
    assert "All|3|33% / 33%|Astra|2|50% / 50%|(empty)|1|–" in "|".join(page.texts)


def test_a_report_without_opinions_or_attributes_says_nothing_of_them():
    assert "Praise" not in Page(profile_of([pair("COLOR", "eye", "blue")]).to_html()).texts
    assert "No attribute was found." in Page(Profile().to_html()).texts


def test_text_stays_text_in_the_report():
    profile = Profile(by=MARKUP)
    profile.add([pair(MARKUP, MARKUP, MARKUP, "negative")], MARKUP)
    page = Page(profile.to_html(MARKUP))
    assert MARKUP in page.texts and not page.tags & {"script", "link", "img"}


def load(profile):
    rdflib = pytest.importorskip("rdflib")
    return rdflib.Graph().parse(data=profile.to_graph().serialize(format="turtle"))


def test_the_ontology_says_which_values_color_takes_for_eyes():
    graph = load(
        profile_of(
            [pair("COLOR", "eyes", "blue"), pair("COLOR", "eye", "Blue", degree="very")],
            [pair("COLOR", "eyes", "blue"), pair("COLOR", "eyes", "dark grey")],
            [pair("COLOR", "eyes", "red", negated=True), pair("COLOR", "hair", "black")],
            [pair("COLOR", "eyes", "green", hypothetical=True), pair("SIZE", "eyes", "big")],
        )
    )
    values = graph.query("SELECT ?name { noun:eye attribute:COLOR/rdfs:label ?name }")
    assert sorted(str(name) for (name,) in values) == ["blue", "dark grey"]
    evidence = (
        "SELECT ?m ?d { [] rdf:object value:blue; profile:mentions ?m; profile:documents ?d }"
    )
    assert [tuple(map(int, row)) for row in graph.query(evidence)] == [(3, 2)]


@seeded
@given(st.text(st.sampled_from('aé1 .-~/%#<>"\\\n(😀'), min_size=1).filter(str.strip))
def test_any_name_survives_turtle(name):
    profile = profile_of([pair(name, name, name)])
    assert set(load(profile)) == set(profile.to_graph())
