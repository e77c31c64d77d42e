"""Runs the Python blocks of the README and of each docs page, a page at a time."""

import re
from pathlib import Path

import pytest
import spacy

ROOT = next(folder for folder in Path(__file__).parents if (folder / "README.md").exists())
BLOCKS = {
    page.name: blocks
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
    if (blocks := re.findall(r"^```python\n(.*?)^```", page.read_text("utf8"), re.M | re.S))
}


def test_the_main_pages_have_examples():
    assert {"README.md", "attributes.md", "heads.md", "storage.md"} <= set(BLOCKS)


@pytest.mark.parametrize("page", BLOCKS)
def test_examples_run_and_print_what_they_show(page, tmp_path, monkeypatch, capsys):
    code = "\n".join(BLOCKS[page])
    if "en_core_web_sm" in code and not spacy.util.is_package("en_core_web_sm"):
        pytest.skip("en_core_web_sm is not installed")
    monkeypatch.chdir(tmp_path)
    exec(compile(code, page, "exec"), {"__name__": "__main__"})
    printed = capsys.readouterr().out.splitlines()
    for shown in re.findall(r"^#> (.*)", code, re.M):
        assert shown in printed
