"""The default finder on real text, whichever pipeline comes before it."""

import pytest
import spacy

from spacy_attr.attributes.finders.auto import AutoFinder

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
    "Men Blue Striped Shirt": "Blue/Shirt, Striped/Shirt",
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
    "Bath Towel, Light Blue, 70x140 cm": "Light Blue/Bath Towel",
    "": "",
    " ": "",
}
CASES = USER_CASES | CONSTRUCTIONS


@pytest.fixture(scope="module", params=["blank", "sm", "md", "lg"])
def nlp(request, load_pipeline):
    if request.param == "blank":
        return spacy.blank("en")
    return load_pipeline(f"en_core_web_{request.param}", exclude=["ner", "lemmatizer"])


@pytest.mark.parametrize("text", CASES)
def test_pairs_and_flags(nlp, find, text):
    assert ", ".join(find(AutoFinder(), nlp(text))) == CASES[text]
