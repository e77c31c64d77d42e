import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_attr.extensions import set_heads
from spacy_attr.formats.brackets import parse_brackets
from spacy_attr.formats.heads import make_example, make_gold_doc
from spacy_attr.heads.scorer import head_score

NLP = spacy.blank("en")


def example(gold, words, heads):
    predicted = Doc(NLP.vocab, words=words.split())
    spans = [predicted[start:end] for start, end in heads]
    set_heads(predicted, [(span.start_char, span.end_char, 1.0) for span in spans], "tagger")
    return Example(predicted, make_gold_doc(NLP, parse_brackets(gold)))


def baseline(nlp=None, **config):
    nlp = nlp or spacy.blank("en")
    nlp.add_pipe("head_noun_baseline", config=config)
    return nlp


def test_spans_count_only_when_exact():
    unannotated = Example.from_dict(NLP.make_doc("blue mug"), {})
    scores = head_score(
        [
            example("red [lamp]", "red lamp", [(1, 2)]),
            example("oak [bar stool]", "oak bar stool", [(2, 3)]),
            example("acme", "acme", [(0, 1)]),
            unannotated,
        ]
    )
    expected = {"heads_p": 1 / 3, "heads_r": 1 / 2, "heads_f": 0.4, "heads_acc": 3 / 6}
    assert scores == pytest.approx(expected)


def test_other_tokens_are_right_where_the_boundaries_agree():
    assert head_score([example("red [armchair]", "red arm chair", [(1, 3)])])["heads_f"] == 1


def test_a_prediction_that_misses_the_gold_tokens_is_wrong():
    scores = head_score([example("[red] armchair", "red arm chair", [(0, 1), (2, 3)])])
    assert (scores["heads_p"], scores["heads_r"], scores["heads_acc"]) == (0.5, 1, 0.5)


def test_first_token_skips_whitespace():
    docs = baseline(strategy="first_token").pipe(["  torta di mele", " ", ""])
    assert [[head.text for head in doc._.head_nouns] for doc in docs] == [["torta"], [], []]


def test_root_reads_the_parse():
    nlp = baseline(strategy="root", scope="sentences")
    words, deps = ["red", "lamp", "mugs", "galore"], ["amod", "ROOT", "ROOT", "amod"]
    doc = nlp(Doc(nlp.vocab, words, heads=[1, 1, 2, 2], deps=deps))
    assert [(h.text, h._.head_score) for h in doc._.head_nouns] == [("lamp", 1), ("mugs", 1)]


def test_root_without_a_parse_is_an_error():
    with pytest.raises(ValueError, match="needs a dependency parse"):
        baseline(strategy="root")("red lamp")


def test_an_unknown_strategy_is_an_error():
    with pytest.raises(ValueError, match="root, first_token"):
        baseline(strategy="last")


def test_a_saved_baseline_is_evaluated_like_the_tagger(tmp_path):
    baseline(strategy="first_token").to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    golds = [make_gold_doc(nlp, parse_brackets(line)) for line in ("[case] for pens", "red [pen]")]
    assert nlp.evaluate([make_example(nlp, gold) for gold in golds])["heads_f"] == 0.5
