import shlex

import pytest
from weasel.util import load_project_config

from scripts.paper.data import verify
from scripts.paths import ROOT

PROJECT = load_project_config(ROOT)
COMMANDS = {command["name"]: command for command in PROJECT["commands"]}
STEPS = sorted({*PROJECT["workflows"]["all"], *PROJECT["workflows"]["paper"]})
GENERATED = ("cache/", "corpus/", "metrics/", "packages/", "training/")


def covers(paths, path):
    return any(path == other or path.startswith(f"{other}/") for other in paths)


@pytest.mark.parametrize("workflow", ["all", "paper", "release"])
def test_each_dep_is_in_the_repository_or_made_by_an_earlier_step(workflow):
    made = []
    for command in map(COMMANDS.get, PROJECT["workflows"][workflow]):
        for dep in command.get("deps", []):
            assert covers(made, dep) if dep.startswith(GENERATED) else (ROOT / dep).exists(), dep
        assert command["outputs"], "a step with no outputs is never skipped"
        made += command["outputs"]


@pytest.mark.parametrize("name", [name for name in STEPS if not COMMANDS[name].get("no_skip")])
def test_a_step_depends_on_its_script_and_the_files_that_it_names(name):
    command = COMMANDS[name]
    for word in (word for line in command["script"] for word in shlex.split(line)):
        if word.startswith("scripts."):
            assert covers(command["deps"], word.replace(".", "/") + ".py")
        elif word.startswith(("assets/", "configs/", "corpus/")):
            assert covers(command["deps"] + command["outputs"], word)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_splits_alike_on_windows(name):
    for line in COMMANDS[name]["script"]:
        assert shlex.split(line, posix=False) == shlex.split(line)


def test_a_missing_file_says_where_to_get_it(tmp_path):
    with pytest.raises(SystemExit, match=r"HeiPLAS-dev.txt is missing. It comes from https://"):
        verify(tmp_path)


def test_a_changed_file_is_refused(tmp_path):
    (tmp_path / "queryner").mkdir()
    (tmp_path / "queryner" / "test.json").write_text('{"examples": []}')
    with pytest.raises(SystemExit, match=r"test.json has MD5 \w{32}, not \w{32}"):
        verify(tmp_path)


def test_the_checksums_are_those_of_the_public_data(public_data):
    assert len(verify(public_data)) == 6
    assert len(verify(public_data, ("",))) == len(PROJECT["assets"])
