import subprocess
import sys
from importlib.metadata import distribution

import pytest
import spacy
from spacy.util import registry

ENTRY_POINTS = [p for p in distribution("spacy-attr").entry_points if p.group.startswith("spacy_")]


@pytest.mark.parametrize("point", ENTRY_POINTS, ids=lambda point: point.name)
def test_an_entry_point_is_named_as_its_function_is_registered(point):
    function = point.load()
    if point.group == "spacy_factories":
        assert spacy.blank("en").has_factory(point.name)
    else:
        assert registry.get(point.group.removeprefix("spacy_"), point.name) is function


def test_everything_registered_has_an_entry_point():
    listed = {(point.group, point.name) for point in ENTRY_POINTS if point.load()}
    for group in ("architectures", "callbacks", "misc", "readers", "scorers"):
        ours = [
            name for name in getattr(registry, group).get_all() if name.startswith("spacy_attr.")
        ]
        assert ours
        assert {(f"spacy_{group}", name) for name in ours} <= listed


def test_someone_elses_pipeline_imports_only_our_factories():
    code = "import sys, spacy; spacy.blank('en'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = [name for name in modules if name.startswith("spacy_attr")]
    assert "spacy_attr.heads.factory" in ours and "spacy_attr.pipe" not in ours
