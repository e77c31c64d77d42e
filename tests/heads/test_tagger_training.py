import numpy as np
import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from scripts.paths import ASSETS, CONFIGS
from spacy_attr.formats.brackets import parse_brackets
from spacy_attr.formats.heads import make_example, make_gold_doc
from spacy_attr.heads.names import collect_names

NAMES = ["oak [bar stool]", "[lamp] with shade", "red [lamp]", "set of 2 [mugs], blue", "[rug]"]
TABLE_3 = [
    {"characters": False, "gazetteer": False, "crf": False},
    {"characters": False, "gazetteer": True, "crf": False},
    {"characters": True, "gazetteer": False, "crf": False},
    {"characters": False, "gazetteer": True, "crf": True},
    {"characters": True, "gazetteer": True, "crf": True},
]
MODELS = [{"@architectures": "spacy_attr.HeadBiLSTM.v1", **switches} for switches in TABLE_3]
MODELS.append({"@architectures": "spacy_attr.BundledHeadBiLSTM.v1"})


def prepare(lines=NAMES, **config):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    tagger = nlp.add_pipe("head_noun_tagger", config={"weights": "scratch", **config})
    examples = [make_example(nlp, make_gold_doc(nlp, parse_brackets(line))) for line in lines]
    return nlp, tagger, examples


def fit(nlp, examples, steps=25):
    optimizer = Adam(0.01)
    return [nlp.update(examples, sgd=optimizer)["head_noun_tagger"] for _ in range(steps)]


def predict(nlp, texts=("oak bar stool", "green velvet sofa with legs", "xq-17 perché")):
    return nlp.get_pipe("head_noun_tagger").predict(map(nlp.make_doc, texts))


@pytest.mark.parametrize("model", MODELS)
def test_overfits_saves_and_reloads(model, tmp_path):
    nlp, _, examples = prepare(model=model)
    nlp.initialize(lambda: examples)
    losses = fit(nlp, examples)
    assert losses[-1] < losses[0] / 5
    assert nlp.evaluate(examples)["heads_f"] == 1
    nlp.to_disk(tmp_path)
    assert predict(spacy.load(tmp_path)) == predict(nlp)


@pytest.mark.parametrize("model", MODELS)
def test_prediction_from_cached_words_equals_the_trained_network(model):
    nlp, tagger, examples = prepare(model=model)
    tagger.initialize(lambda: examples, nlp=nlp, gazetteer=["oak bar"], lexicon=["bar stool"])
    fit(nlp, examples, steps=3)
    docs = list(map(nlp.make_doc, ["tall oak bar stool", "x", "an extraordinarily naïve T-90 rug"]))
    for batch in (docs, docs[2:]):
        names = collect_names(tagger._pieces(batch), [[(0, len(doc))] for doc in batch])
        inputs = tagger._get_featurizer().training_inputs(names)
        emissions = tagger._get_featurizer().emissions(names)
        np.testing.assert_allclose(emissions, tagger.model.predict(inputs), atol=1e-5)


def test_the_default_architecture_has_the_papers_sizes():
    nlp, tagger, examples = prepare(model={"@architectures": "spacy_attr.HeadBiLSTM.v1"})
    nlp.initialize(lambda: examples)
    network, design = tagger.network, tagger.network.design
    assert design.n_word_features + design.n_context_features == 9
    assert network.words.char_embedding.embedding_dim == 30
    encoder = network.encoder.directions[0]
    assert (encoder.input_size, encoder.hidden_size) == (tagger.words.width + 2 * 50 + 9, 120)
    assert design.dropout == 0.5


def test_get_loss_gives_the_gradient_of_the_scores():
    nlp, tagger, examples = prepare()
    nlp.initialize(lambda: examples)
    size = sum(map(len, examples)), tagger.network.design.n_tags
    scores = np.random.default_rng(0).normal(size=size).astype("f")
    loss, gradient = tagger.get_loss(examples, scores)
    moved = tagger.get_loss(examples, scores - 0.01 * gradient)[0]
    assert loss - moved == pytest.approx(0.01 * (gradient**2).sum(), rel=0.05)


