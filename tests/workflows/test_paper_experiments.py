"""Every experiment and the report, on toy data and a small word2vec file."""

import html
import re

import numpy as np
import pytest
import spacy
import srsly
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.paper import hartung, magnini
from scripts.paper.runs import run_all, split_folds, spread
from scripts.paper.selection import run_selector
from scripts.paper.tagging import count_positions, score_baseline
from scripts.paper.training import EPOCHS
from scripts.paper.vectors import load_vectors
from scripts.paths import ROOT
from scripts.report import published, write
from spacy_attr.formats.brackets import parse_brackets

pytestmark = pytest.mark.usefixtures("private_cache")

ADJECTIVES = {"COLOR": "red", "SIZE": "big", "SPEED": "fast", "TRUTH": "true", "BEAUTY": "ugly"}
ADJECTIVES |= {"VIRTUE": "pure", "COURAGE": "bold"}
NOUNS = ["car", "hat", "box"]
FOODS = ["torta", "zuppa", "pizza", "salsa"]
NAMES = [
    parse_brackets(pattern.format(food))
    for food in FOODS
    for pattern in ("[{}] di mele", "fette di [{}]", "[{}] calda", "mini [{} dolce]")
]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Vectors in GoogleNews's format, in which each adjective lies near its attribute."""
    models = pytest.importorskip("gensim.models")
    words = [label.lower() for label in ADJECTIVES] + NOUNS + FOODS
    vectors = np.random.default_rng(0).normal(size=(len(words), 24)).astype(np.float32)
    keyed = models.KeyedVectors(24)
    keyed.add_vectors(words, vectors)
    keyed.add_vectors(list(ADJECTIVES.values()), vectors[: len(ADJECTIVES)] + 0.1)
    path = tmp_path_factory.mktemp("vectors") / "news.bin.gz"
    keyed.save_word2vec_format(str(path), binary=True)
    return load_vectors(str(path))


