from itertools import islice

import pytest

from scripts.data.heldout import is_heldout, without_heldout
from scripts.paths import wordnet_folder


def test_user_cases_are_dropped_whatever_their_case_and_punctuation():
    items = ["HOT, summer!", "Ragu' di [carne]", "brand new shoe", "hot pavement"]
    assert without_heldout(items) == ["hot pavement"]


@pytest.mark.parametrize(
    "name, text_of",
    [
        ("evaluation-only/en-heads.txt", str),
        ("evaluation-only/it-heads.txt", str),
        ("evaluation-only/general-pairs.tsv", lambda line: line.rpartition("\t")[0]),
        ("evaluation-only/polysemous-pairs.tsv", lambda line: line.rpartition("\t")[0]),
        ("evaluation-only/user-inventories.tsv", lambda line: " ".join(line.split("\t")[1:3])),
        ("evaluation-only/review-pairs.tsv", lambda line: line.rpartition("\t")[2]),
        ("heiplas/HeiPLAS-test.txt", lambda line: line.partition(" ")[2]),
    ],
)
def test_every_evaluation_item_is_dropped(public_data, name, text_of):
    lines = (public_data / name).read_text("utf8").splitlines()[1:]
    assert lines
    assert without_heldout(lines, lambda line: text_of(line).upper()) == []


def test_no_held_out_pair_reaches_the_selectors_episodes(public_data):
    if not wordnet_folder().is_dir():
        pytest.skip("WordNet is not installed")
    from scripts.attributes.corpus import training_families
    from scripts.attributes.episodes import Sampler

    general, wordnet, shopify, kinds, *domains = training_families()
    episodes = islice(Sampler(general, wordnet, shopify, kinds, domains, seed=0), 140)
    pairs = [pair for episode in episodes for pair in episode.pairs]
    assert len(pairs) > 10_000
    assert not any(is_heldout(f"{pair.adjective} {pair.noun}") for pair in pairs)
