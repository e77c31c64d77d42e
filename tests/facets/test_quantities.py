import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.facets import Quantity, canonical_value, pack_count, read_quantity
from spacy_attr.facets.quantities import MAX_LENGTH
from spacy_attr.facets.units import FACTORS

LANGS = ["en", "it", "de"]
KINDS = [None, "WEIGHT", "VOLUME", "COUNT", "DIMENSIONS", "CAPACITY", "POWER", "SIZE", "MATERIAL"]
seeded = settings(derandomize=True, deadline=None, max_examples=200)


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("1.5kg", "WEIGHT", "1500 g"),
        ("1,5 kg", "WEIGHT", "1500 g"),
        ("1,000 g", "WEIGHT", "1000 g"),
        ("30-lb", "WEIGHT", "13608 g"),
        ("1 lb 4 oz", "WEIGHT", "567 g"),
        ("17.6oz/500g", "WEIGHT", "500 g"),
        ("500 mg", "WEIGHT", "0.5 g"),
        ("GR. 700", "WEIGHT", "700 g"),
        ("5G", "WEIGHT", "5 g"),
        ("10-12 kg", "WEIGHT", "10000-12000 g"),
        ("500 g - 1 kg", "WEIGHT", "500-1000 g"),
        ("12 oz", "WEIGHT", "340 g"),
        ("12 oz", "VOLUME", "355 ml"),
        ("8 Fl Oz", "VOLUME", "237 ml"),
        ("75cl", "VOLUME", "750 ml"),
        ("0,750 l", "VOLUME", "750 ml"),
        ("1½ L", "VOLUME", "1500 ml"),
        ("6ft", "DIMENSIONS", "1829 mm"),
        ('10 1/4"', "DIMENSIONS", "260 mm"),
        ("1-1/2″", "DIMENSIONS", "38.1 mm"),
        ("80x28x202 cm", "DIMENSIONS", "800 x 280 x 2020 mm"),
        ("80cmx28cm", None, "800 x 280 mm"),
        ("5' x 8'", "DIMENSIONS", "1524 x 2438 mm"),
        ("5'3\" x 7'6\"", "DIMENSIONS", "1600 x 2286 mm"),
        ("30”W × 20”D", "DIMENSIONS", "762 x 508 mm"),
        ("1.83 m (6-ft.)", "DIMENSIONS", "1830 mm"),
        ("1TB", "CAPACITY", "1000 GB"),
        ("64G", "CAPACITY", "64 GB"),
        ("2.5Ah", "CAPACITY", "2500 mAh"),
        ("12/24V", "POWER", "12/24 V"),
        ("1.2 kW", "POWER", "1200 W"),
        ("x 24", "COUNT", "24"),
        ("24", "COUNT", "24"),
    ],
)
def test_digits_and_symbols_are_read_in_any_language(text, kind, expected, lang):
    assert canonical_value(text, kind, lang) == expected


@pytest.mark.parametrize(
    ("text", "kind", "lang", "values", "unit"),
    [
        ("½ gallon", "VOLUME", "en", (1893,), "ml"),
        ("half a gallon", "VOLUME", "en", (1893,), "ml"),
        ("Pint", "VOLUME", "en", (473,), "ml"),
        ("two and a half pounds", "WEIGHT", "en", (1134,), "g"),
        ("2,500 kg", "WEIGHT", "en", (2_500_000,), "g"),
        ("6 to 8 inches", "DIMENSIONS", "en", (152, 203), "mm"),
        ("Pack of Three", "COUNT", "en", (3,), ""),
        ("2-pk", "COUNT", "en", (2,), ""),
        ("a dozen", "COUNT", "en", (12,), ""),
        ("half dozen", "COUNT", "en", (6,), ""),
        ("twenty-four count", "COUNT", "en", (24,), ""),
        ("60 Softgels", "COUNT", "en", (60,), ""),
        ("12 Count (Pack of 3)", "COUNT", "en", (36,), ""),
        ("2 pc(s)", None, "en", (2,), ""),
        ("due etti", "WEIGHT", "it", (200,), "g"),
        ("un chilo e mezzo", "WEIGHT", "it", (1500,), "g"),
        ("1,250 kg", "WEIGHT", "it", (1250,), "g"),
        ("GR 1.200", "WEIGHT", "it", (1200,), "g"),
        ("mezzo litro", "VOLUME", "it", (500,), "ml"),
        ("55 pollici", "DIMENSIONS", "it", (1397,), "mm"),
        ("L80 x P28 x H202 cm", "DIMENSIONS", "it", (800, 280, 2020), "mm"),
        ("confezione da ventotto", "COUNT", "it", (28,), ""),
        ("una dozzina", "COUNT", "it", (12,), ""),
    ],
)
def test_a_language_adds_its_words(text, kind, lang, values, unit):
    assert read_quantity(text, kind, lang) == Quantity(values, unit)


