"""Marketplace titles, read whole with `retail`."""

import pytest
import spacy

# Each title's heads, of which any one will do, and some of the product's own values.
TITLES = {
    "Ceramic Coffee Mug,350ml,White": ("Coffee Mug", "Ceramic=MATERIAL; 350ml=VOLUME; White=COLOR"),
    "Desk Lamp(Black)40cm": ("Desk Lamp", "Black=COLOR; 40cm=DIMENSIONS"),
    "Leather Wallet|Brown|Slim": ("Wallet", "Leather=MATERIAL; Brown=COLOR"),
    "Orla Fitness Tank-XL-Purple": ("Tank|Fitness Tank", "XL=SIZE; Purple=COLOR"),
    "BRAVO Shoes Shoes | Casual Shoes | Walking Shoes for Men": ("Shoes", "Men=AUDIENCE"),
    "Hearth 10 Inch Cast Iron Skillet - Teardrop Handle - Use in the Oven, on the Stove or Over a "
    "Fire, Black": ("Skillet", "10 Inch=DIMENSIONS; Cast Iron=MATERIAL; Black=COLOR"),
    "Corvex R5 ATX Full Tower Black with Mesh Front Panel": ("Tower|Full Tower", "Black=COLOR"),
    "Zenphone 9 Pro 256GB Arctic White": ("None", "256GB=CAPACITY; Arctic White=COLOR"),
    "Tom and Tina Girls Red & White Dungarees": ("", "Girls=AUDIENCE; Red=COLOR; White=COLOR"),
    "Rover Men Blue Skinny Fit Jeans": ("", "Men=AUDIENCE; Blue=COLOR; Skinny Fit=FIT"),
    "Gluten Free Rice Pasta": ("", "Gluten Free=DIET"),
    "Low Fat Cottage Cheese": ("", "Low Fat=DIET"),
    "Free Range Large Eggs": ("", "Free Range=DIET"),
    "Women Purple Solid Top": ("", "Solid=PATTERN"),
    "red or green peppers": ("", "red=COLOR; green=COLOR"),
    "fresh or dried rosemary": ("", "fresh=PREPARATION; dried=PREPARATION"),
    "Drip Coffee 12 oz": ("", "12 oz=WEIGHT"),
    "Shampoo 12 oz": ("", "12 oz=VOLUME"),
    "Relaxed shirt. 95% Cotton, 5% Elastane. Machine wash.": (
        "",
        "95% Cotton=MATERIAL; 5% Elastane=MATERIAL",
    ),
    "48 inch vanity": ("", "48 inch=DIMENSIONS"),
    "woden table": ("", "woden=MATERIAL"),
    "grean shirt": ("", "grean=COLOR"),
    "blak shoes": ("", "blak=COLOR"),
    "smal bag": ("", "smal=SIZE"),
}
WRONG_LABELS = {
    "The White Willow Pillow": {"COLOR"},
    "hot dog buns": {"TEMPERATURE"},
    "sweet potato fries": {"TASTE", "FLAVOR"},
    "Gluten Free Rice Pasta": {"PRICE"},
    "Low Fat Cottage Cheese": {"PRICE", "HEIGHT", "THICKNESS"},
    "Free Range Large Eggs": {"PRICE", "HEIGHT", "THICKNESS"},
    "Lace Up Formal Shoes": {"MATERIAL"},
    "free standing pet gate": {"PRICE"},
}
# The cases that the bundled model gets wrong.
MISREAD_VALUES = {"Free Range Large Eggs"}
MISREAD_LABELS = {
    ("The White Willow Pillow", "retail"),
    ("The White Willow Pillow", "general"),
    ("Lace Up Formal Shoes", "general"),
}
misread = pytest.mark.xfail(reason="the bundled model misreads this", raises=AssertionError)


def make(inventory):
    nlp = spacy.blank("en")
    nlp.add_pipe("head_noun_tagger")
    nlp.add_pipe("attribute_selector", config={"inventory": inventory})
    return nlp


def own_values(doc):
    return {f"{p.adjective}={p.label}" for p in doc._.attributes if not (p.part or p.negated)}


@pytest.fixture(scope="module")
def retail():
    return make("retail")


@pytest.fixture(scope="module")
def general():
    return make("general")


