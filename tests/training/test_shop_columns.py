import csv
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.cli.tasks import read_labelled
from spacy_attr.formats.values import Columns, read_values
from spacy_attr.gold import get_gold_category, get_gold_pairs, get_known_attributes

TABLE = """name,kind,Maker,colour,notes
Velox red and blue mug,mugs,Velox,red|blue,x
Acme plain mug,mugs,Acme,NONE,x
Norda green desk,desks,Norda,,x
Tourer desk,desks,Tourer,NONE,x
Acme navy cup,mugs,,dark blue,x
"""
OPTIONS = "--column name --value-column maker --value-column colour"
COLUMNS = Columns("name", ["maker", "colour"], "kind")

pytestmark = pytest.mark.filterwarnings("always:Skipped values")


@pytest.fixture(autouse=True)
def table(in_temporary_folder):
    Path("shop.csv").write_text(TABLE)


def read(*names, columns=COLUMNS):
    docs = read_labelled(list(map(Path, names)), spacy.blank("en"), None, None, columns)[1]
    return {
        doc.text: (
            [(value.text, noun.text, *labels) for value, noun, labels in get_gold_pairs(doc)],
            get_known_attributes(doc),
            get_gold_category(doc),
        )
        for doc in docs
    }


def test_cells_are_values_absent_or_unknown():
    with pytest.warns(UserWarning, match="lacks: 1 of 7, such as 'dark blue' in row 6"):
        rows = list(read("shop.csv").values())
    values = [[(value, label) for value, _, label in pairs] for pairs, _, _ in rows]
    assert values[0] == [("Velox", "Maker"), ("red", "colour"), ("blue", "colour")]
    assert values[1:] == [[(maker, "Maker")] for maker in ("Acme", "Norda", "Tourer")]
    assert [known for _, known, _ in rows] == [["Maker", "colour"]] * 2 + [["Maker"]] * 2
    assert dict(row[2] for row in rows) == {"mugs": ["Maker", "colour"], "desks": ["Maker"]}


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.text('abé1-,"/ ', min_size=1, max_size=8), min_size=1, max_size=3))
def test_a_value_that_the_title_holds_is_marked(values):
    with open("any.csv", "w", encoding="utf8", newline="") as file:
        csv.writer(file).writerows([["title", "v"], [" ; ".join(["x", *values]), "|".join(values)]])
    (doc,) = read_values(Path("any.csv"), spacy.blank("en"), columns=Columns(values=["v"]))
    marked = {"".join(pair.adjective.text.split()) for pair in get_gold_pairs(doc) or ()}
    assert marked == {"".join(value.split()) for value in values} - {""}


def test_both_routes_answer_in_the_shops_attributes(command, spacy_train):
    line = f"train shop.csv --dev shop.csv {OPTIONS} --category-column kind -o mine --steps 20"
    said = command(line).stderr
    assert "lacks: 1 of 7" in said and "too few texts" in said
    overrides = {"columns.text": "name", "columns.values": ["maker", "colour"]}
    overrides |= {"columns.category": "kind", "training.max_steps": 20}
    overrides["components.attribute_selector.weights"] = "bundled"
    for nlp in (spacy.load("mine"), spacy_train("attributes.cfg", "shop.csv", None, overrides)):
        selector = nlp.get_pipe("attribute_selector")
        assert selector.labels == ("Maker", "colour")
        assert selector.categories == {"mugs": ["Maker", "colour"], "desks": ["Maker"]}
        found = {(pair.adjective.text, pair.label) for pair in nlp("Velox red mug")._.attributes}
        assert found == {("Velox", "Maker"), ("red", "colour")}


def test_errors_in_columns_are_read_back_as_they_were_given(command):
    Path("shop.csv").write_text(TABLE + "Velox red jug,mugs,red,jug,x\nred jug,mugs,jug,NONE,x\n")
    printed = command(f"evaluate shop.csv {OPTIONS} --category-column kind -o errors.csv").stdout
    assert "MAKER" in printed and "COLOUR" in printed
    assert {"Velox red jug", "red jug"} <= read("errors.csv").keys()
    assert read("shop.csv", "errors.csv") == read("shop.csv")


@pytest.mark.parametrize("name", ["errors.txt", "errors.csv"])
def test_errors_in_marked_lines_are_read_back_as_they_were_given(command, name):
    lines = ["{red|SIZE} \\[new\\] [desk] with {oak|!COLOR/SIZE>top} top", "{big|COLOR} red cap"]
    Path("marks.txt").write_text("\n".join(lines))
    command(f"evaluate marks.txt --errors {name}")
    assert read(name, columns=None) == read("marks.txt", columns=None)
    assert all(line in Path(name).read_text() for line in lines)


@pytest.mark.parametrize(
    "options, message",
    [
        ("--column name", "--value-column"),
        ("--column name --value-column size", "has no column 'size'"),
        ("--column name --value-column name", "named twice"),
        ("--column name --value-column notes", "Nothing is labelled"),
        (f"{OPTIONS} --task heads", "cannot go with"),
    ],
)
def test_a_mistake_in_the_columns_is_explained(command, options, message):
    assert message in command(f"train shop.csv -o mine {options}", status=1).stderr


def test_a_fall_in_the_held_out_score_is_said(command):
    nouns = ("shirt", "mug", "lamp", "desk")
    Path("odd.txt").write_text("".join(f"[red] {noun}\n" for noun in nouns))
    Path("dev.txt").write_text("".join(f"red [{noun}]\n" for noun in nouns))
    said = command("train odd.txt --dev dev.txt -o mine --steps 30").stderr
    assert "held-out F1 fall, from 100.0" in said