@pytest.fixture(scope="module")
def attribute_metrics(table, tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    lines = [f"{label} {word} {noun}" for label, word in ADJECTIVES.items() for noun in NOUNS]
    lines += ["COLOR mauve car", "COLOR red zeppelin", "WEIGHT big box"]
    (folder / "triples.txt").write_text("\n".join(lines))
    (folder / "ratings.txt").write_text(
        "p1 adjectivenouns 0 red car red car 7\np2 adjectivenouns 0 red car red car 6\n"
        "p1 adjectivenouns 0 red car big hat 1\np1 verbobjects 0 red car big hat 7\n"
        "p1 adjectivenouns 0 red car mauve car 5\n"
    )
    triples = folder / "triples.txt"
    benchmark = hartung.load_benchmark(table, triples, triples, folder / "ratings.txt")
    about = {"size": "full", "seeds": 1, "vectors": "<b>news</b>.bin", "data": benchmark.counts}
    return about | hartung.run_experiments(benchmark, range(1), workers=1)


def test_what_lacks_a_vector_is_counted_and_left_out(attribute_metrics):
    counts = attribute_metrics["data"]
    assert (counts["test_triples"], counts["phrase_pairs"], counts["ratings"]) == (24, 2, 3)
    kept = counts["with_vectors"]
    assert kept["heiplas"] == {"attributes": 7, "dev_triples": 21, "test_triples": 21}
    assert kept["core"] == {"attributes": 3, "dev_triples": 9, "test_triples": 9}


def test_all_four_experiments_run_on_a_word2vec_file(attribute_metrics):
    selection = attribute_metrics["experiment_1"]
    assert len(selection) == 11
    assert selection["adjective"]["p_at_1"]["mean"] == 1
    assert selection["noun"]["p_at_1"]["mean"] == pytest.approx(1 / 7, abs=1e-3)
    assert attribute_metrics["experiment_2"]["core"]["subset"]["p_at_1"]["mean"] == 1
    # Over the three single ratings; over the two means it would be 1.
    assert attribute_metrics["experiment_3"]["addition"]["mean"] == pytest.approx(0.866, abs=1e-3)
    assert attribute_metrics["experiment_4"]["addition"]["6"]["mean"] == 1


def test_unknown_vectors_say_what_to_do():
    with pytest.raises(SystemExit, match="spacy download en_core_web_lg"):
        load_vectors("GoogleNews-vectors-negative300.bin")


def test_cross_validation_pools_the_folds_and_learns(table):
    study = magnini.Study("it", table, split_folds(NAMES, 4), {EPOCHS: 15})
    assert sorted(study.tested) == sorted(NAMES)
    scores = study.score({"best": magnini.switches(magnini.BEST)}, workers=1)["best"]
    assert score_baseline(NAMES, "first_token", spacy.blank("it"))["heads_f"] == 0.5
    assert scores["heads_f"] > 0.7


def test_head_positions():
    counts = count_positions(NAMES, spacy.blank("it"))
    assert counts == {"first_single": 8, "first_multi": 0, "later_single": 4, "later_multi": 4}


def test_the_gazetteer_holds_no_label_and_no_tested_name(tmp_path):
    (tmp_path / "names.txt").write_text("TORTA di mele\n[gelato] al limone\npane [\n")
    study = magnini.italian_study(NAMES, tmp_path / "names.txt", 2)
    assert study.gazetteer == ["gelato al limone", "pane ["]


@settings(derandomize=True, deadline=None)
@given(st.integers(2, 10), st.integers(10, 60))
def test_folds_test_each_item_once_and_never_train_on_it(n_folds, n_items):
    items = list(range(n_items))
    folds = split_folds(items, n_folds)
    assert sorted(item for _, test in folds for item in test) == items
    assert all(sorted(training + test) == items for training, test in folds)


def test_spread_keeps_the_shape_of_the_runs():
    runs = [{"core": {"f": value}} for value in (0.1, 0.2, 0.3)]
    assert spread(runs) == {"core": {"f": {"mean": 0.2, "sd": 0.1, "runs": [0.1, 0.2, 0.3]}}}


def mark(path):
    with open(path, "a") as file:
        file.write("ran")
    return path


def test_a_finished_run_is_not_repeated(tmp_path):
    first, second = str(tmp_path / "first"), str(tmp_path / "second")
    run_all(mark, {1: (first,)}, "", 1)
    assert run_all(mark, {1: (first,), 2: (second,)}, "", 1) == {1: first, 2: second}
    assert [path.read_text() for path in tmp_path.iterdir()] == ["ran", "ran"]


@pytest.fixture
def metrics_folder(attribute_metrics, tmp_path):
    scores = spread(
        dict.fromkeys(("heads_acc", "heads_p", "heads_r", "heads_f"), value) for value in (0.6, 0.7)
    )
    heads = {"size": "full", "seeds": 2, "parser": "parser", "vectors": "vectors", "folds": 4}
    heads |= {"names": "names.txt", "gazetteer": "list.txt", "gazetteer_names": 2}
    heads |= {
        "train_names": 12,
        "test_names": 16,
        "table_3": dict.fromkeys(published.HEADS, scores),
    }
    heads["positions"] = count_positions(NAMES, spacy.blank("it"))
    for name, metrics in {
        "hartung": attribute_metrics,
        "italian": heads,
        "queryner": heads,
    }.items():
        srsly.write_json(tmp_path / f"{name}.json", metrics)
    return tmp_path


def test_the_report_is_one_page_with_both_figures_and_the_published_numbers(metrics_folder):
    write.html(metrics_folder, metrics_folder / "report.html")
    page = (metrics_folder / "report.html").read_text(encoding="utf8")
    assert (page.count("<svg"), page.count("<table")) == (2, 7)
    assert not re.search(r'(src|href)="[^#]|<script|<link', page)
    assert html.escape("<b>news</b>.bin") in page
    assert all(text in page for text in ("65.0 ± 7.1", "79.6", "0.56", "3 of 24 test triples"))
    assert "short run" not in page


def test_the_docs_page_takes_every_table_and_keeps_its_prose(metrics_folder):
    page = metrics_folder / "papers.md"
    before = (ROOT / "docs" / "papers.md").read_text(encoding="utf8")
    page.write_text(before, encoding="utf8")
    write.docs(metrics_folder, page)
    after = page.read_text(encoding="utf8")
    assert after.count("<!-- end -->") == 7 and "65.0 ± 7.1" in after
    assert re.findall("^#.*", after, re.M) == re.findall("^#.*", before, re.M)
    assert all((metrics_folder / link).is_file() for link in re.findall(r"figures/\w+\.svg", after))


def test_a_short_run_is_flagged_and_kept_out_of_the_docs(metrics_folder, attribute_metrics):
    srsly.write_json(metrics_folder / "hartung.json", attribute_metrics | {"size": "short"})
    write.html(metrics_folder, metrics_folder / "report.html")
    assert "short run" in (metrics_folder / "report.html").read_text(encoding="utf8")
    with pytest.raises(SystemExit, match="short run"):
        write.docs(metrics_folder, metrics_folder / "papers.md")


def test_full_additive_reaches_the_reference_on_heiplas(public_data):
    if not spacy.util.is_package("en_core_web_lg"):
        pytest.skip("en_core_web_lg is not installed")
    benchmark = hartung.load_benchmark(
        load_vectors("en_core_web_lg"),
        public_data / "heiplas" / "HeiPLAS-dev.txt",
        public_data / "heiplas" / "HeiPLAS-test.txt",
        public_data / "mitchell-lapata" / "mitchell-lapata-sim-ratings.txt",
    )
    dev, test = benchmark.dev[hartung.ALL], benchmark.test[hartung.ALL]
    scores = run_selector(*benchmark.job(hartung.TABLE_2["full_additive"], 0, dev, {"test": test}))
    assert len(test.triples) == 696
    assert scores["test"]["p_at_1"] >= 0.52
