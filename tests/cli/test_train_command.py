import csv
import re
from pathlib import Path

import pytest
import spacy

from spacy_attr.cli.tasks import read_labelled
from spacy_attr.cli.training import split
from spacy_attr.formats.values import gold_labels

# Labels that no sensible model gives, so only training can produce them.
COLORS = ("red", "blue", "green", "black", "white")
NAMES = "".join(f"[{color}] {noun}\n" for color in COLORS for noun in ("shirt", "mug", "lamp"))
PAIRS = "adjective,noun,label\n" + "".join(
    f"{color},{noun},{'TEAM' if color == 'red' else 'COLOR'}\n"
    for color in COLORS
    for noun in ("shirt", "cap", "scarf")
)


def first_score(output, row):
    return float(re.search(rf"^\s*{row}\s+([\d.]+)", output, re.MULTILINE)[1])


def test_both_pipes_are_fine_tuned_in_turn_and_used(run, annotate):
    Path("names.txt").write_text(NAMES)
    Path("pairs.csv").write_text(PAIRS)
    Path("more.txt").write_text("pink shirt\n")
    result = run("train", "names.txt", "-o", "one", "--gazetteer", "more.txt", "--steps", 60)
    assert "Fine-tuning on 12 names, with 3 held out" in result.stderr
    assert first_score(result.stdout, "before") < first_score(result.stdout, "trained") == 100
    assert annotate("-m", "one", stdin="red cap")[0]["attributes"][0]["label"] == "COLOR"

    run("train", "pairs.csv", "--model", "one", "-o", "two")
    red, hot = annotate("-m", "two", stdin="red shirt\nhot summer")
    assert (red["head"], red["attributes"][0]["label"]) == ("red", "TEAM")
    assert hot["attributes"][0]["label"] == "TEMPERATURE"

    report = run("evaluate", "pairs.csv", "-m", "two").stdout
    assert first_score(report, "model") > first_score(report, "bundled model")
    assert first_score(report, "always COLOR") == 80 and first_score(report, "TEAM") == 3
    assert "weighted addition" in report


def test_a_saved_model_from_scratch_is_continued_not_wiped(run):
    Path("names.txt").write_text(NAMES)
    run("train", "names.txt", "-o", "one", "--scratch", "--steps", 40)
    result = run("train", "names.txt", "-m", "one", "-o", "two", "--steps", 1)
    assert first_score(result.stdout, "before") == 100


@pytest.mark.parametrize("name", ["errors.txt", "errors.csv", "errors.jsonl", "errors.parquet"])
def test_head_errors_can_be_trained_on(run, monkeypatch, name):
    monkeypatch.setattr(spacy.util, "is_package", lambda name: False)
    Path("names.txt").write_text("[red] shirt \\[new\\]\nblue [mug]\n")
    result = run("evaluate", "names.txt", "--errors", name)
    assert first_score(result.stdout, "model") == first_score(result.stdout, "first token") == 50
    assert "root baseline is left out" in result.stderr
    task, (doc,) = read_labelled([Path(name)], spacy.blank("en"), None)
    assert task.name == "heads"
    assert (doc.text, doc.spans["head_nouns"][0].text) == ("red shirt [new]", "red")


def test_the_root_baseline_uses_a_parser(run, load_pipeline):
    load_pipeline("en_core_web_sm", exclude=["ner", "parser", "tagger", "lemmatizer"])
    Path("names.txt").write_text("a red [shirt]\n")
    assert first_score(run("evaluate", "names.txt").stdout, r"root \(en_core_web_sm\)") == 100


