import pytest

from spacy_attr.facets import canonical_type, canonical_value, kind_of_attribute, singular


@pytest.mark.parametrize(
    ("texts", "kind", "lang", "expected"),
    [
        (["Wooden", "WOOD", "made of wood"], "MATERIAL", "en", "wood"),
        (["100% Cotton", "95% cotton", "Cotton 100%"], "MATERIAL", "en", "cotton"),
        (["Aluminium", "aluminum"], "MATERIAL", "en", "aluminum"),
        (["Gluten-Free", "gluten free", "GlutenFree"], "DIET", "en", "gluten free"),
        (["2% Milk"], "INGREDIENT", "en", "2% milk"),
        (["Capsules", "capsule"], "FORM", "en", "capsule"),
        (["Salt & Vinegar", "salt and vinegar"], "FLAVOR", "en", "salt and vinegar"),
        (["Stripes", "Striped"], "PATTERN", "en", "striped"),
        (["3-6 Months"], None, "en", "3-6 months"),
        (["Black & Decker®", "Black  & Decker"], "BRAND", "en", "Black & Decker"),
        (["3M"], "BRAND", "en", "3M"),
        (["KX-204B"], "MODEL", "en", "KX-204B"),
        (["10.5 US"], "SIZE", "en", "10.5 US"),
        (["in legno", "Legno"], "MATERIAL", "it", "legno"),
        (["affumicata", "Affumicati", "affumicato"], "PREPARATION", "it", "affumicato"),
        (["BIO", "biologiche", "Biologica"], "DIET", "it", "biologico"),
        (["alle mandorle", "mandorla"], "FLAVOR", "it", "mandorla"),
        (["ai Frutti di Bosco"], "FLAVOR", "it", "frutti di bosco"),
        (["caffe'", "CAFFÈ", "caffe"], "FLAVOR", "it", "caffè"),
        (["100% Baumwolle"], "MATERIAL", "de", "baumwolle"),
    ],
)
def test_variants_of_a_value_merge(texts, kind, lang, expected):
    assert {canonical_value(text, kind, lang) for text in texts} == {expected}


@pytest.mark.parametrize(
    ("texts", "lang", "expected"),
    [
        (["T-Shirts", "Tshirt", "t shirt", "TSHIRTS"], "en", "t-shirt"),
        (["Back Packs", "backpack"], "en", "backpack"),
        (["Running Shoes"], "en", "running shoe"),
        (["Glasses"], "en", "glasses"),
        (["Jeans"], "en", "jeans"),
        (["T-Shirt", "tshirt"], "it", "t-shirt"),
        (["Scarpe sportive"], "it", "scarpa sportiva"),
        (["Succhi di frutta"], "it", "succo di frutta"),
        (["Spaghetti"], "it", "spaghetti"),
        (["Autos"], "de", "autos"),
    ],
)
def test_a_type_has_one_spelling(texts, lang, expected):
    assert {canonical_type(text, lang) for text in texts} == {expected}


@pytest.mark.parametrize(
    ("lang", "plurals", "singulars"),
    [
        ("en", "knives batteries cookies dresses lenses", "knife battery cookie dress lens"),
        ("en", "women tomatoes TVs hummus gas", "woman tomato tv hummus gas"),
        ("it", "pomodori peperoni olive funghi arance", "pomodoro peperone oliva fungo arancia"),
        ("it", "uova formaggi latte pesce caffè", "uovo formaggio latte pesce caffè"),
    ],
)
def test_singular(lang, plurals, singulars):
    assert [singular(noun, lang) for noun in plurals.split()] == singulars.split()
    assert [singular(noun, lang) for noun in singulars.split()] == singulars.split()


@pytest.mark.parametrize(
    ("name", "lang", "kind"),
    [
        ("Net weight", "en", "WEIGHT"),
        ("item_weight (kg)", "en", "WEIGHT"),
        ("colour", "en", "COLOR"),
        ("FrameColor", "en", "COLOR"),
        ("Brand Name", "en", "BRAND"),
        ("Compatible brand", "en", "COMPATIBILITY"),
        ("Cable length", "en", "DIMENSIONS"),
        ("Length of cable", "en", "DIMENSIONS"),
        ("Number of pieces", "en", "COUNT"),
        ("Weight capacity", "en", "CAPACITY"),
        ("Color temperature", "en", None),
        ("Thread count", "en", None),
        ("Battery life", "en", None),
        ("", "en", None),
        ("COLORE", "it", "COLOR"),
        ("Peso netto", "it", "WEIGHT"),
        ("Lunghezza del cavo", "it", "DIMENSIONS"),
        ("Cable length", "it", "DIMENSIONS"),
        ("Temperatura colore", "it", None),
        ("Temperatura del colore", "it", None),
        ("WEIGHT", "de", "WEIGHT"),
    ],
)
def test_kind_of_attribute(name, lang, kind):
    assert kind_of_attribute(name, lang) == kind