@pytest.mark.parametrize("title", TITLES)
def test_the_head_and_the_products_own_values(request, retail, title):
    if title in MISREAD_VALUES:
        request.applymarker(misread)
    heads, values = TITLES[title]
    doc = retail(title)
    assert not heads or str(doc._.head_noun) in heads.split("|")
    assert set(values.split("; ")) <= own_values(doc)


@pytest.mark.parametrize("inventory", ["retail", "general"])
@pytest.mark.parametrize("title", WRONG_LABELS)
def test_words_in_names_and_claims_are_not_read_literally(request, inventory, title):
    if (title, inventory) in MISREAD_LABELS:
        request.applymarker(misread)
    doc = request.getfixturevalue(inventory)(title)
    assert WRONG_LABELS[title].isdisjoint(pair.label for pair in doc._.attributes)


@pytest.mark.parametrize("value, part", [("Teardrop", "Handle"), ("Mesh", "Panel")])
def test_a_value_of_a_part(retail, value, part):
    doc = retail(next(title for title in TITLES if value in title))
    [pair] = (pair for pair in doc._.attribute_pairs if value in pair.adjective.text)
    assert pair.part and part in pair.noun.text


def test_non_never_leaves_the_opposite_value(retail):
    [pair] = retail("Non Padded Bralette")._.attribute_pairs
    assert (pair.adjective.text, pair.negated) in [("Padded", True), ("Non Padded", False)]
    assert [pair.adjective.text for pair in retail("non-woven tote")._.attributes] == ["non-woven"]


def test_a_count_of_parts_in_a_query(retail):
    assert [pair.adjective.text for pair in retail("5 drawer dresser")._.attributes] == ["5 drawer"]


def test_a_title_with_no_type_has_its_name_for_a_noun(retail):
    pair = retail("Zenphone 9 Pro 256GB Arctic White")._.attributes[-1]
    assert pair.noun.text in "Zenphone 9 Pro"
    assert not pair.part


def test_a_whole_record(retail):
    doc = retail("Velox Ladies Rain Jacket with Red Zip, Navy, 0.3 kg")
    expected = {"BRAND": ["Velox"], "AUDIENCE": ["women"], "COLOR": ["blue"], "WEIGHT": ["300 g"]}
    assert doc._.facets == expected
    assert doc._.attributes[-1].quantity == ((300,), "g")


def test_a_multipack_gives_its_volume_and_its_count(retail):
    facets = retail("Sparkling Water 250ml x 24")._.facets
    assert (facets["VOLUME"], facets["COUNT"]) == (["250 ml"], ["24"])


def test_a_closed_list_places_values_by_meaning():
    nlp = make({"COLOR": {"blue": ["navy"], "red": []}})
    found = [nlp(f"Cotton Shirt, {color}")._.attributes[0] for color in ("Navy", "Cobalt", "Green")]
    assert [pair.canonical for pair in found] == ["blue", "blue", None]


def test_a_shops_own_names_and_the_type_as_a_value():
    doc = make(["Maker", "Shoe type", "Heel height"])("Aldo Women's Suede Sandals, 3 Inch Heel")
    found = {pair.label: pair.adjective.text for pair in doc._.attributes}
    assert (found["Maker"], found["Shoe type"]) == ("Aldo", "Sandals")
    assert found["Heel height"].startswith("3 Inch")


def test_a_listed_example_is_found_unless_it_is_part_of_a_name():
    nlp = make({"LINE": ["quiet harbour", "Q7"], "COLOR": ["navy"]})
    assert "Quiet Harbour=LINE" in own_values(nlp("Oak Bench from Quiet Harbour, Grey"))
    assert own_values(nlp("Old Navy Women's Cotton Cardigan Q70")) == set()


def test_a_long_list_of_brands():
    brands = [f"Brand{letter}{n}" for letter in "abcde" for n in range(10_000)]
    nlp = make({"BRAND": [*brands, "Black", "tiny otter"], "COLOR": []})
    assert own_values(nlp("Wool Scarf by Tiny Otter, Black")) == {"Tiny Otter=BRAND", "Black=COLOR"}


def test_overlapping_examples_of_different_attributes_are_both_found():
    nlp = make({"SPORT": ["tennis"], "RANGE": ["clay tennis", "clay"]})
    assert own_values(nlp("Socks, White, Clay Tennis")) == {"Tennis=SPORT", "Clay Tennis=RANGE"}
