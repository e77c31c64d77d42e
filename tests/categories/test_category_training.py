import csv
from itertools import product
from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train
from spacy.training import Example
from typer.testing import CliRunner

from spacy_attr.categories.scorer import category_score
from spacy_attr.cli import app
from spacy_attr.training import config_path

# Only the brand tells the category, so the names alone are no help.
BRANDS = {"Zorbex": "Aisle: 1", "Quillo": "Aisle: 2", "Vantor": "Under $5"}
THINGS = ["mug", "lamp", "sock", "pen", "towel", "rope", "bowl", "comb", "clock", "tray"]
COLUMNS = "--column name --category-column type"


@pytest.fixture(autouse=True)
def products(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"{brand} {thing},{BRANDS[brand]}" for brand, thing in product(BRANDS, THINGS)]
    Path("products.csv").write_text("\n".join(["name,type", *rows, "Zorbex cap,"]))


def run(line, status=0):
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return " ".join(result.output.split())


def assert_knows_brands(nlp):
    assert {brand: nlp(f"{brand} spoon")._.category for brand in BRANDS} == BRANDS


def example(nlp, title, category):
    return Example.from_dict(nlp.make_doc(title), {"cats": {category: 1.0}})


def test_the_command_learns_a_column_and_scores_it():
    Path("list.txt").write_text("Bicycles")
    assert "no label: 1" in run(f"train products.csv {COLUMNS} --categories list.txt -o mine")
    nlp = spacy.load("mine")
    assert_knows_brands(nlp)
    assert nlp("mountain bicycle")._.category == "Bicycles"
    nlp.get_pipe("product_categorizer").set_categories(["Hats", *reversed(BRANDS.values())])
    assert_knows_brands(nlp)
    assert "bundled model" in run(f"evaluate products.csv {COLUMNS} --model mine")


def test_errors_are_written_under_the_shops_columns():
    run(f"evaluate products.csv {COLUMNS} --errors errors.csv")
    rows = list(csv.DictReader(Path("errors.csv").read_text().splitlines()))
    assert rows and all(BRANDS[x["name"].split()[0]] == x["type"] != x["predicted"] for x in rows)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (f"{COLUMNS} --inventory retail", "--inventory is for attributes"),
        ("--column name --category-column name", "named twice"),
        ("--column name --category-column aisle", "no column 'aisle'"),
    ],
)
def test_options_that_cannot_be_meant(options, message):
    assert message in run(f"train products.csv {options} -o mine", status=1)


def test_spacy_train():
    paths = dict.fromkeys(("paths.train", "paths.dev"), "products.csv")
    overrides = {**paths, "columns.text": "name", "columns.category": "type"}
    train(config_path("categories.cfg"), "out", overrides=overrides)
    assert_knows_brands(spacy.load("out/model-last"))


def test_a_pipe_that_has_predicted_can_learn_and_learn_more(make):
    nlp = make(["Hats"])
    nlp("cap")
    for brand, category in BRANDS.items():
        examples = [example(nlp, f"{brand} {thing}", category) for thing in THINGS]
        with pytest.raises(ValueError, match="initialize"):
            nlp.update(examples)
        optimizer = nlp.initialize(lambda examples=examples: examples)
        losses = [nlp.update(examples, sgd=optimizer)["product_categorizer"] for _ in range(5)]
        assert losses[-1] < losses[0]
    assert nlp.get_pipe("product_categorizer").labels == ("Hats", *BRANDS.values())


def test_general_training_learns_no_list(make):
    nlp = make(None, weights="scratch")
    pipe = nlp.get_pipe("product_categorizer")
    examples = [example(nlp, "kettle", "Hats"), example(nlp, "cap", "Kettles")]
    pipe.initialize(lambda: examples, general=True)
    optimizer = nlp.create_optimizer()
    losses = [nlp.update(examples, sgd=optimizer)["product_categorizer"] for _ in range(10)]
    assert losses[-1] < losses[0] / 2 and pipe.labels == ()


def test_the_scorer_tells_a_parent_from_a_miss(make):
    nlp = make(["Shoes", "Hats"], threshold=0.7)
    rows = [("shoes", "shoes"), ("boots", "Shoes > Boots"), ("hat", "Shoes"), ("123", "Hats")]
    examples = [example(nlp, *row) for row in rows]
    scores = category_score(Example(nlp(x.predicted), x.reference) for x in examples)
    assert scores == {"category_acc": 0.25, "category_p": 2 / 3, "category_coverage": 0.75}
