import pytest
import spacy

from scripts.paths import data_folder


@pytest.fixture(scope="session")
def load_pipeline():
    """Load a fresh copy of a downloaded spaCy pipeline, or skip."""

    def load(name, **options):
        if not spacy.util.is_package(name):
            pytest.skip(f"{name} is not installed")
        return spacy.load(name, **options)

    return load


@pytest.fixture(scope="session")
def public_data():
    """The folder of public benchmarks, or skip."""
    if not (data_folder() / "evaluation-only").is_dir():
        pytest.skip("SPACY_ATTR_DATA does not point at the public data")
    return data_folder()
