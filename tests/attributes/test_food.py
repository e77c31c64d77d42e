"""Food names and ingredient lines in both languages, and Italian prose."""

from functools import cache

import pytest
import spacy


@cache
def make(lang, inventory):
    nlp = spacy.blank(lang)
    nlp.add_pipe("head_noun_tagger")
    names = inventory if isinstance(inventory, str) else list(inventory)
    nlp.add_pipe("attribute_selector", config={"inventory": names})
    return nlp


def values(doc):
    return {pair.adjective.text: pair.label for pair in doc._.attributes}


def test_an_ingredient_line_gives_its_preparation():
    doc = make("en", "retail")("¼ c butter, softened")
    assert (doc._.head_noun.text, values(doc)["softened"]) == ("butter", "PREPARATION")


def test_an_italian_grocery_name():
    doc = make("it", "retail")("Olive verdi denocciolate 300 g")
    assert doc._.head_noun.text == "Olive"
    assert values(doc) == {"verdi": "COLOR", "denocciolate": "PREPARATION", "300 g": "WEIGHT"}
    assert (doc._.facets["COLOR"], doc._.facets["WEIGHT"]) == (["green"], ["300 g"])


def test_an_italian_claim_is_one_value():
    doc = make("it", "retail")("Biscotti senza glutine al cacao")
    assert (doc._.head_noun.text, values(doc)["senza glutine"]) == ("Biscotti", "DIET")
    assert values(doc)["cacao"] in ("FLAVOR", "INGREDIENT")


@pytest.mark.parametrize(
    "names", [("COLORE", "PESO"), ("COLOR", "WEIGHT"), ("Colour", "Peso netto")]
)
def test_attributes_may_be_named_in_either_language(names):
    doc = make("it", names)("Olive verdi denocciolate 300 g")
    assert values(doc) == dict(zip(["verdi", "300 g"], names))


@pytest.mark.parametrize(
    "text, noun, labels, negated",
    [
        ("un'estate calda", "estate", ["TEMPERATURE"], False),
        ("un'accoglienza calda", "accoglienza", ["FRIENDLINESS", "EMOTIONALITY"], False),
        ("La zuppa non era calda.", "zuppa", ["TEMPERATURE"], True),
    ],
)
def test_the_noun_decides_in_italian(text, noun, labels, negated):
    [pair] = make("it", "general")(text)._.attribute_pairs
    assert (pair.adjective.text, pair.noun.text, pair.negated) == ("calda", noun, negated)
    assert pair.label in labels


def test_italian_adjectives_stand_on_either_side():
    doc = make("it", "general")("Abbiamo visto una piccola casa rossa.")
    found = [(pair.adjective.text, pair.noun.text, pair.label) for pair in doc._.attributes]
    assert found == [("piccola", "casa", "SIZE"), ("rossa", "casa", "COLOR")]


@pytest.mark.parametrize("names", [["Vini", "Formaggi", "Pane"], ["Wine", "Cheese", "Bread"]])
def test_categories_may_be_named_in_either_language(names):
    nlp = spacy.blank("it")
    nlp.add_pipe("product_categorizer", config={"categories": names})
    titles = ["Barolo rosso 75 cl", "Pecorino stagionato", "Pagnotta di segale"]
    assert [doc._.category for doc in nlp.pipe(titles)] == names
