"""Runs each guide's shell and Python blocks in order, and checks what they made.

`spacy-attr` runs in this process, to save its start-up time. With SPACY_ATTR_REAL_COMMAND set,
the shell runs the installed command instead.
"""

import csv
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import spacy

GUIDES = Path(__file__).parents[2] / "docs" / "guides"
BLOCK = re.compile(r"^```(bash|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r'^(?:echo "(.*)" \| )?spacy-attr (.*)$', re.MULTILINE)

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="the guides use bash")


@pytest.fixture
def follow(run):
    def shell(script):
        subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], check=True)

    def follow_guide(name):
        namespace = {}
        for language, code in BLOCK.findall((GUIDES / name).read_text(encoding="utf-8")):
            if language == "python":
                exec(code, namespace)
            elif os.environ.get("SPACY_ATTR_REAL_COMMAND"):
                shell(code)
            else:
                *parts, rest = COMMAND.split(code.replace("\\\n", ""))
                for before, piped, arguments in zip(parts[::3], parts[1::3], parts[2::3]):
                    shell(before)
                    run(*shlex.split(arguments), stdin=piped)
                shell(rest)
        return namespace

    return follow_guide


def columns(name, *keys):
    with open(name, encoding="utf-8", newline="") as file:
        return [tuple(row[key] for key in keys) for row in csv.DictReader(file)]


def test_the_catalogue_guide(follow):
    pytest.importorskip("pandas")
    facets = follow("catalogue.md")["facets"]
    assert facets["facet_color"].tolist() == ["blue", "blue", "red", "white"]
    lines = (GUIDES / "catalogue.md").read_text(encoding="utf-8").splitlines()
    shown = (line.split("|")[1:-1] for line in lines if re.match(r"\| (SKU|\d+) \|", line))
    names, *rows = (tuple(map(str.strip, cells)) for cells in shown)
    assert columns("first.csv", *names) == rows
    categories = [("Clothing > T-shirts",)] * 3 + [("Kitchen > Mugs",)]
    assert columns("categorised.csv", "facet_category") == categories
    assert columns("import.csv", "facet_colour", "facet_size", "facet_volume") == [
        ("Blue", "Small", ""),
        ("Blue", "Extra large", ""),
        ("Red", "Large", ""),
        ("White", "", "350 ml"),
    ]


def test_the_reviews_guide(follow):
    pytest.importorskip("pandas")
    profile = follow("reviews.md")["profile"]
    opinions = columns("opinions.csv", "label", "value", "noun", "negated", "degree")
    assert ("SPACE", "small", "room", "false", "too") in opinions
    assert ("COMFORT", "comfortable", "bed", "true", "") in opinions
    assert ("SERVICE", "staff", "3") in columns("profile.csv", "label", "noun", "documents")
    assert ("Astra", "SERVICE", "2") in columns("hotels.csv", "group", "label", "documents")
    assert "Bellevue" in Path("report.html").read_text(encoding="utf-8")
    assert {row["group"] for row in profile.rows()} == {"Astra", "Bellevue"}
    assert ("COMFORT", "lumpy") in columns("tuned.csv", "label", "value")
    assert columns("labelled.csv", "label") == [("SERVICE",), ("PRICE",)]


def test_the_ontology_guide(follow):
    pytest.importorskip("rdflib")
    names = follow("ontology.md")
    assert names["colours"] == [("blue", 2), ("green", 1)]
    assert len(names["graph"]) == len(names["same"])


def test_the_training_guide(follow):
    pytest.importorskip("gensim")
    follow("training.md")
    bikes = spacy.load("bikes-full")
    assert bikes("carbon bottle cage matt")._.head_noun.text == "bottle cage"
    assert bikes("stiff frame")._.attributes[0].label == "STIFFNESS"
    assert spacy.load("moebel")("runder Tisch aus Eiche")._.head_noun.text == "Tisch"
