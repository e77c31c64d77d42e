import json
from itertools import islice

import pytest

from scripts.data.heldout import is_heldout, without_heldout
from scripts.paths import wordnet_folder


def test_user_cases_are_dropped_whatever_their_case_and_punctuation():
    items = ["HOT, summer!", "Ragu' di [carne]", "brand new shoe", "hot pavement"]
    assert without_heldout(items) == ["hot pavement"]


def test_near_copies_are_dropped_too():
    near = ["hot summers", "Acme Women Purple Solid Tops", "Free Range Large Eggs, 12"]
    assert without_heldout([*near, "purple eggs"]) == ["purple eggs"]


def test_near_copies_of_evaluation_titles_are_dropped(public_data):
    titles = (public_data / "evaluation-only/long-titles.txt").read_text("utf8").splitlines()
    longest = sorted(titles, key=lambda title: -len(set(title.split())))[:200]
    assert without_heldout(f"Genuine {title}" for title in longest) == []


def test_no_labelled_or_written_text_is_held_out(public_data):
    from scripts.data.labels import read_written
    from scripts.data.titles import labelled_titles

    texts = [item.marked.text for item in (*labelled_titles(), *read_written("en-titles"))]
    assert len(texts) > 8000
    assert not any(map(is_heldout, texts))


@pytest.mark.parametrize(
    "name, text_of",
    [
        ("evaluation-only/en-heads.txt", str),
        ("evaluation-only/it-heads.txt", str),
        ("evaluation-only/general-pairs.tsv", lambda line: line.rpartition("\t")[0]),
        ("evaluation-only/polysemous-pairs.tsv", lambda line: line.rpartition("\t")[0]),
        ("evaluation-only/user-inventories.tsv", lambda line: " ".join(line.split("\t")[1:3])),
        ("evaluation-only/review-pairs.tsv", lambda line: line.rpartition("\t")[2]),
        ("evaluation-only/long-heads.tsv", lambda line: line.partition("\t")[0]),
        ("evaluation-only/shop-columns.tsv", lambda line: line.split("\t")[1]),
        ("evaluation-only/hotel-aspects.tsv", lambda line: line.partition("\t")[0]),
        ("evaluation-only/ae-110k-large.jsonl", lambda line: json.loads(line)["input"]),
        ("evaluation-only/wdc-pave-large.jsonl", lambda line: json.loads(line)["input_title"]),
        ("oa-mine/test.jsonl", lambda line: json.loads(line)["input"]),
        ("heiplas/HeiPLAS-test.txt", lambda line: line.partition(" ")[2]),
    ],
)
def test_every_evaluation_item_is_dropped(public_data, name, text_of):
    lines = (public_data / name).read_text("utf8").split("\n")[1:-1]
    assert lines
    assert without_heldout(lines, lambda line: text_of(line).upper()) == []


def test_no_held_out_pair_reaches_the_selectors_episodes(public_data):
    if not wordnet_folder().is_dir():
        pytest.skip("WordNet is not installed")
    from scripts.release.selector.english import training_families
    from scripts.release.selector.pair_episodes import PairSampler

    general, wordnet, shopify, kinds, *domains = training_families()
    episodes = islice(PairSampler(general, wordnet, shopify, kinds, domains, seed=0), 140)
    pairs = [pair for episode in episodes for pair in episode.pairs]
    assert len(pairs) > 10_000
    assert not any(is_heldout(f"{pair.adjective} {pair.noun}") for pair in pairs)
