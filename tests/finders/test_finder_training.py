"""The distillation's own steps, on a few generated sentences."""

import random

import pytest
import spacy
from spacy.tokens import Doc

from scripts.finder.benchmarks import Review, review_recall, score_treebank
from scripts.finder.corpus import Source
from scripts.finder.examples import retype, spell, substitute
from scripts.finder.sentences import SentenceMaker
from scripts.finder.train import train
from spacy_attr.attributes.finders import Candidate
from spacy_attr.attributes.finders.trained import FinderModel

ADJECTIVES, NOUNS = ["damp", "sturdy", "well-worn"], ["tent", "camp stove"]


@pytest.fixture(scope="module")
def examples():
    maker = SentenceMaker(ADJECTIVES, NOUNS, random.Random(0))
    return [maker.make() for _ in range(200)]


def test_variations_keep_the_pairs_on_their_words(examples):
    rng = random.Random(0)
    for example in examples:
        varied = retype(substitute(example, ["half-full"], ["tin", "tea pot"], rng), rng)
        assert len(varied.pairs) == len(example.pairs)
        for a, b, c, d, _, _ in varied.pairs:
            adjective, noun = (
                spell(varied.words[i:j]).lower().split() for i, j in ((a, b), (c, d))
            )
            assert " ".join(adjective) in [*ADJECTIVES, "half-full"]
            assert " ".join(noun) in [*NOUNS, "tin", "tea pot"]


def test_training_fits_a_few_sentences_and_the_archive_predicts_them(examples, tmp_path):
    few = [example for example in examples if len(example.words) < 10][:12]
    path = tmp_path / "finder.npz"
    path.write_bytes(train([Source(few, repeats=16)], steps=250, seed=0))
    vocab = spacy.blank("en").vocab
    found = FinderModel(path, "en").find([example.to_doc(vocab) for example in few])
    assert found == [sorted(example.pairs) for example in few]


def test_the_treebank_score_judges_attributive_adjectives_only():
    doc = Doc(
        spacy.blank("en").vocab,
        ["old", "and", "dusty", "wine", "cellar"],
        pos=["ADJ", "CCONJ", "ADJ", "NOUN", "NOUN"],
        heads=[4, 2, 0, 4, 4],
        deps=["amod", "cc", "conj", "compound", "root"],
    )
    unjudged = [Candidate(2, 3, 3, 4), Candidate(3, 4, 4, 5), Candidate(0, 1, 3, 4, False, True)]
    right = score_treebank([doc], [[Candidate(0, 1, 3, 5), *unjudged]])
    wrong = score_treebank([doc], [[Candidate(0, 1, 3, 4)]])
    assert (right.tp, right.fp, right.fn) == (1, 0, 0)
    assert (wrong.tp, wrong.fp, wrong.fn) == (0, 1, 1)


def test_review_recall_needs_both_spans_to_overlap():
    review = Review([], [((0, 2), (2, 4)), ((5, 6), (2, 4))])
    assert review_recall([review], [[Candidate(1, 2, 3, 4), Candidate(5, 6, 6, 7)]]) == 0.5
