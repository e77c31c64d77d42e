import pickle
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.util import ignore_error

from scripts.data.names import read_bracket_file
from scripts.paths import ASSETS
from spacy_attr.heads.names import NameTooLongError


def make(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("head_noun_tagger", config=config)
    return nlp


def heads(doc):
    return [head.text for head in doc._.head_nouns]


def results(docs):
    """Heads with their scores, which may differ in the last decimal with the order of sums."""
    return [
        [(h.start, h.end, pytest.approx(h._.head_score, abs=1.1e-4)) for h in doc._.head_nouns]
        for doc in docs
    ]


def plain(docs):
    return [[(h.start, h.end, h._.head_score) for h in doc._.head_nouns] for doc in docs]


@pytest.fixture(scope="module")
def pipelines():
    return {"en": make("en"), "it": make("it")}


@pytest.fixture(scope="module")
def titles():
    return [name.text for name in read_bracket_file(ASSETS / "heads" / "en")[::30]]


def test_decomposed_accents_give_the_same_head(pipelines):
    names = [name.text for name in read_bracket_file(ASSETS / "heads" / "it") if "ù" in name.text]
    decomposed = [unicodedata.normalize("NFD", name) for name in names]
    assert len(names) > 10
    assert plain(pipelines["it"].pipe(decomposed)) == results(pipelines["it"].pipe(names))


def test_stray_whitespace_changes_nothing(pipelines):
    clean, messy = pipelines["en"].pipe(["oak bar stool, black", "\t oak  bar stool,\nblack \n"])
    assert heads(messy) == heads(clean) == ["bar stool"]
    assert messy._.head_noun._.head_score == pytest.approx(clean._.head_noun._.head_score, abs=2e-4)


@pytest.mark.parametrize("lang", ["en", "it"])
def test_blank_docs_have_no_head(pipelines, lang):
    empty, blank, _ = pipelines[lang].pipe(["", " ", "Go!"])
    assert empty._.head_noun is blank._.head_noun is pipelines[lang]("\n")._.head_noun is None


@settings(derandomize=True, max_examples=100, deadline=None)
@given(texts=st.lists(st.text(max_size=30), max_size=4), lang=st.sampled_from(["en", "it"]))
def test_any_text_gives_valid_heads(pipelines, texts, lang):
    for doc in pipelines[lang].pipe(texts):
        found = doc._.head_nouns
        assert all(0 <= head._.head_score <= 1 and head.text.strip() for head in found)
        assert all(left.end <= right.start for left, right in zip(found, found[1:]))


def test_results_do_not_depend_on_batch_order_or_cache(titles):
    expected = results(make().pipe(titles))
    nlp = make()
    assert plain(map(nlp, titles)) == expected
    assert plain(nlp.pipe(titles[::-1], batch_size=7))[::-1] == expected
    long_name = " ".join(titles)
    assert plain(nlp.pipe([long_name, *titles]))[1:] == expected


def test_threads_share_a_pipeline(titles):
    expected = results(make().pipe(titles))
    nlp = make()
    with ThreadPoolExecutor(4) as pool:
        runs = pool.map(lambda size: plain(nlp.pipe(titles, batch_size=size)), [1, 3, 20, 500])
        assert list(runs) == [expected] * 4


def test_caches_survive_memory_zones(titles):
    expected = results(make().pipe(titles))
    nlp = make()
    for _ in range(2):
        with nlp.memory_zone():
            assert plain(nlp.pipe(titles)) == expected


def test_two_processes_after_a_warm_up(pipelines, titles):
    expected = results(pipelines["en"].pipe(titles))
    assert plain(pipelines["en"].pipe(titles, n_process=2, batch_size=50)) == expected


def test_a_used_pipeline_pickles(pipelines, titles):
    expected = results(pipelines["en"].pipe(titles))
    assert plain(pickle.loads(pickle.dumps(pipelines["en"])).pipe(titles)) == expected


def test_single_head_overrides_what_was_trained(pipelines):
    assert heads(pipelines["en"]("hello, can you help?")) == []
    assert len(heads(make(single_head=True)("hello, can you help?"))) == 1


def test_each_sentence_is_a_name():
    nlp = make(scope="sentences")
    with pytest.raises(ValueError, match="sentencizer"):
        nlp("I need a red lamp.")
    nlp.add_pipe("sentencizer", first=True)
    doc = nlp("I need a red lamp. Do you sell leather gloves?")
    assert [sentence._.head_noun.text for sentence in doc.sents] == ["lamp", "gloves"]


def test_each_noun_chunk_is_a_name(load_pipeline):
    nlp = load_pipeline("en_core_web_sm")
    nlp.add_pipe("head_noun_tagger", config={"scope": "noun_chunks"})
    assert heads(nlp("The red lamp stood on an old coffee table.")) == ["lamp", "coffee table"]


def test_overlapping_spans_share_their_head():
    nlp = make(scope="spans", spans_key="products")
    doc = nlp.make_doc("we sold a red wool scarf and a lamp")
    doc.spans["products"] = [doc[3:6], doc[4:6]]
    assert heads(nlp(doc)) == ["scarf"]


def test_a_name_over_the_limit_is_refused():
    nlp = make(max_length=4)
    tagger = nlp.get_pipe("head_noun_tagger")
    long_name = nlp.make_doc("one very long red lamp")
    for refuse in (nlp, tagger.check, lambda doc: list(nlp.pipe(["lamp", doc]))):
        with pytest.raises(NameTooLongError, match=r"5 tokens.*max_length is 4"):
            refuse(long_name)
    nlp.set_error_handler(ignore_error)
    kept = nlp.pipe(["red lamp", long_name, "wool scarf"])
    assert list(map(heads, kept)) == [["lamp"], ["scarf"]]


def test_the_limit_is_on_names_and_not_on_docs():
    nlp = make(max_length=4, scope="sentences")
    doc = Doc(nlp.vocab, words=["red", "lamp"] * 5, sent_starts=[True, False] * 5)
    assert heads(nlp(doc)) == ["lamp"] * 5


def test_a_language_without_weights_is_an_error():
    with pytest.raises(ValueError, match="scratch"):
        make("de")