@pytest.mark.parametrize("kind", [None, "DIMENSIONS", "COUNT", "SPECIFICATION", "MODEL"])
@pytest.mark.parametrize("text", ["5G", "Air 270", "3 in 1", "2-in-1", "14k", "A4", "20 m2", ""])
def test_names_and_ratings_are_no_quantity(text, kind):
    assert read_quantity(text, kind, "en") is None


@pytest.mark.parametrize(
    ("text", "kind"),
    [("10 M", "SIZE"), ("12 cup", "CAPACITY"), ("V8", None), ("5 mg/ml", "WEIGHT"), ("0 g", None)],
)
def test_a_unit_that_means_something_else(text, kind):
    assert read_quantity(text, kind, "en") is None


@pytest.mark.parametrize(
    ("text", "lang", "volume", "count"),
    [
        ("250ml x 24", "en", 250, 24),
        ("6x330ml", "de", 330, 6),
        ("12 fl oz (Pack of 8)", "en", 355, 8),
        ("ML. 125X3", "it", 125, 3),
        ("6 bottiglie da 75 cl", "it", 750, 6),
    ],
)
def test_a_multipack_has_a_measure_and_a_count(text, lang, volume, count):
    assert read_quantity(text, "VOLUME", lang) == Quantity((volume,), "ml")
    assert read_quantity(text, "COUNT", lang) == Quantity((count,), "")
    assert pack_count(text, lang) == count


@pytest.mark.parametrize("text", ["330 ml", "80x28 cm", "24", "5' x 8'", "4x4", "10-12 kg"])
def test_no_multipack(text):
    assert pack_count(text, "en") is None


def test_a_very_long_text_is_no_quantity():
    assert read_quantity("1 kg".ljust(MAX_LENGTH), "WEIGHT", "en") == Quantity((1000,), "g")
    assert read_quantity("1 kg".ljust(MAX_LENGTH + 1), "WEIGHT", "en") is None


@seeded
@given(
    hundredths=st.integers(1, 99_999),
    mark=st.sampled_from(".,"),
    gap=st.sampled_from(["", " ", "-"]),
    unit=st.sampled_from([("kg", 1000, "g"), ("CL", 10, "ml"), ("cm", 10, "mm"), ("W", 1, "W")]),
    lang=st.sampled_from(LANGS),
)
def test_a_metric_measure_keeps_its_digits(hundredths, mark, gap, unit, lang):
    symbol, factor, base = unit
    text = f"{hundredths // 100}{mark}{hundredths % 100:02}{gap}{symbol}"
    assert read_quantity(text, None, lang) == Quantity((hundredths * factor / 100,), base)


@seeded
@given(sides=st.lists(st.integers(1, 999), min_size=1, max_size=4), sign=st.sampled_from("xX×*"))
def test_dimensions_keep_their_order_and_survive_being_read_again(sides, sign):
    text = sign.join(map(str, sides)) + " inch"
    quantity = read_quantity(text, "DIMENSIONS", "en")
    assert quantity.values == pytest.approx([25.4 * side for side in sides], abs=0.51)
    assert read_quantity(canonical_value(text, "DIMENSIONS", "en"), None, "en") == quantity


@seeded
@given(count=st.integers(1, 99), size=st.integers(1, 999), count_first=st.booleans())
def test_a_multipack_reads_the_same_either_way_round(count, size, count_first):
    text = f"{count}x{size}g" if count_first else f"{size} g x {count}"
    assert read_quantity(text, "WEIGHT", "it") == Quantity((size,), "g")
    assert pack_count(text, "it") == count


BITS = [
    *"012½².,/-x'\"()%glmW",
    *("12", "000", "1/2", "kg", "oz", "lb", "cm", "in", "ft", "GB", "cup"),
    *("pack", "of", "to", "a", "dozen", "total", "and a half", "e mezzo", "pz", "da", " ", " "),
]


@settings(seeded, max_examples=500)
@given(
    text=st.lists(st.sampled_from(BITS), max_size=10).map("".join) | st.text(max_size=20),
    kind=st.sampled_from(KINDS),
    lang=st.sampled_from(LANGS),
)
def test_any_text_gives_positive_numbers_or_none(text, kind, lang):
    quantity = read_quantity(text, kind, lang)
    if quantity:
        assert quantity.values and all(0 < value < float("inf") for value in quantity.values)
        assert quantity.unit in ("g", "ml", "mm", "GB", "W", "V", "mAh", "")
    assert pack_count(text, lang) is None or pack_count(text, lang) >= 1
    assert isinstance(canonical_value(text, kind, lang), str)


def test_the_factors_are_pints():
    from scripts.release.units import unit_factors

    shipped = json.loads(FACTORS.read_text(encoding="utf8"))
    assert shipped == {name: list(row) for name, row in unit_factors().items()}


def test_reading_a_quantity_does_not_import_pint():
    code = (
        "import sys; from spacy_attr.facets import read_quantity; "
        "print(read_quantity('1 kg', None, 'en').unit, 'pint' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "g",
        "False",
    ]
