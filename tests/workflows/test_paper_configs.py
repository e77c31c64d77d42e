import pytest
import torch
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config, load_model_from_config

from scripts.paper import hartung, magnini
from scripts.paths import CONFIGS


@pytest.mark.parametrize("path", [hartung.CONFIG, magnini.CONFIG], ids=lambda path: path.name)
def test_the_papers_configs_start_from_scratch(path):
    config = load_config(path)
    assert [pipe["weights"] for pipe in config["components"].values()] == ["scratch"]
    ((_, pipe),) = load_model_from_config(config, auto_fill=True).pipeline
    assert not pipe.has_weights


@pytest.mark.parametrize(
    "path, line, score",
    [
        (hartung.CONFIG, "COLOR red hat", "attr_p_at_1"),
        (magnini.CONFIG, "[torta] salata", "heads_f"),
    ],
)
def test_spacy_train_takes_the_papers_configs(path, line, score, tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text(line)
    overrides = {"paths.train": str(corpus), "paths.dev": str(corpus), "training.eval_frequency": 9}
    nlp, _ = train(init_nlp(load_config(path, overrides=overrides)))
    assert nlp.meta["performance"][score] == 1


def test_those_are_all_of_the_papers_configs():
    assert set(CONFIGS.glob("paper*")) == {hartung.CONFIG, magnini.CONFIG}


def test_the_selector_is_two_identity_matrices_and_nothing_else():
    nlp = load_model_from_config(load_config(hartung.CONFIG), auto_fill=True)
    network = nlp.get_pipe("attribute_selector").model.attrs["build"](300)
    assert network.loss == "mse"
    assert [torch.equal(p, torch.eye(300)) for p in network.parameters()] == [True, True]


@pytest.mark.parametrize("model", magnini.MODELS)
def test_the_taggers_have_the_papers_sizes_and_switches(model):
    config = load_config(magnini.CONFIG, overrides=magnini.switches(model))
    nlp = load_model_from_config(config, auto_fill=True)
    design = nlp.get_pipe("head_noun_tagger").model.attrs["build"](300).design
    assert (design.char_width, design.char_hidden, design.hidden) == (30, 50, 120)
    assert (design.dropout, design.word_hidden, design.lexicon) == (0.5, 0, False)
    on = (design.gazetteer, design.crf, design.characters)
    assert on == tuple(word in model for word in ("features", "crf", "characters"))
