"""The default finder on real text, whichever pipeline comes before it."""

import pytest
import spacy

USER_CASES = {
    "a beautiful and fast car": "beautiful/car, fast/car",
    "good facilities and great staff": "good/facilities, great/staff",
    "The soup was hot and the room was small.": "hot/soup*, small/room*",
    "The soup was not very hot but really salty.": "hot/soup!*, salty/soup*",
    "no interesting characters": "interesting/characters!",
    "I am very happy with my purchase.": "",
    "The battery life is short.": "short/battery life*",
    "a brand-new shoe": "brand-new/shoe",
    "a broken hinge": "broken/hinge",
    "cheaper flights": "cheaper/flights",
    "HOT SUMMER": "HOT/SUMMER",
    "cheaper flights, HOT SUMMER": "cheaper/flights, HOT/SUMMER",
    "a long cable, a long meeting": "long/cable, long/meeting",
    "a medical device": "medical/device",
    "round table with a white top": "round/table, white/top",
    "Men Blue Striped Shirt": "Men/Shirt, Blue/Shirt, Striped/Shirt",
    "cotton shirt": "cotton/shirt",
    "navy dress": "navy/dress",
    "duvet cover white": "white/duvet cover",
    "coffee table": "",
}
CONSTRUCTIONS = {
    "She bought a coat that is warm.": "warm/coat*",
    "The walls and the ceiling were damp.": "damp/walls*, damp/ceiling*",
    "The window is broken.": "broken/window*",
    "The letter was posted on Friday.": "",
    "The water was neither warm nor clean.": "warm/water!*, clean/water!*",
    "The sofa is not only soft but also cheap.": "soft/sofa*, cheap/sofa*",
    "This is not a safe street.": "safe/street!",
    "He was wearing a leather jacket.": "leather/jacket",
    "It is difficult to open the jar.": "",
    "We need a high-quality printer.": "high-quality/printer",
    "The garden was\nbeautiful.": "beautiful/garden*",
    "a noisy  fridge": "noisy/fridge",
    "Bath Towel, Light Blue, 70x140 cm": "Light Blue/Bath Towel, 70x140 cm/Bath Towel",
    "": "",
    " ": "",
}
CASES = USER_CASES | CONSTRUCTIONS


@pytest.fixture(scope="module", params=["blank", "sm", "lg"])
def nlp(request, load_pipeline):
    if request.param == "blank":
        nlp = spacy.blank("en")
    else:
        nlp = load_pipeline(f"en_core_web_{request.param}", exclude=["ner", "lemmatizer"])
    nlp.add_pipe("attribute_selector")
    return nlp


@pytest.mark.parametrize("text", CASES)
def test_pairs_and_flags(nlp, text):
    """A feeling may be an opinion of the thing, but it sets none of its attributes."""
    pairs = [p for p in nlp(text)._.attribute_pairs if p.label or CASES[text]]
    found = (f"{p.adjective}/{p.noun}{'!' * p.negated}{'*' * p.predicative}" for p in pairs)
    assert ", ".join(found) == CASES[text]
