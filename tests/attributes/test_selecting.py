import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.attributes.finders import Candidate
from spacy_attr.gold import set_gold_pairs

LABEL_CASES = {
    "hot summer": [("hot", "summer", "TEMPERATURE")],
    "hot debate": [("hot", "debate", "EMOTIONALITY")],
    "HOT SUMMER": [("HOT", "SUMMER", "TEMPERATURE")],
    "cheaper flights": [("cheaper", "flights", "PRICE")],
    "The battery life is short.": [("short", "battery life", "DURATION")],
    "a brand-new shoe": [("brand-new", "shoe", "AGE")],
    "a broken hinge": [("broken", "hinge", "CONDITION")],
    "a long cable": [("long", "cable", "LENGTH")],
    "a long meeting": [("long", "meeting", "DURATION")],
    "a medical device": [("medical", "device", None)],
    "round table with a white top": [("round", "table", "SHAPE"), ("white", "top", "COLOR")],
    "Men Blue Striped Shirt": [
        ("Men", "Shirt", None),
        ("Blue", "Shirt", "COLOR"),
        ("Striped", "Shirt", "PATTERN"),
    ],
    "cotton shirt": [("cotton", "shirt", "MATERIAL")],
    "navy dress": [("navy", "dress", "COLOR")],
    "duvet cover white": [("white", "duvet cover", "COLOR")],
}


def make(nlp=None, **config):
    nlp = nlp or spacy.blank("en")
    return nlp, nlp.add_pipe("attribute_selector", config=config)


def triples(pairs):
    return [(pair.adjective.text, pair.noun.text, pair.label) for pair in pairs]


@pytest.fixture(scope="module")
def selector():
    return make()[1]


@pytest.fixture(
    scope="module", params=["blank", "en_core_web_sm", "en_core_web_md", "en_core_web_lg"]
)
def any_nlp(request, load_pipeline):
    return make(None if request.param == "blank" else load_pipeline(request.param))[0]


@pytest.mark.parametrize("text", LABEL_CASES)
def test_user_cases_get_their_labels_on_every_pipeline(any_nlp, text):
    assert triples(any_nlp(text)._.attribute_pairs) == LABEL_CASES[text]


def test_a_kind_of_product_is_no_attribute(any_nlp):
    assert any_nlp("coffee table")._.attributes == []


def test_an_abstention_still_has_a_ranking(selector):
    for result in selector.select([("medical", "device"), ("own", "car")]):
        assert result.label is None
        assert len(result.ranking) == 5


def test_a_small_inventory_abstains_on_other_attributes():
    _, selector = make(inventory=["COLOR", "SIZE"])
    results = selector.select([("expensive", "lamp"), ("tiny", "lamp"), ("green", "lamp")])
    assert [result.label for result in results] == [None, "SIZE", "COLOR"]


def test_new_names_and_example_values_work_untrained():
    _, selector = make()
    selector.set_inventory(["PRICE", "BATTERY LIFE"])
    assert selector.select([("long-lasting", "battery")])[0].label == "BATTERY LIFE"
    selector.set_inventory({"A1": ["slim", "baggy"], "A2": ["red", "blue"]})
    assert [r.label for r in selector.select([("loose", "jeans"), ("green", "jeans")])] == [
        "A1",
        "A2",
    ]


@pytest.mark.parametrize(
    "name, size",
    [
        ("general", 52),
        ("heiplas", 253),
        ("core", 10),
        ("selected", 23),
        ("measurable", 67),
        ("property", 73),
    ],
)
def test_named_inventories(name, size):
    _, selector = make(inventory=name)
    assert len(selector.labels) == size
    assert selector.select([("red", "apple")])[0].label == "COLOR"


@pytest.mark.parametrize(
    "inventory, message",
    [
        ("generl", "Choose from general"),
        ([], "empty"),
        (["SIZE", "size"], "twice"),
        (["NONE"], "reserved"),
        ({"FIT": "slim"}, "list of words"),
        (["X900Z7"], "give example values"),
    ],
)
def test_a_bad_inventory_is_refused_and_the_old_one_stays(selector, inventory, message):
    with pytest.raises(ValueError, match=message):
        selector.set_inventory(inventory)
    assert len(selector.labels) == 52


