import pytest
import spacy
from spacy.cli.train import train
from typer.testing import CliRunner

from spacy_attr.cli import app
from spacy_attr.training import config_path


@pytest.fixture(autouse=True)
def in_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Run a line of `spacy-attr` in this process, and check its exit status."""

    def run(line, status=0):
        result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def spacy_train(tmp_path):
    """Run `spacy train` with one of our configs or another, and load its last model."""

    def run(config, corpus, dev=None, overrides=None):
        paths = {"paths.train": corpus, "paths.dev": dev or corpus}
        file = config_path(config) if isinstance(config, str) else config
        train(file, tmp_path / "out", overrides=paths | (overrides or {}))
        return spacy.load(tmp_path / "out" / "model-last")

    return run
