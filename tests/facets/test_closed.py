import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.facets import ClosedList, retail_closed_lists
from spacy_attr.words.sources import bundled_words


def retail(label, lang):
    return retail_closed_lists(lang)[label](bundled_words("it" if lang == "it" else "en"))


def closed(values, lang="en"):
    values = values if isinstance(values, dict) else dict.fromkeys(values, ())
    return ClosedList(values, bundled_words(lang), lang)


RETAIL = {
    ("COLOR", "en"): {
        **{"Navy": "blue", "Arctic White": "white", "Maroon": "red", "Slate Grey": "gray"},
        **{"cobalt": "blue", "Mint Blue": "blue", "darkgreen": "green", "grean": "green"},
        **{"Black/Red": "black", "Red, White & Blue": "multicolor", "As Shown": None, "": None},
    },
    ("COLOR", "it"): {
        **{"rosse": "red", "verde acqua": "green", "Testa di moro": "brown", "cobalto": "blue"},
        **{"Azzurri": "blue", "Black": "black", "bianche": "white", "grande": None},
    },
    ("COLOR", "de"): {"Blue": "blue"},
    ("AUDIENCE", "en"): {
        **{"Women's": "women", "for her": "women", "Mens": "men", "Men & Women": "unisex"},
        **{"Boys and Girls": "kids", "Baby Girl": "baby", "0-6 Months": "baby"},
        **{"Ages 4-8": "kids", "for Adult Cats": "cat", "Puppies": "dog", "professionals": None},
    },
    ("AUDIENCE", "it"): {"da donna": "women", "Bambine": "girls", "per gatti": "cat"},
    ("SIZE", "en"): {
        **{"X-Large": "XL", "2X-Large": "XXL", "Sm": "S", "xxxl": "3XL", "Size M": "M"},
        **{"Extra Small (XS)": "XS", "s/m": "S/M", "XLarge": "XL", "Queen": "Queen", "8 M": "8 M"},
    },
    ("SIZE", "it"): {"Taglia XL": "XL", "tg. m": "M", "piccola": "S", "42": "42"},
    ("SIZE", "de"): {"2xl": "XXL"},
}


@pytest.mark.parametrize(("label", "lang"), RETAIL)
def test_retail(label, lang):
    canonical = retail(label, lang)
    assert {text: canonical(text) for text in RETAIL[label, lang]} == RETAIL[label, lang]


@pytest.mark.parametrize(
    ("values", "lang", "expected"),
    [
        (
            {"blue": ["navy"], "red": []},
            "en",
            {"NAVY": "blue", "cobalt": "blue", "Burgundy": "red", "green": None, "cotton": None},
        ),
        (["Navy", "Blue", "Grey"], "en", {"Dark Navy": "Navy", "teal": "Blue", "slate": "Grey"}),
        ({"green": ["mint"], "blue": []}, "en", {"Mint Blue": "blue"}),
        (["rosso", "blu"], "it", {"bordeaux": "rosso", "Rosse": "rosso", "verde": None}),
        (["Small", "Large"], "en", {"Sm": "Small", "L": "Large", "X-Large": None}),
        (["Ladies", "Gents", "Kids"], "en", {"Women's": "Ladies", "girls": "Kids", "dog": None}),
        (["men", "women", "unisex"], "en", {"Men and Women": "unisex"}),
        (["wood", "metal", "leather"], "en", {"Solid Oak": "wood", "faux leather": None}),
        (["oak", "pine"], "en", {"walnut": None}),
        (["250 ml", "1 L"], "en", {"1000ml": "1 L", "25 cl": "250 ml", "1.5 L": None}),
        (["sofa", "lamp"], "en", {"couch": "sofa", "Sofas": "sofa", "banana": None}),
        (["indoor", "travel"], "en", {"outdoor": None, "indor": "indoor"}),
        (["sugar", "padded"], "en", {"sugar-free": None, "Non Padded": None}),
        (["A", "B"], "en", {"a": "A", "A23": None}),
        ([], "en", {"blue": None}),
    ],
)
def test_a_users_list(values, lang, expected):
    canonical = closed(values, lang)
    assert {text: canonical(text) for text in expected} == expected


@pytest.mark.parametrize("synonyms", ["navy", None, [3]])
def test_synonyms_must_be_a_list_of_texts(synonyms):
    with pytest.raises(ValueError, match="maps 'blue' to"):
        closed({"blue": synonyms})


def test_lists_survive_pickling():
    for canonical in (closed({"blue": ["navy"], "red": []}), retail("COLOR", "en")):
        assert canonical("cobalt") == "blue"
        assert pickle.loads(pickle.dumps(canonical))("cobalt") == "blue"


def test_threads_agree_with_one_thread():
    texts = ["navy", "crimson", "green", "bleu", "nothing"] * 20
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(closed(["blue", "red"]), texts))
    assert results == list(map(closed(["blue", "red"]), texts))


@settings(derandomize=True, deadline=None)
@given(values=st.lists(st.text(max_size=8), max_size=4), text=st.text(max_size=20))
def test_the_result_is_in_the_list_and_a_listed_value_is_itself(values, text):
    canonical = closed(values)
    assert canonical(text) in [*values, None]
    assert list(map(canonical, values)) == values