def test_a_language_without_weights_says_what_to_do():
    with pytest.raises(ValueError, match="none for 'de'.*scratch"):
        make(spacy.blank("de"))


@pytest.mark.parametrize("pairs", [("hot", "tea"), ["ab"], [("hot",)], [("hot", None)]])
def test_select_refuses_what_is_not_pairs(selector, pairs):
    with pytest.raises(TypeError, match="adjective, noun"):
        selector.select(pairs)


def test_unknown_words(selector):
    typo, empty, code = selector.select([("expensve", "rug"), ("", "rug"), ("x900z7", "color")])
    assert typo.label == "PRICE"
    assert (empty.label, empty.score) == (code.label, code.score) == (None, 0.0)


def test_threshold_and_top_k():
    _, selector = make(threshold=1.0, top_k=2)
    [result] = selector.select([("light", "thing")])
    assert result.label is None
    assert len(result.ranking) == 2


def test_similarity(selector):
    near = selector.similarity(("hot", "day"), ("warm", "weather"))
    far = selector.similarity(("hot", "day"), ("wooden", "spoon"))
    assert 1 >= near.score > far.score
    assert near.shared[0] == "TEMPERATURE"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.tuples(*[st.text(max_size=12) | st.sampled_from(["hot", "big", "tea"])] * 2), max_size=5
    )
)
def test_results_are_ranked_probabilities_whatever_the_batch(selector, pairs):
    for pair, result in zip(pairs, selector.select(pairs), strict=True):
        scores = [score for _, score in result.ranking]
        assert scores == sorted(scores, reverse=True)
        assert 0 <= result.score == scores[0] <= sum(scores) <= 1.001
        [alone] = selector.select([pair])
        assert alone.label == result.label
        assert alone.score == pytest.approx(result.score, abs=2e-4)


def test_results_on_noun_chunks(load_pipeline):
    text = "A tall man sold me a red hat. The hat was cheap."
    nlp, _ = make(load_pipeline("en_core_web_sm"))
    doc = nlp(text)
    assert [p.label for chunk in doc.noun_chunks for p in chunk._.attributes] == ["HEIGHT", "COLOR"]
    assert len(doc._.attributes) == 3
    nlp.replace_pipe("attribute_selector", "attribute_selector", config={"scope": "noun_chunks"})
    assert [pair.label for pair in nlp(text)._.attributes] == ["HEIGHT", "COLOR"]


def test_scope_of_given_spans():
    nlp, _ = make(scope="spans", spans_key="titles")
    with pytest.raises(ValueError, match="titles"):
        nlp("a red hat")
    doc = nlp.make_doc("A tall man sold me a red hat.")
    doc.spans["titles"] = [doc[5:8], doc[6:7], doc[1:2]]
    assert triples(nlp(doc)._.attribute_pairs) == [("red", "hat", "COLOR")]


def test_supplied_pairs_replace_the_finder():
    nlp, _ = make()
    doc = nlp.make_doc("cable: 2m, long; red plug")
    set_gold_pairs(doc, [(doc[-4:-3], doc[0:1])])
    assert triples(nlp(doc)._.attribute_pairs) == [("long", "cable", "LENGTH")]


@spacy.registry.misc("tests.reversed_finder")
def make_reversed_finder():
    return lambda docs: [[Candidate(1, 2, 0, 1)] for _ in docs]


def test_a_users_own_finder():
    nlp, _ = make(finder={"@misc": "tests.reversed_finder"})
    assert triples(nlp("hat red")._.attributes) == [("red", "hat", "COLOR")]
    with pytest.raises(ValueError, match="outside its Doc"):
        nlp("hat")


@pytest.mark.parametrize(
    "text, degree",
    [
        ("The room was way too small.", "way too"),
        ("The room was a bit small.", "a bit"),
        ("The room was big enough.", "enough"),
        ("Small room", None),
    ],
)
def test_degree(text, degree):
    [pair] = make()[0](text)._.attribute_pairs
    assert (pair.degree and pair.degree.text) == degree


@pytest.mark.parametrize("text", ["Red and Blue Shirt", "red & blue shirt", "RED OR BLUE SHIRT"])
def test_coordinated_colours_are_two_pairs(any_nlp, text):
    values = [pair.adjective.text.lower() for pair in any_nlp(text)._.attributes]
    assert values == ["red", "blue"]
