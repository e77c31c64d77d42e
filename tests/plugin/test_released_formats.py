"""What any release saved must open whole. Never regenerate or edit these fixtures."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from scripts.fixtures import describe
from spacy_attr.archive import FORMAT_VERSION


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_pipeline_and_docbin_open(version):
    folder = Path(__file__).parents[1] / "fixtures" / f"format-{version}"
    expected = json.loads((folder / "expected.json").read_text())
    assert all(row["heads"] and row["pairs"] for row in expected)
    nlp = spacy.load(folder / "pipeline")
    assert [describe(nlp(row["text"])) for row in expected] == expected
    stored = DocBin().from_disk(folder / "annotated.spacy").get_docs(nlp.vocab)
    assert list(map(describe, stored)) == expected
