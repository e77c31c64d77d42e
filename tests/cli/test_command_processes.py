"""Workers, interrupts and failing disks."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_attr.tables import table
from spacy_attr.tables.files import writing


def test_workers_give_the_single_process_result_in_order(annotate, monkeypatch):
    monkeypatch.setattr(table, "BATCH_ROWS", 7)
    lines = "\n".join(f"{size} red mug {n}" for n in range(50) for size in ("small", "large"))
    assert annotate("--workers", 2, stdin=lines) == annotate(stdin=lines)


def _fill_disk():
    raise OSError(28, "No space left on device")


@pytest.fixture
def interruptible():
    """A shell starts its background jobs with SIGINT ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


@pytest.mark.usefixtures("interruptible")
@pytest.mark.parametrize(
    ("failure", "status"),
    [
        (_fill_disk, 1),
        (lambda: signal.raise_signal(signal.SIGINT), 130),
        (lambda: signal.raise_signal(signal.SIGTERM), 143),
    ],
)
def test_a_failure_leaves_the_earlier_file_and_nothing_else(run, monkeypatch, failure, status):
    def write_half(file, table):
        file.write(b"half")
        failure()

    monkeypatch.setattr(writing, "write_jsonl", write_half)
    Path("out.jsonl").write_text("earlier")
    run("annotate", "-o", "out.jsonl", stdin="red mug", status=status)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"out.jsonl": "earlier"}


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_link_to_the_input_is_not_overwritten(run, link):
    Path("in.csv").write_text("title\nmug\n")
    link("in.csv", "out.csv")
    assert "would replace" in run("annotate", "in.csv", "-o", "out.csv", status=1).stderr


def test_a_file_on_standard_input_is_not_overwritten():
    Path("in.csv").write_text("title\nmug\n")
    with open("in.csv") as file:
        command = [sys.executable, "-m", "spacy_attr", "annotate", "-o", "in.csv"]
        result = subprocess.run(command, stdin=file, capture_output=True, text=True)
    assert result.returncode == 1 and "would replace" in result.stderr


def test_a_missing_extra_is_named(run, monkeypatch):
    for name in [
        name
        for name in sys.modules
        if name.startswith(("openpyxl", "spacy_attr.tables.files.xlsx"))
    ]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert "`xlsx` extra" in run("annotate", "-o", "out.xlsx", stdin="mug", status=1).stderr


def test_help_does_not_wait_for_spacy():
    code = "import sys, spacy_attr.cli; print({'spacy', 'torch', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
