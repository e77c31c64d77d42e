from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from spacy_attr.batch import read_inventory
from spacy_attr.cli.inputs import resolve_inventory

CLOSED = {"COLOR": {"blue": ["navy", "teal"], "red": []}, "SIZE": {"38": [], "40": []}, "FIT": []}
BY_CATEGORY = """category,attribute,examples
,Brand,Acme
Shoes,Heel,flat
shoes,BRAND,Velox
Home > Lamps,Wattage,
"""


def read(name, content):
    Path(name).write_text(content, encoding="utf8")
    return read_inventory(name)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "COLOR = blue: navy, teal\nColor = red\nSIZE = 38, 40\nFIT\n"),
        ("a.yaml", "COLOR:\n  blue: [navy, teal]\n  red:\nSIZE: {38: [], 40: []}\nFIT:\n"),
        (
            "a.json",
            '{"COLOR": {"blue": ["navy", "teal"], "red": []}, "SIZE": {"38": [], "40": null},'
            '"FIT": []}',
        ),
        (
            "a.csv",
            "attribute,canonical,synonyms\nCOLOR,blue,navy|teal\nCOLOR,red,\nSIZE,38,\n"
            "SIZE,40,\nFIT,,\n",
        ),
        (
            "a.txt",
            "Attribute\tCanonical\tSynonym\nCOLOR\tblue\tnavy\nCOLOR\tblue\tteal\n"
            "COLOR\tred\nSIZE\t38\nSIZE\t40\nFIT\n",
        ),
        (
            "a.yaml",
            "- {attribute: COLOR, canonical: blue, synonyms: [navy, teal]}\n"
            "- {attribute: COLOR, canonical: red}\n- {attribute: SIZE, canonical: 38}\n"
            "- {attribute: SIZE, canonical: 40}\n- {attribute: FIT}\n",
        ),
    ],
)
def test_every_form_can_close_an_attribute(name, content):
    assert read(name, content) == CLOSED


def test_a_long_list_has_one_example_a_row_and_keeps_its_commas():
    brands = [f"Maker {n}, Inc." for n in range(50_000)]
    pq.write_table(pa.table({"attribute": ["BRAND"] * len(brands), "example": brands}), "a.parquet")
    assert read_inventory("a.parquet") == {"BRAND": brands}


def test_rows_with_no_category_apply_to_all():
    inventories = read("a.csv", BY_CATEGORY)
    shoes = {"Brand": ["Acme", "Velox"], "Heel": ["flat"]}
    names = ["SHOES", "Shoes>Boots", "home>lamps", "Home", ""]
    assert [inventories.entries(inventories.find(name)) for name in names] == [
        *[shoes] * 2,
        {"Brand": ["Acme"], "Wattage": []},
        *[{"Brand": ["Acme"]}] * 2,
    ]
    assert resolve_inventory("a.csv") == {**shoes, "Wattage": []}


def test_a_category_may_close_what_another_leaves_open():
    content = "category,attribute,canonical,examples\nShoes,SIZE,38,\nTops,SIZE,,petite\n"
    inventories = read("a.csv", content)
    assert inventories.entries("shoes") == {"SIZE": {"38": []}}
    assert inventories.merged() == {"SIZE": ["petite", "38"]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "COLOR = blue\nCOLOR: navy\n", "belong to none"),
        ("a.txt", "FIT\nCOLOR = blue, red: navy\n", "line 2"),
        ("a.csv", "category,attribute,canonical,example\n,FIT,slim,\nTops,FIT,,baggy", "to none"),
        ("a.csv", "attribute,example\nBRAND,Acme\n,Velox\n", "'Velox' names no attribute"),
        ("a.json", '{"COLOR": {"blue": "navy"}}', "must be a list"),
        ("a.json", '[{"COLOR": ["navy"]}]', "no column 'attribute'"),
    ],
)
def test_a_mistake_is_explained(name, content, message):
    with pytest.raises(ValueError, match=f"{name}.*{message}"):
        read(name, content)
