"""The workflows, run in a fresh copy of the project. They take minutes: `pytest -m workflow`."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import spacy
import srsly

from scripts.paths import ROOT

pytestmark = pytest.mark.workflow

SOURCES = ("assets", "configs", "scripts", "spacy_attr", "tests")
FILES = ("LICENSE", "NOTICE", "README.md", "project.yml", "pyproject.toml", "setup.cfg", "setup.py")
USE_THE_WHEEL = """
import json, spacy
doc = spacy.load("en_attr")("red leather wallet for men")
import spacy_attr
print(json.dumps([spacy_attr.__file__, doc._.head_noun.text, doc._.attributes[0].label]))
"""


def run(*command, cwd):
    """A command's output, with no public data in its environment."""
    env = {k: v for k, v in os.environ.items() if k not in ("SPACY_ATTR_DATA", "PYTHONPATH")}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def run_workflow(project, name, *options):
    return run(sys.executable, "-m", "spacy", "project", "run", name, ".", *options, cwd=project)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a project")
    for name in SOURCES:
        ignore = shutil.ignore_patterns("__pycache__", "public")
        shutil.copytree(ROOT / name, folder / name, ignore=ignore)
    for name in FILES:
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def trained(project):
    run_workflow(project, "all")
    return project


def test_all_beats_the_baselines(trained):
    metrics = srsly.read_json(trained / "metrics" / "all.json")
    attributes = {name: scores["attr_acc"] for name, scores in metrics["attributes"].items()}
    assert attributes.pop("attribute_selector") >= max(0.82, max(attributes.values()) + 0.3)
    assert metrics["values"]["attribute_selector"]["pair_f"] >= 0.5
    heads = {name: scores["heads_f"] for name, scores in metrics["heads"].items() if scores}
    assert ("root" in heads) == spacy.util.is_package("en_core_web_sm")
    assert heads.pop("head_noun_tagger") >= max(0.68, max(heads.values()) + 0.3)


def test_a_second_run_of_all_skips_every_step(trained):
    output = run_workflow(trained, "all")
    steps = srsly.read_yaml(trained / "project.yml")["workflows"]["all"]
    assert output.count("nothing changed") == len(steps)
    assert "Running command" not in output


def test_a_changed_variable_reruns_only_its_own_component(trained):
    output = run_workflow(trained, "all", "--dry", "--vars.head_steps", 10)
    assert "Skipping 'train-attributes'" in output and "Skipping 'train-heads'" not in output


def test_the_wheel_loads_by_name_in_a_clean_environment(trained, tmp_path):
    home = tmp_path / "env"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python = Path(paths["scripts"], "python")
    # The environment borrows spaCy, torch and pip, and gets its own copy of spacy-attr.
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    install = (python, "-m", "pip", "install", "--no-index", "--no-build-isolation")
    run(*install, "--no-deps", "--ignore-installed", trained, cwd=tmp_path)
    (wheel,) = (trained / "packages").glob("*.whl")
    assert "spacy-attr" in run(*install, wheel, cwd=tmp_path).replace("_", "-")
    source, head, label = json.loads(run(python, "-c", USE_THE_WHEEL, cwd=tmp_path))
    assert Path(source).is_relative_to(home)
    assert (head, label) == ("wallet", "COLOR")


def test_a_short_paper_run_reproduces_the_main_findings(project, public_data):
    for name in ("en_core_web_lg", "en_core_web_sm", "it_core_news_md"):
        if not spacy.util.is_package(name):
            pytest.skip(f"{name} is not installed")
    run_workflow(project, "paper", "--vars.size", "short", "--vars.data", public_data.resolve())
    folder = project / "metrics" / "paper"
    hartung = srsly.read_json(folder / "hartung.json")
    p_at_1 = {name: row["p_at_1"]["mean"] for name, row in hartung["experiment_1"].items()}
    references = {"adjective": 0.24, "noun": 0.04, "addition": 0.15, "multiplication": 0.0}
    assert {name: p_at_1[name] for name in references} == pytest.approx(references, abs=0.015)
    assert len(p_at_1) == 11 and max(p_at_1.values()) == p_at_1["full_additive"] >= 0.52
    core = {name: row["p_at_1"]["mean"] for name, row in hartung["experiment_2"]["core"].items()}
    assert core["all"] > core["zero_shot"] >= 0.6
    assert hartung["experiment_3"]["addition"]["mean"] == pytest.approx(0.46, abs=0.015)
    asta = hartung["experiment_4"]["full_additive"]
    assert asta["6"]["mean"] > asta["1"]["mean"]
    for name, floor in {"queryner": 0.5, "italian": 0.65}.items():
        rows = srsly.read_json(folder / f"{name}.json")["table_3"]
        assert len(rows) == 7
        assert rows["words_features_crf_characters"]["heads_f"]["mean"] >= floor
    assert (folder / "report.html").read_text(encoding="utf8").count("<svg") == 2
