import json

import pytest
import spacy
from typer.testing import CliRunner

from spacy_attr.cli import app


@pytest.fixture(autouse=True)
def in_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def run():
    """Run the command in this process, and check its exit status."""

    def invoke(*arguments, stdin=None, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture(scope="session")
def annotate(run):
    """The rows that `annotate` prints."""

    def rows(*arguments, stdin=None):
        printed = run("annotate", *arguments, stdin=stdin).stdout
        return [json.loads(line) for line in printed.split("\n") if line]

    return rows


@pytest.fixture(scope="session")
def both_pipes():
    nlp = spacy.blank("en")
    nlp.add_pipe("head_noun_tagger")
    nlp.add_pipe("attribute_selector")
    return nlp
