"""What any release saved must open whole. Never regenerate or edit these fixtures."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from scripts.fixtures import describe
from spacy_attr.archive import FORMAT_VERSION
from spacy_attr.lang import bundled_path

FIXTURES = Path(__file__).parents[1] / "fixtures"
FINE_TUNED = "format-1-fine-tuned"
NAMES = [*(f"format-{version}" for version in range(1, FORMAT_VERSION + 1)), FINE_TUNED]


def expected(name):
    rows = json.loads((FIXTURES / name / "expected.json").read_text())
    assert any(row["heads"] and row["pairs"] for row in rows)
    return rows


@pytest.fixture(scope="module", params=NAMES)
def released(request, tmp_path_factory):
    """A fixture's name, and its pipeline.

    The fine-tuned one lacks its two copies of the bundled word table, for their size. If that
    table is ever replaced, move the old one into the fixture.
    """
    folder = FIXTURES / request.param / "pipeline"
    if request.param == FINE_TUNED:
        folder = shutil.copytree(folder, tmp_path_factory.mktemp("released") / "pipeline")
        for model in folder.glob("*/model.npz"):
            shutil.copy(bundled_path("en", "words"), model.parent)
    return request.param, spacy.load(folder)


def assert_same_results(nlp, rows):
    """Format 1 saved no finder, so its pairs may differ, but not the labels of the same pairs."""
    same_pairs = 0
    for row in rows:
        found = describe(nlp(row["text"]))
        assert found["heads"] == row["heads"]
        assert found.get("category") == row.get("category")
        labels = {tuple(pair[:2]): pair for pair in found["pairs"]}
        assert [labels.get(tuple(pair[:2]), pair) for pair in row["pairs"]] == row["pairs"]
        same_pairs += sum(pair in found["pairs"] for pair in row["pairs"])
        selections = nlp.get_pipe("attribute_selector").select(pair[:2] for pair in row["pairs"])
        assert [[s.label, round(s.score, 2)] for s in selections] == [p[2:] for p in row["pairs"]]
    assert same_pairs >= len(rows) // 2


def test_a_released_pipeline_opens_and_saves_again(released, tmp_path):
    name, nlp = released
    assert_same_results(nlp, expected(name))
    nlp.to_disk(tmp_path)
    assert_same_results(spacy.load(tmp_path), expected(name))


def test_a_released_docbin_opens(released):
    name, nlp = released
    stored = list(DocBin().from_disk(FIXTURES / name / "annotated.spacy").get_docs(nlp.vocab))
    assert list(map(describe, stored)) == expected(name)
    assert all(pair.canonical for doc in stored for pair in doc._.attributes)


def test_json_of_storage_version_1_opens(nlp):
    rows = json.loads((FIXTURES / FINE_TUNED / "annotated.json").read_text())
    assert [describe(Doc(nlp.vocab).from_json(row)) for row in rows] == expected(FINE_TUNED)


@pytest.mark.parametrize("released", ["format-1", FINE_TUNED], indirect=True)
def test_an_old_selector_labels_no_kind_of_value_that_it_never_saw(released):
    _, nlp = released
    doc = nlp("Barilla Gluten Free Green Lentil Penne, 250 g, Pack of 6")
    assert {pair.adjective.text for pair in doc._.attributes} <= {"Green", "Green Lentil"}
