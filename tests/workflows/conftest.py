import pytest


@pytest.fixture(scope="module")
def private_cache(tmp_path_factory):
    """Keep the runs of a test module out of the project's cache/."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("scripts.paper.runs.CACHE", folder)
        patch.setattr("scripts.paper.vectors.CACHE", folder)
        yield folder
