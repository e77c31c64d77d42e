import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.categories.network import SHORTLIST
from spacy_attr.categories.ranking import _shortlist
from spacy_attr.categories.taxonomy import Taxonomy, lies_in
from spacy_attr.extensions import set_heads

SHOP = ["Jackets", "Shoes > Boots", "Shoes > Sandals", "Kitchen Appliances", "Pet Supplies"]
TITLES = {
    "Norde Men's Padded Parka with Hood, Olive": "Jackets",
    "Suede Chelsea Boot, Size 9": "Shoes > Boots",
    "Brava 1.7L Electric Kettle-Steel": "Kitchen Appliances",
    "retractable dog leash 5m": "Pet Supplies",
}


@pytest.mark.parametrize("tagger", [False, True])
def test_names_alone_are_enough(make, tagger):
    nlp = make(SHOP, tagger=tagger)
    assert {doc.text: doc._.category for doc in nlp.pipe(TITLES)} == TITLES


def test_italian(make):
    nlp = make(["Vini", "Formaggi", "Pasta"], lang="it")
    titles = ["Chianti rosso DOCG 75 cl", "Pecorino stagionato", "Spaghetti di grano duro"]
    assert [doc._.category for doc in nlp.pipe(titles)] == ["Vini", "Formaggi", "Pasta"]


def test_a_title_scores_the_same_alone_and_in_a_batch(make):
    nlp = make(SHOP)
    texts = ["", *TITLES, "123 !", "boot " * 5000] * 20
    alone = {text: nlp(text)._.category_score for text in set(texts)}
    scores = [doc._.category_score for doc in nlp.pipe(texts)]
    assert scores == pytest.approx([alone[text] for text in texts], abs=2e-4)


@pytest.mark.parametrize("text", ["", "  ", "12345", "- / -"])
def test_a_text_without_a_letter_has_no_category(make, text):
    doc = make(SHOP)(text)
    assert (doc._.category, doc._.category_score) == (None, 0.0)


def test_the_head_counts_for_more(make):
    nlp = make(["Lamps", "Desks"])

    def chance_of_lamps(start, end):
        doc = nlp.make_doc("desk, lamp")
        set_heads(doc, [(start, end, 1.0)], "tagger")
        doc = nlp(doc)
        return doc._.category_score if doc._.category == "Lamps" else 1 - doc._.category_score

    assert chance_of_lamps(6, 10) > chance_of_lamps(0, 4)


def test_a_threshold_keeps_the_score(make):
    nlp = make(SHOP, threshold=0.7)
    sure, unsure = nlp.pipe(["leather ankle boots", "annual software licence"])
    assert sure._.category == "Shoes > Boots"
    assert unsure._.category is None and 0 < unsure._.category_score < 0.7


def test_doubt_between_siblings_gives_their_parent(make):
    names = ["Shoes > Men's Boots", "Shoes > Women's Boots", "Shoes > Kids' Boots", "Jackets"]
    parent, leaf = (make(names, parents=parents)("boots") for parents in (True, False))
    assert parent._.category == "Shoes" and leaf._.category in names[:3]
    assert parent._.category_score > leaf._.category_score
    assert make(names)("ladies boots")._.category == names[1]


def test_examples_explain_a_name_that_says_nothing(make):
    nlp = make({"A17": ["steel kettle", "two-slice toaster"], "B2": ["wool scarf"], "Boots": []})
    titles = ["glass kettle", "silk scarf", "hiking boots"]
    assert [doc._.category for doc in nlp.pipe(titles)] == ["A17", "B2", "Boots"]


def test_categories_can_change(make):
    nlp = make(["Jackets", "jackets "])
    pipe = nlp.get_pipe("product_categorizer")
    assert nlp("teapot")._.category == "Jackets"
    assert [pipe.add_label(name) for name in ("Teapots", "JACKETS")] == [1, 0]
    assert nlp("teapot")._.category == "Teapots" and pipe.labels == ("Jackets", "Teapots")


@pytest.mark.parametrize(
    ("categories", "config", "message"),
    [
        (None, {}, "no categories"),
        ("categories.txt", {}, "read_categories"),
        (["Hats", " > "], {}, "one line of text"),
        (["a > " * 20], {}, "levels"),
        (["Hats"], {"threshold": 50}, "0..1"),
    ],
)
def test_bad_settings_are_named(make, categories, config, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make(categories, **config)("hat")


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(1, 6000))
def test_the_shortlist_is_exact(n_columns):
    scores = torch.rand(3, n_columns, generator=torch.Generator().manual_seed(n_columns))
    best = scores.topk(min(SHORTLIST, n_columns)).values
    assert scores.gather(1, _shortlist(scores)).sort(descending=True).values.equal(best)


@settings(derandomize=True, deadline=None)
@given(
    st.dictionaries(
        st.lists(st.sampled_from("abc"), min_size=1, max_size=3).map(" > ".join),
        st.floats(0.01, 1),
        min_size=1,
    ),
    st.floats(0, 1),
)
def test_an_answer_holds_the_best_category_and_sums_those_below_it(weights, threshold):
    taxonomy, shares = Taxonomy(list(weights)), np.array([list(weights.values())])
    shares /= shares.sum()
    (node,), (score,) = taxonomy.choose(
        np.arange(len(weights))[None], shares, parents=True, threshold=threshold
    )
    inside = [lies_in(name, taxonomy.nodes[node]) for name in weights]
    assert inside[shares.argmax()] and score == pytest.approx(shares[0, inside].sum())