def test_corrected_pair_errors_replace_the_earlier_labels(run):
    Path("pairs.csv").write_text("adjective,noun,label\nred,mug,SIZE\nblue,mug,COLOR\nbig,mug,\n")
    run("evaluate", "pairs.csv", "--errors", "errors.csv")
    (error,) = csv.DictReader(Path("errors.csv").read_text().splitlines())
    assert (error["adjective"], error["attributes"], error["predicted"]) == ("red", "SIZE", "COLOR")
    Path("errors.csv").write_text(Path("errors.csv").read_text().replace("SIZE", "PATTERN"))
    _, docs = read_labelled([Path("pairs.csv"), Path("errors.csv")], spacy.blank("en"), None)
    assert [(doc.text, gold_labels(doc)) for doc in docs] == [
        ("blue mug", ["COLOR"]),
        ("red mug", ["PATTERN"]),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_the_split_leaks_no_text_and_holds_out_no_whole_label(seed):
    Path("pairs.csv").write_text(PAIRS + PAIRS.partition("\n")[2].title() + "big,cap,SIZE\n")
    _, docs = read_labelled([Path("pairs.csv")], spacy.blank("en"), None)
    kept, held_out = split(docs, 0.5, seed)
    assert len(held_out) >= 15 and len(kept) + len(held_out) == len(docs)
    assert not {doc.text.lower() for doc in kept} & {doc.text.lower() for doc in held_out}
    assert {gold_labels(doc)[0].upper() for doc in kept} == {"COLOR", "SIZE", "TEAM"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("names.txt -o .", "would replace the input"),
        ("names.txt -o notes", "holds other files"),
        ("plain.txt -o new", "Nothing is labelled"),
        ("broken.txt -o new", "broken.txt, line 2"),
        ("names.txt pairs.csv -o new", "one kind at a time"),
        ("names.txt -o new --lang de", "--vectors"),
        ("pairs.csv -o new --gazetteer plain.txt", "is for heads"),
    ],
)
def test_a_training_mistake_is_explained(run, arguments, message):
    files = {"names.txt": NAMES, "pairs.csv": PAIRS, "plain.txt": "mug", "broken.txt": "[a]\n[b"}
    Path("notes").mkdir()
    for name, content in {**files, "notes/mine.txt": "keep"}.items():
        Path(name).write_text(content)
    assert message in run("train", *arguments.split(), status=1).stderr
    assert not Path("new").exists() and Path("notes/mine.txt").exists()


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def save_with_rules(folder, pattern):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "BRAND", "pattern": pattern}])
    nlp.to_disk(folder)


def test_training_loses_no_component_or_file_of_its_folder(run):
    def refusal(*arguments):
        before = files_in("out")
        message = run("train", "names.txt", "-o", "out", *arguments, status=1).stderr
        assert files_in("out") == before and "Fine-tuning" not in message
        return message

    Path("names.txt").write_text(NAMES)
    save_with_rules("out", "Velox")
    save_with_rules("same", "Velox")
    save_with_rules("other", "Acme")
    assert "'entity_ruler'" in refusal() and "--model out" in refusal()
    assert "'entity_ruler'" in refusal("--model", "other")
    for _ in range(2):
        run("train", "names.txt", "-o", "out", "--model", "same", "--steps", 1)
    assert spacy.load("out").pipe_names == ["entity_ruler", "head_noun_tagger"]
    Path("out/head_noun_tagger/.notes").write_text("mine")
    assert ".notes" in refusal("--model", "same")


@pytest.mark.parametrize(
    "content",
    [
        "[cup]\nred [rug]\n" + "".join(f"lamp {n}\n" for n in range(5)),
        "".join(f"[cup] {n}\n" for n in range(50)) + "".join(f"lamp {n}\n" for n in range(10)),
    ],
)
def test_a_partly_labelled_file_must_say_what_it_means(run, content):
    def n_names(unmarked=None):
        return len(read_labelled([Path("names.txt")], spacy.blank("en"), None, unmarked)[1])

    Path("names.txt").write_text(content)
    assert "--unmarked skip" in run("train", "names.txt", "-o", "new", status=1).stderr
    assert (n_names("skip"), n_names("headless")) == (content.count("["), content.count("\n"))
    Path("names.txt").write_text(re.sub(r"(lamp \d+)", r"\1 []", content))
    assert n_names() == n_names("skip") == content.count("\n")


def test_unmarked_names_can_be_skipped_in_training(run):
    Path("names.txt").write_text(NAMES + "oak shelf\n" * 20)
    result = run("train", "names.txt", "-o", "new", "--unmarked", "skip", "--steps", 1)
    assert "with no label: 20" in result.stderr and "on 12 names" in result.stderr
