import sqlite3
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import spacy

from spacy_attr.tables import table

EXPORT = """Handle,Title,Body (HTML),Option1 Value,color
tee,Women's Navy T-Shirts,<p>Color: red</p><p>Material: <b>cotton</b></p>,Size: XL,x
mug,Ceramic Mug 350 ml,,,x
tee,,,Size: Small,x
"""
COLUMNS = ("-c", "title", "-c", "Option1 Value", "-c", "Body (HTML)")


@pytest.fixture
def export():
    Path("in.csv").write_text(EXPORT)
    return "in.csv"


def pick(rows, *names):
    return [tuple(row[f"facet_{name}"] for name in names) for row in rows]


def test_types_values_and_numbers_are_canonical(annotate):
    rows = annotate("--facets", stdin="Women's Navy T-Shirts\nmaroon Tshirt\nCoffee Beans 1.5 kg")
    assert pick(rows[:2], "type", "audience", "color") == [
        ("t-shirt", "women", "blue"),
        ("t-shirt", None, "red"),
    ]
    assert pick(rows[2:], "weight", "weight_g") == [("1500 g", 1500)]


def test_facets_need_no_heads(annotate):
    (row,) = annotate("--facets", "--no-heads", stdin="navy jacket")
    assert row["facet_color"] == "blue" and "facet_type" not in row


def test_a_file_closes_an_attribute(annotate):
    Path("facets.txt").write_text("Colour = Dark: navy, black\nColour = Bright: yellow")
    rows = annotate("--facets", "-i", "facets.txt", stdin="navy jacket\nyellow mug")
    assert pick(rows, "colour") == [("Dark",), ("Bright",)]


def test_each_title_gets_one_of_the_listed_categories(run, annotate):
    Path("categories.txt").write_text("Shoes > Boots\nKitchen > Mugs\nJackets\n")
    options, lines = ("--categories", "categories.txt"), "leather boots\n\nred coffee mug"
    expected = ["Shoes > Boots", None, "Kitchen > Mugs"]
    assert [
        row["facet_category"] for row in annotate("--facets", *options, stdin=lines)
    ] == expected
    rows = annotate(*options, "--no-heads", stdin=lines)
    assert [row["category"] for row in rows] == expected and 0 < rows[0]["category_score"] <= 1
    assert "Kitchen &gt; Mugs" in run("render", *options, stdin=lines).stdout
    assert "replace the input" in run("render", *options, "-o", options[1], status=1).stderr


def test_an_option_is_read_as_a_value_of_its_product(annotate):
    options = ("-c", "title", "-c", "option", "-i", "retail")
    (row,) = annotate(*options, stdin="title,option\nSummer Dress,Navy / XL")
    found = [pair for pair in row["attributes"] if pair["column"] == "option"]
    assert [(p["label"], p["start"], p["end"], p["noun_end"]) for p in found] == [
        ("COLOR", 0, 4, 9),
        ("SIZE", 7, 9, 9),
    ]


def test_the_columns_fit_a_database_even_when_added_twice(run, export):
    run("annotate", export, "--facets", "-o", "once.parquet")
    run("annotate", "once.parquet", "--facets", "-o", "twice.parquet")
    once = pq.read_table("once.parquet")
    pq.write_table(once.rename_columns(list(map(str.upper, once.column_names))), "upper.parquet")
    run("annotate", "upper.parquet", "--facets", "-o", "twice.parquet")
    names = pq.read_schema("twice.parquet").names
    assert {"COLOR", "FACET_COLOR", "facet2_color"} <= set(names)
    sqlite3.connect(":memory:").execute(f"create table t ({', '.join(map(repr, names))})")


@pytest.mark.parametrize("workers", [1, 2])
def test_later_columns_fill_gaps_and_variants_inherit(annotate, export, monkeypatch, workers):
    monkeypatch.setattr(table, "BATCH_ROWS", 1)
    rows = annotate(export, "--facets", *COLUMNS, "--group-column", "handle", "-w", workers)
    assert pick(rows, "type", "color", "material", "size") == [
        ("t-shirt", "blue", "cotton", "XL"),
        ("mug", None, "ceramic", None),
        ("t-shirt", "blue", "cotton", "S"),
    ]
    assert rows[2]["Title"] == ""


def test_a_record_names_the_column_in_which_its_offsets_count(annotate, export):
    options = (export, "-c", "Title", "-c", "Body (HTML)", "-i", "retail")
    row = annotate(*options)[0]
    assert {pair["column"] for pair in row["attributes"]} == {"Title", "Body (HTML)"}
    assert all(row[p["column"]][p["start"] : p["end"]] == p["value"] for p in row["attributes"])
    colors = [row["value"] for row in annotate(*options, "--long") if row["label"] == "COLOR"]
    assert {"Navy", "red"} <= set(colors)


def test_a_description_past_a_limit_costs_the_title_nothing(annotate):
    (row,) = annotate("--facets", "-c", "a", "-c", "b", stdin=f"a,b\nred mug,{'x' * 3000}")
    assert row["facet_color"] == "red" and "without a space" in row["facet_annotation_error"]


def test_each_category_has_its_own_attributes(run, annotate):
    Path("facets.csv").write_text("category,attribute\n,COLOR\nTables,SHAPE\nTops,MATERIAL\n")
    rows = "".join(f"red round cotton rug,{kind}\n" for kind in ("tables", "Tops", "Rugs"))
    Path("in.csv").write_text(f"title,kind\n{rows}")
    options = ("in.csv", "--wide", "-i", "facets.csv")
    found = annotate(*options, "--category-column", "kind")
    assert [(row["COLOR"], row["SHAPE"], row["MATERIAL"]) for row in found] == [
        ("red", "round", None),
        ("red", None, "cotton"),
        ("red", None, None),
    ]
    assert "inventory lacks: 1" in run("annotate", *options, "--category-column", "kind").stderr
    assert "Without --category-column" in run("annotate", *options).stderr


def test_a_model_keeps_the_attributes_and_categories_that_it_learnt(annotate):
    nlp = spacy.blank("en")
    selector = nlp.add_pipe("attribute_selector", config={"inventory": ["Color", "Shape"]})
    nlp("rug")
    selector.cfg["categories"] = {"Rugs": ["Shape"]}
    nlp.to_disk("model")
    options = ("--facets", "-m", "model", "--category-column", "kind")
    rows = annotate(*options, stdin="title,kind\nred round rug,Rugs\nred round rug,Mats")
    assert pick(rows, "color", "shape") == [(None, "round"), ("red", "round")]
