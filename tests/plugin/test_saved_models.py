import io
import json
import pickle
import shutil

import numpy as np
import pytest
import spacy

from spacy_attr import archive
from spacy_attr.pipe import SHARED_TABLES
from spacy_attr.words.table import WordTable

PIPES = ["attribute_selector", "head_noun_tagger"]


@pytest.fixture(scope="module")
def original(nlp, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved")
    nlp.to_disk(path)
    return path


@pytest.fixture
def saved(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def test_a_saved_pipeline_loads_without_unpickling(nlp, original, results, monkeypatch):
    for name in ("pickle.load", "pickle.loads", "torch.load"):
        monkeypatch.setattr(name, None)
    text = "tall glass vase with a narrow neck"
    assert results(spacy.load(original)(text)) == results(nlp(text))


def test_a_saved_pipeline_holds_its_table_once(original):
    assert sorted(path.parent.name for path in original.rglob("*.npz")) == [*PIPES, SHARED_TABLES]


def test_a_pipe_saved_alone_holds_its_own_table(nlp, make_nlp, results, tmp_path):
    other = make_nlp()
    for name in PIPES:
        nlp.get_pipe(name).to_disk(tmp_path / name)
        assert (tmp_path / name / "words.npz").exists()
        other.get_pipe(name).from_disk(tmp_path / name)
    assert results(other("tall glass vase")) == results(nlp("tall glass vase"))


@pytest.mark.parametrize("folder", [*PIPES, SHARED_TABLES])
@pytest.mark.parametrize("damage", ["truncate", "flip", "remove"])
def test_damaged_files(saved, folder, damage):
    [path] = (saved / folder).glob("*.npz")
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data[:-500] if damage == "truncate" else data)
    if damage == "remove":
        path.unlink()
    with pytest.raises(ValueError, match=f"{path.name} is missing, truncated or damaged"):
        spacy.load(saved)


@pytest.mark.parametrize("pipe", PIPES)
def test_truncated_bytes(nlp, make_nlp, pipe):
    with pytest.raises(ValueError, match="truncated"):
        make_nlp().get_pipe(pipe).from_bytes(nlp.get_pipe(pipe).to_bytes()[:-9])


def test_files_of_another_model(saved):
    other = WordTable.build(["red"], np.ones((1, 384), dtype="f"))
    (saved / PIPES[0] / "words.npz").write_bytes(other.to_bytes())
    with pytest.raises(ValueError, match="other word vectors"):
        spacy.load(saved)
    shutil.copy(saved / PIPES[1] / "model.npz", saved / PIPES[0])
    with pytest.raises(ValueError, match="holds a 'heads' model"):
        spacy.load(saved)


@pytest.mark.parametrize(
    "model", [{"key_hidden": 8}, {"composition": {"@misc": "spacy_attr.Noun.v1"}}]
)
def test_weights_that_do_not_fit_the_config_never_serve(make_nlp, model):
    nlp = make_nlp(model=model)
    for _ in range(2):
        with pytest.raises(ValueError, match="does not match the weights"):
            nlp("a red hat")


def test_a_newer_format(saved, monkeypatch):
    monkeypatch.setattr(archive, "FORMAT_VERSION", 0)
    with pytest.raises(ValueError, match="Upgrade spacy-attr"):
        spacy.load(saved)


def test_an_archive_that_holds_a_pickle_is_refused():
    buffer = io.BytesIO()
    header = archive.pack_strings([json.dumps({"kind": "words", "format": 1})])
    np.savez(buffer, header=header, codes=np.array([pickle.Pickler], dtype=object))
    with pytest.raises(ValueError, match="allow_pickle"):
        archive.load_archive("words", buffer.getvalue())


@pytest.mark.parametrize("saved_with", [None, "core", ["COLOR"], {"COLOR": ["red"], "SIZE": []}])
def test_an_inventory_given_at_load_replaces_the_saved_one(make_nlp, tmp_path, saved_with):
    make_nlp(inventory=saved_with).to_disk(tmp_path)
    for given in (["SIZE"], {"SIZE": ["big"]}):
        config = {"components": {"attribute_selector": {"inventory": given}}}
        assert spacy.load(tmp_path, config=config).get_pipe(PIPES[0]).labels == ("SIZE",)


def test_dollar_signs_and_closed_lists_survive_saving(make_nlp, tmp_path):
    inventory = {"PRICE ($)": ["$5", "${x}"], "COLOR": {"blue": ["navy"], "red": []}}
    nlp = make_nlp(inventory=inventory)
    for _ in range(2):
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
        assert nlp.get_pipe(PIPES[0]).label_data == inventory