@pytest.mark.parametrize(
    ("lines", "setting", "expected"),
    [(NAMES, None, True), ([*NAMES, "acme"], None, False), ([*NAMES, "acme"], True, True)],
)
def test_single_head_follows_the_training_names(lines, setting, expected):
    nlp, tagger, examples = prepare(lines, single_head=setting)
    nlp.initialize(lambda: examples)
    assert tagger.cfg["single_head"] is expected


def test_blank_and_unannotated_examples_teach_nothing():
    nlp, tagger, examples = prepare()
    nlp.initialize(lambda: examples)
    odd = [Example.from_dict(nlp.make_doc(text), {}) for text in ("", " ", "Go!")]
    assert fit(nlp, odd, steps=1) == [0]
    assert nlp.evaluate(odd)["heads_f"] is None
    _, _, annotated = prepare(["", " ", "Go!"])
    assert fit(nlp, annotated, steps=1)[0] > 0


@pytest.mark.parametrize("weights", ["scratch", "bundled"])
def test_a_corpus_without_gold_is_an_error_that_names_the_key(weights):
    nlp, _, _ = prepare(weights=weights)
    with pytest.raises(ValueError, match="head_nouns"):
        nlp.initialize(lambda: [Example.from_dict(nlp.make_doc("red lamp"), {})])


def test_misaligned_heads_are_counted_and_their_names_skipped():
    nlp, _, examples = prepare([*NAMES, "red arm[chair]"])
    with pytest.warns(UserWarning, match=r"1 of 6 gold heads.*chair"):
        nlp.initialize(lambda: examples)
    assert fit(nlp, examples[-1:], steps=1) == [0]


def test_sentences_may_come_from_the_gold_doc():
    nlp, tagger, _ = prepare(scope="sentences")
    gold = Doc(nlp.vocab, ["red", "lamp", "oak", "desk"], sent_starts=[True, False, True, False])
    gold.spans["head_nouns"] = [gold[1:2], gold[3:4]]
    nlp.initialize(lambda: [make_example(nlp, gold)])
    assert tagger.cfg["single_head"]


def test_a_bare_initialize_keeps_the_bundled_weights():
    nlp, _, _ = prepare(weights="bundled")
    before = predict(nlp)
    nlp.initialize()
    assert predict(nlp) == before


def test_fine_tuning_changes_only_its_own_pipe():
    nlp, tagger, examples = prepare(["[red] lamp", "[blue] rug"], weights="bundled")
    other = prepare(weights="bundled")[0]
    before = predict(other)
    listed = len(other.get_pipe("head_noun_tagger")._lists["lexicon"])
    tagger.initialize(lambda: examples, nlp=nlp, lexicon=["zorble"])
    fit(nlp, examples)
    assert nlp("red lamp")._.head_noun.text == "red"
    assert len(tagger._lists["lexicon"]) == listed + 1
    assert predict(other) == predict(prepare(weights="bundled")[0]) == before


def test_bytes_and_sourcing_keep_the_predictions():
    nlp, tagger, examples = prepare()
    nlp.initialize(lambda: examples)
    fit(nlp, examples, steps=3)
    loaded, sourced = prepare()[0], spacy.blank("en")
    loaded.from_bytes(nlp.to_bytes())
    sourced.add_pipe("head_noun_tagger", source=nlp)
    assert predict(loaded) == predict(sourced) == predict(nlp)


def test_only_the_head_label_is_accepted():
    _, tagger, _ = prepare()
    assert tagger.add_label("HEAD") == 0 and tagger.labels == ("HEAD",)
    with pytest.raises(ValueError, match="only the label"):
        tagger.add_label("BRAND")


@pytest.mark.parametrize("config", ["heads.cfg", "heads-finetune.cfg"])
def test_spacy_train(config, tmp_path):
    names = str(ASSETS / "heads" / "it" / "ingredients.txt")
    overrides = {"paths.train": names, "paths.dev": names, "nlp.lang": "it"}
    overrides |= {"training.max_steps": 60, "training.eval_frequency": 60}
    train(CONFIGS / config, tmp_path, overrides=overrides)
    nlp = spacy.load(tmp_path / "model-last")
    assert nlp.meta["performance"]["heads_f"] > 0.8
    assert nlp("2 cucchiai di miele")._.head_noun.text == "miele"
