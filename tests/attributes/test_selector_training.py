from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_attr.formats.pairs import LabelledPair, make_example, make_gold_doc
from spacy_attr.gold import set_gold_pairs

ROWS = [
    ("warm", "bath", "HEAT"),
    ("warm", "smile", "MANNER"),
    ("cold", "water", "HEAT"),
    ("cold", "stare", "MANNER"),
    ("heavy", "crate", "Z900Q"),
]
PHRASES = [row[:2] for row in ROWS]
LABELS = [row[2] for row in ROWS]


def examples_for(nlp, rows=ROWS):
    return [make_example(make_gold_doc(nlp, [LabelledPair(a, n, (x,))])) for a, n, x in rows]


def scratch(**config):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    config = {"weights": "scratch", "inventory": ["HEAT"], **config}
    return nlp, nlp.add_pipe("attribute_selector", config=config)


def fit(nlp, examples, steps=40, rate=0.003):
    nlp.initialize(lambda: examples)
    optimizer = Adam(rate)
    return [nlp.update(examples, sgd=optimizer)["attribute_selector"] for _ in range(steps)]


def composition(name, **model):
    return {"composition": {"@misc": f"spacy_attr.{name}.v1"}, **model}


@pytest.mark.parametrize(
    "model",
    [{}, composition("FullAdditive", loss="mse"), composition("FullAdditive", key_hidden=0)],
)
def test_overfits_then_saves_and_loads(tmp_path, model):
    nlp, selector = scratch(model=model)
    examples = examples_for(nlp)
    losses = fit(nlp, examples)
    assert losses[-1] < losses[0]
    assert [result.label for result in selector.select(PHRASES)] == LABELS
    scores = nlp.evaluate(examples)
    assert scores["attr_acc"] == scores["attr_p_at_1"] == scores["pair_f"] == 1
    nlp.to_disk(tmp_path)
    from_bytes = scratch(model=model)[1].from_bytes(selector.to_bytes())
    for loaded in (spacy.load(tmp_path).get_pipe("attribute_selector"), from_bytes):
        assert loaded.select(PHRASES) == selector.select(PHRASES)


def test_a_composition_without_weights_trains_as_a_no_op():
    nlp, _ = scratch(model=composition("Addition", key_hidden=0))
    assert fit(nlp, examples_for(nlp), steps=2) == [0, 0]


def test_fine_tuning_starts_from_the_bundled_weights():
    nlp = spacy.blank("en")
    selector = nlp.add_pipe("attribute_selector")
    fit(nlp, examples_for(nlp, [("medical", "kit", "PURPOSE")]), steps=16, rate=0.0001)
    results = selector.select([("medical", "kit"), ("purple", "kite")])
    assert [result.label for result in results] == ["PURPOSE", "COLOR"]


def test_the_hosts_vectors_are_copied_and_never_meet_bundled_weights(tmp_path):
    nlp, selector = scratch()
    rng = np.random.default_rng(0)
    for word in sorted({word.lower() for row in ROWS for word in row}):
        nlp.vocab.set_vector(word, rng.normal(size=12).astype("f"))
    nlp.config["initialize"]["components"]["attribute_selector"] = {"vectors": "vocab"}
    fit(nlp, examples_for(nlp), steps=3)
    host = spacy.blank("en")
    with pytest.warns(UserWarning, match="W113"):
        host.add_pipe("attribute_selector", source=nlp)
    host.to_disk(tmp_path)
    loaded = spacy.load(tmp_path).get_pipe("attribute_selector")
    assert loaded.words.width == 12
    assert loaded.select(PHRASES) == selector.select(PHRASES)
    with pytest.raises(ValueError, match="only fit the bundled vectors"):
        bundled = spacy.blank("en").add_pipe("attribute_selector")
        bundled.initialize(lambda: examples_for(nlp), vectors="vocab")


def test_the_inventory_is_saved_and_can_be_overridden_at_load(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_selector", config={"inventory": "core"}).set_inventory(["SIZE", "AGE"])
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("attribute_selector").labels == ("SIZE", "AGE")
    config = {"components": {"attribute_selector": {"inventory": ["PRICE"], "top_k": 1}}}
    loaded = spacy.load(tmp_path, config=config).get_pipe("attribute_selector")
    assert (loaded.labels, loaded.top_k) == (("PRICE",), 1)


def test_untrained_use_and_unknown_labels_are_errors():
    nlp, _ = scratch()
    with pytest.raises(ValueError, match="not initialized"):
        nlp("a red hat")
    nlp.initialize()
    with pytest.raises(ValueError, match="'MANNER' of 'warm smile' is not in the inventory"):
        nlp.update(examples_for(nlp))


def test_gold_that_is_absent_or_misaligned_is_reported():
    nlp, _ = scratch()
    with pytest.raises(ValueError, match="attribute_pairs"):
        nlp.initialize(lambda: [Example.from_dict(nlp.make_doc("red hat"), {})])
    gold = Doc(nlp.vocab, words=["hot", "pot"], spaces=[False, False])
    set_gold_pairs(gold, [(gold[:1], gold[1:], ("HEAT",))])
    with pytest.warns(UserWarning, match="2 gold spans"):
        nlp.initialize(lambda: [Example(nlp.make_doc(gold.text), gold)])


def test_the_scorer_counts_missed_pairs_and_skips_unannotated_docs():
    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_selector")
    gold = nlp.make_doc("I saw a red hat")
    set_gold_pairs(gold, [(gold[3:4], gold[4:5], ("COLOR",)), (gold[1:2], gold[0:1], ("SIZE",))])
    docs = [gold, nlp.make_doc("a big dog")]
    scores = nlp.evaluate([Example(nlp.make_doc(doc.text), doc) for doc in docs])
    assert (scores["pair_p"], scores["pair_r"]) == (1, 0.5)
    assert scores["attr_acc"] == scores["attr_p_at_5"] == 0.5


def test_spacy_train_from_the_config(tmp_path):
    table = tmp_path / "pairs.tsv"
    table.write_text("\n".join(map("\t".join, [("adjective", "noun", "attributes"), *ROWS])))
    overrides = {"paths.train": str(table), "paths.dev": str(table), "training.max_steps": 40}
    train(Path(__file__).parents[2] / "configs/attributes.cfg", tmp_path, overrides=overrides)
    nlp = spacy.load(tmp_path / "model-last")
    assert [pair.label for pair in nlp("She gave me a cold stare.")._.attributes] == ["MANNER"]


def test_a_name_that_a_config_cannot_hold_is_refused_before_it_is_saved(tmp_path):
    inventory, nlp = {"SIZE: EU": ["big"]}, spacy.blank("en")
    with pytest.raises(ValueError, match="set_inventory"):
        nlp.add_pipe("attribute_selector", config={"inventory": inventory})
    nlp.add_pipe("attribute_selector").set_inventory(inventory)
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("attribute_selector").label_data == inventory
