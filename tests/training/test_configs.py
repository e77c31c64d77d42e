import gc
import re
import shutil
from pathlib import Path

import pytest
import spacy
import torch
from spacy.cli.debug_data import debug_data
from spacy.util import load_config

from scripts.paths import ROOT
from spacy_attr.formats.heads import read_heads
from spacy_attr.training import config_path
from spacy_attr.training.corpus import read_corpus

TAGGER, SELECTOR = "head_noun_tagger", "attribute_selector"
FINE_TUNE = {f"components.{SELECTOR}.weights": "bundled"}
MARKS = "{red|TEAM} [shirt]\n{oak|WOOD} [desk]\n{blue|TEAM} [cap]\n{pine|WOOD} [bed]\n"
DEV = "{green|TEAM} [scarf]\n{ash|WOOD} [stool]\n{tall|TEAM} lamp [oil]\n"
ROUTES = [
    ("heads.cfg", {}, "--task heads --scratch"),
    ("heads-finetune.cfg", {}, "--task heads"),
    ("attributes.cfg", {}, "--scratch"),
    ("attributes.cfg", FINE_TUNE, ""),
]
STEPS = {"training.max_steps": 3}


@pytest.fixture(autouse=True)
def corpus(in_temporary_folder):
    Path("train.txt").write_text(MARKS)
    Path("dev.txt").write_text(DEV)


@pytest.mark.parametrize("config, overrides, options", ROUTES)
def test_the_command_and_spacy_train_give_the_same_model(
    command, spacy_train, config, overrides, options
):
    ((name, pipe),) = spacy_train(config, "train.txt", "dev.txt", overrides | STEPS).pipeline
    command(f"train train.txt --dev dev.txt -o mine --steps 3 {options}")
    assert spacy.load("mine").get_pipe(name).dump_model() == pipe.dump_model()


@pytest.mark.parametrize("config, overrides", [route[:2] for route in ROUTES[::3]])
def test_a_trained_pipeline_resumes_with_flat_memory(spacy_train, config, overrides):
    def n_tensors(steps):
        for _ in range(steps):
            nlp.update(examples, sgd=optimizer)
        gc.collect()
        return sum(issubclass(type(item), torch.Tensor) for item in gc.get_objects())

    nlp = spacy_train(config, "train.txt", overrides=overrides | STEPS)
    examples, optimizer = read_corpus(nlp, "train"), nlp.resume_training()
    before = nlp.pipeline[0][1].dump_model()
    assert n_tensors(2) >= n_tensors(10)
    assert nlp.pipeline[0][1].dump_model() != before


@pytest.mark.parametrize("config", ["heads-finetune.cfg", "attributes.cfg"])
def test_debug_data_takes_a_trained_pipelines_config(spacy_train, config, capsys):
    spacy_train(config, "train.txt", overrides=STEPS)
    # It exits with an error, since four examples are too few for a new pipeline.
    with pytest.raises(SystemExit):
        debug_data(Path("out/model-last/config.cfg"), no_format=True, silent=False)
    assert "4 training docs" in capsys.readouterr().out


def test_the_steps_follow_the_corpus_and_the_rate_follows_the_steps(spacy_train):
    bounds = {"initialize.after_init.least_steps": 1, "initialize.after_init.passes": 2}
    nlp = spacy_train("heads.cfg", "train.txt", overrides=bounds | {"training.batcher.size": 1})
    training = nlp.config["training"]
    assert training["max_steps"] == training["optimizer"]["learn_rate"]["total_steps"] == 8


def test_only_unseen_dev_texts_calibrate(spacy_train):
    def temperature(dev):
        nlp = spacy_train("heads-finetune.cfg", "train.txt", dev, {"training.max_steps": 1})
        return nlp.get_pipe(TAGGER).temperature

    Path("odd.txt").write_text("".join(f"[{n}] oak coffee table\n" for n in range(40)))
    bundled = spacy.blank("en").add_pipe(TAGGER)
    assert bundled.words  # Loads the weights, and their temperature.
    assert temperature("train.txt") == bundled.temperature < temperature("odd.txt")


def test_a_model_from_scratch_is_continued_by_a_config_and_learns_new_labels(spacy_train):
    def label(nlp):
        return nlp.get_pipe(SELECTOR).select([("oak", "desk")])[0].label

    Path("pairs.csv").write_text("adjective,noun,label\noak,desk,TEAM\nred,cap,WOOD\n")
    Path("more.csv").write_text("adjective,noun,label\nbig,bed,SIZE\n")
    first = spacy_train("attributes.cfg", "pairs.csv", overrides={"training.max_steps": 30})
    first.to_disk("first")
    config = load_config(config_path("attributes.cfg"))
    config["components"][SELECTOR] = {"source": "first"}
    config.to_disk("again.cfg", interpolate=False)
    second = spacy_train(Path("again.cfg"), "more.csv", overrides={"training.max_steps": 1})
    assert second.get_pipe(SELECTOR).labels == ("TEAM", "WOOD", "SIZE")
    first.initialize(lambda: read_corpus(first, "train"))
    assert label(first) == label(second) == "TEAM"


def test_the_finder_learns_from_scratch(spacy_train):
    overrides = {f"initialize.components.{SELECTOR}.finder": "scratch", "training.max_steps": 60}
    (pair,) = spacy_train("attributes.cfg", "train.txt", overrides=overrides)(
        "oak desk"
    )._.attributes
    assert (pair.adjective.text, pair.noun.text, pair.label) == ("oak", "desk", "WOOD")


def test_the_pipes_stay_on_the_cpu_beside_a_gpu_pipeline(spacy_train, monkeypatch):
    monkeypatch.setattr(
        "thinc.shims.pytorch.get_torch_default_device", lambda: torch.device("meta")
    )
    nlp = spacy_train("attributes.cfg", "train.txt", overrides=FINE_TUNE | STEPS)
    nlp.add_pipe(TAGGER)
    for _, pipe in nlp.pipeline:
        assert pipe.network
        pipe.model.shims[0].to_device("gpu", 0)
        assert {parameter.device.type for parameter in pipe.network.parameters()} == {"cpu"}
    assert nlp("red shirt")._.head_noun.text == "shirt"


def test_the_guides_ten_names_cost_at_most_two_points_elsewhere(spacy_train, public_data):
    def score(nlp):
        docs = read_heads(public_data / "evaluation-only" / "en-heads.txt", nlp, "headless")
        return nlp.evaluate([spacy.training.Example(nlp.make_doc(d.text), d) for d in docs])

    guide = (ROOT / "docs" / "guides" / "training.md").read_text(encoding="utf8")
    Path("parts.txt").write_text(re.search(r"parts.txt <<'END'\n(.*?)END", guide, re.S)[1])
    bundled = spacy.blank("en")
    bundled.add_pipe(TAGGER)
    before, after = (
        score(nlp)["heads_f"] for nlp in (bundled, spacy_train("heads-finetune.cfg", "parts.txt"))
    )
    assert after >= before - 0.02, (before, after)


def test_a_folder_that_the_last_release_wrote_can_be_trained_into(command):
    for folder in ("start", "mine"):
        shutil.copytree(ROOT / "tests" / "fixtures" / "format-1" / "pipeline", folder)
    command("train train.txt --task heads --model start -o mine --steps 1")
    assert spacy.load("mine").pipe_names == spacy.load("start").pipe_names
    assert not list(Path("mine").glob("*/words.npz"))
