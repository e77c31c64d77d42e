"""The steps after the model, on results that are given."""

from itertools import pairwise

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.extensions import set_pairs
from spacy_attr.facets.families import Materials
from spacy_attr.tables import layouts
from spacy_attr.tables.descriptions import fill_gaps, split_statements, stated_pairs
from spacy_attr.tables.facets import facets
from spacy_attr.tables.findings import read_attributes
from spacy_attr.tables.markup import VisibleText
from spacy_attr.tables.variants import Variants
from spacy_attr.words.sources import bundled_words

NLP = spacy.blank("en")


def findings(text, *values):
    """Each value is its text, its label, and perhaps other fields. `noun` is a text too."""
    doc, results = NLP.make_doc(text), []
    for value, label, *fields in values:
        fields = dict(*fields)
        noun = fields.pop("noun", text)
        start, noun_start = text.index(value), text.index(noun)
        place = {"start": start, "end": start + len(value), "noun_start": noun_start}
        place["noun_end"] = noun_start + len(noun)
        results.append({**place, "label": label, "kind": label, "score": 0.9, **fields})
    set_pairs(doc, results, "selector", lang="en")
    return read_attributes(doc)._replace(texts=[VisibleText(text)])


def cells(layout, row, labels=("COLOR", "COUNT", "DIMENSIONS", "POWER", "VOLUME", "WEIGHT")):
    columns = layout([row], layouts.Contents(False, False, labels, "en", ())).columns
    filled = {name: column[0].as_py() for name, column in columns.items() if column[0].is_valid}
    return {name: value for name, value in filled.items() if name != "score"}


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        ("1.5kg", [("1.5kg", "WEIGHT")], {"weight": "1500 g", "weight_g": 1500}),
        ("10-12 kg", [("10-12 kg", "WEIGHT")], {"weight": "10000-12000 g"}),
        (
            "80x28 cm",
            [("80x28 cm", "DIMENSIONS")],
            {"dimensions": "800 x 280 mm", "dimensions_mm": 800, "dimensions_2_mm": 280},
        ),
        (
            "5ft cable 1.5 m",
            [("5ft", "DIMENSIONS"), ("1.5 m", "DIMENSIONS")],
            {"dimensions": "1500 mm", "dimensions_mm": 1500},
        ),
        (
            "6 mm board 2 m",
            [("6 mm", "DIMENSIONS"), ("2 m", "DIMENSIONS")],
            {"dimensions": "6 mm|2000 mm", "dimensions_mm": 2000},
        ),
        (
            "6x330ml",
            [("6x330ml", "VOLUME")],
            {"volume": "330 ml", "volume_ml": 330, "count": "6", "count_pieces": 6},
        ),
        (
            "12 Count (Pack of 3)",
            [("12 Count", "COUNT"), ("Pack of 3", "COUNT")],
            {"count": "36", "count_pieces": 36},
        ),
        (
            "2-pack, 2 pcs",
            [("2-pack", "COUNT"), ("2 pcs", "COUNT")],
            {"count": "2", "count_pieces": 2},
        ),
        (
            "12V 20W",
            [("12V", "POWER"), ("20W", "POWER")],
            {"power": "12 V|20 W", "power_v": 12, "power_w": 20},
        ),
    ],
)
def test_measures_become_numbers(text, values, expected):
    assert cells(facets, findings(text, *values)) == expected


def test_only_the_products_own_values_have_cells():
    row = findings(
        "Mug,Red,blue lid not green or pink",
        ("Red", "COLOR"),
        ("blue", "COLOR", {"part": True, "noun": "lid"}),
        ("green", "COLOR", {"negated": True}),
        ("pink", "COLOR", {"hypothetical": True, "polarity": "negative"}),
    )
    assert (cells(facets, row), cells(layouts.wide, row)) == ({"color": "red"}, {"COLOR": "red"})
    keys = ("value", "canonical", "describes", "polarity", "hypothetical")
    records = cells(layouts.nested, row)["attributes"]
    assert [tuple(map(record.get, keys)) for record in records] == [
        ("Red", "red", "head", None, False),
        ("blue", "blue", "part", None, False),
        ("green", "green", "head", None, False),
        ("pink", "pink", "head", "negative", True),
    ]


NAMES = st.sampled_from(["Type", "score", "Weight", "Weight (g)", "weight_g", "$", "ß", "SS"])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(NAMES | st.text(min_size=1, max_size=6), unique=True, max_size=6))
def test_every_attribute_has_a_column_of_its_own(labels):
    def names(labels):
        return list(facets([], layouts.Contents(True, True, labels, "en", ())).columns)

    n_fixed = len(names([]))
    n_expected = n_fixed + sum(len(names([label])) - n_fixed for label in labels)
    assert len({name.casefold() for name in names(labels)}) == n_expected


def test_a_description_is_split_into_statements_without_its_asides():
    text = (
        "Holds 8 fl. Oz of tea. 100% cotton — soft.\n• Navy • Size Bust S 34 26 40. "
        "A linen top. Pair it with white shoes."
    )
    assert [part.text for part in split_statements(text, "en")] == [
        "Holds 8 fl. Oz of tea.",
        "100% cotton",
        "soft.",
        "Navy",
        "A linen top.",
    ]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.text(max_size=4) | st.sampled_from([". A", " — ", "\n", "pair it "])))
def test_statements_are_parts_of_their_text_in_order(pieces):
    text = "".join(pieces)
    parts = list(split_statements(text, "en"))
    assert all(text.startswith(part.text, part.start) for part in parts)
    assert all(a.start + len(a.text) <= b.start for a, b in pairwise(parts))


@pytest.mark.parametrize(
    ("text", "value", "is_fact"),
    [
        ("These red shirts last", ("red", "COLOR", {"noun": "shirts"}), True),
        ("Cut from cotton fabric", ("cotton", "MATERIAL", {"noun": "fabric"}), True),
        ("Size: XL", ("XL", "SIZE"), True),
        ("XL", ("XL", "SIZE"), True),
        ("She wears an XL", ("XL", "SIZE"), False),
        ("Good over white jeans", ("white", "COLOR", {"noun": "jeans"}), False),
        ("A lovely shirt", ("lovely", "STYLE", {"noun": "shirt", "polarity": "positive"}), False),
        ("A red shirt", ("red", "COLOR", {"noun": "shirt", "score": 0.3}), False),
    ],
)
def test_a_description_counts_where_it_states_a_fact_of_the_product(text, value, is_fact):
    assert any(stated_pairs(text, findings(text, value).pairs, "Polo Shirt", "en")) == is_fact


@pytest.mark.parametrize(
    ("known", "offered", "expected"),
    [
        ([("red", "COLOR")], [("blue", "COLOR"), ("oak", "MATERIAL")], ["red", "oak"]),
        ([("red", "COLOR", {"part": True})], [("blue", "COLOR")], ["red", "blue"]),
        ([("red", "COLOR", {"negated": True})], [("red", "COLOR")], ["red"]),
        ([], [("S", "SIZE"), ("M", "SIZE")], []),
        ([("linen", "MATERIAL")], [("95% cotton", "MATERIAL")], ["linen"]),
        ([("lace", "MATERIAL")], [("95% cotton", "MATERIAL")], ["lace", "95% cotton"]),
    ],
)
def test_the_title_wins(known, offered, expected):
    known, offered = (findings(" ".join(v[0] for v in x), *x).pairs for x in (known, offered))
    filled = fill_gaps(known, offered, Materials(bundled_words("en"), "en"))
    assert [pair["value"] for pair in filled] == expected


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.permutations([("A", "a"), ("", "a"), (" ", "a"), ("B", "b"), ("", "b"), ("C", ""), ("", "")])
)
def test_variants_find_their_product_in_any_order(rows):
    filled = map(Variants(lambda: rows).fill, rows)
    assert [title for title, _ in filled] == [group.upper() or title for title, group in rows]
