import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

TEXT = "round oak table with a white top"
STORED = ["stored_heads", "stored_pairs"]


def through_docbin(doc, **options):
    data = DocBin(docs=[doc], **options).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(Vocab()))


def through_json(doc):
    return Doc(Vocab()).from_json(json.loads(json.dumps(doc.to_json(underscore=STORED))))


ROUND_TRIPS = {
    "docbin": lambda doc: through_docbin(doc, store_user_data=True),
    "bytes": lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()),
    "json": through_json,
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "from_docs": lambda doc: Doc.from_docs([doc]),
    "as_doc": lambda doc: doc[:].as_doc(copy_user_data=True) if len(doc) else doc,
    "copy": Doc.copy,
}

WORDS = st.sampled_from(
    [
        "the",
        "red",
        "lamp",
        "is",
        "not",
        "very",
        "hot",
        ",",
        "wooden",
        "table",
        "with",
        "legs",
        ".",
        "ragù",
    ]
)
TEXTS = st.lists(WORDS | st.text(max_size=8), max_size=12).map(" ".join)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("way", ROUND_TRIPS)
def test_results_survive(nlp, results, way):
    doc = nlp(TEXT)
    heads, pairs = results(doc)
    assert heads and pairs
    assert results(ROUND_TRIPS[way](doc)) == (heads, pairs)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(text=TEXTS)
def test_any_text_gives_sound_results_that_survive(make_nlp, nlp, results, text):
    doc = nlp(text)
    pairs = doc._.attribute_pairs
    for span in [*doc._.head_nouns, *(s for p in pairs for s in (p.adjective, p.noun))]:
        assert 0 <= span.start < span.end <= len(doc)
    assert all(0 <= head._.head_score <= 1 for head in doc._.head_nouns)
    assert all(0 <= pair.score <= 1 for pair in pairs)
    for way, round_trip in ROUND_TRIPS.items():
        if way != "pickle":  # Pickling copies the whole vocab, which is slow.
            assert results(round_trip(doc)) == results(doc)


def test_spans_mirror_the_results(nlp):
    doc = nlp(TEXT)
    assert list(doc.spans["head_nouns"]) == doc._.head_nouns == [doc._.head_noun]
    mirrored = [(span.text, span.label_) for span in doc.spans["attributes"]]
    assert mirrored == [(pair.adjective.text, pair.label) for pair in doc._.attributes]


def test_a_default_docbin_rebuilds_heads_and_refuses_pairs(nlp):
    doc = through_docbin(nlp(TEXT))
    assert doc._.head_noun.text == nlp(TEXT)._.head_noun.text
    assert doc._.head_noun._.head_score is None
    for lost in (doc, doc[:3], through_docbin(nlp("a medical device"))):
        with pytest.raises(ValueError, match="store_user_data=True"):
            _ = lost._.attribute_pairs


def test_joining_docs_shifts_results(nlp, results):
    docs = [nlp(TEXT), nlp(""), nlp("a blue kettle")]
    heads, pairs = results(Doc.from_docs(docs))
    assert heads == [head for doc in docs for head in results(doc)[0]]
    assert pairs == [pair for doc in docs for pair in results(doc)[1]]


def test_a_sentence_keeps_its_own_results_only(nlp, results):
    doc = nlp("The tea was cold. We sat on a wooden bench. The bill was huge.")
    sentence = doc[5:12]
    assert [pair.noun.text for pair in sentence._.attribute_pairs] == ["bench"]
    alone = sentence.as_doc(copy_user_data=True)
    joined = Doc.from_docs([nlp.make_doc("and so on and so forth, at length"), alone])
    for copy in (alone, joined, through_json(alone)):
        assert results(copy) == results(sentence)


def test_merging_tokens(nlp, results):
    doc = nlp(TEXT)
    before = results(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:5])
    assert results(doc) == before
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:5])
    assert doc._.attribute_pairs[-1].adjective.text == "with a white"


def test_running_again_replaces_results(nlp, make_nlp, results):
    doc = nlp(TEXT)
    assert results(nlp(nlp(TEXT))) == results(doc)
    make_nlp(inventory=["SHAPE"])(doc)
    assert [span.label_ for span in doc.spans["attributes"]] == ["SHAPE"]
    assert [pair.label for pair in doc._.attributes] == ["SHAPE"]


def test_a_newer_storage_version_is_refused(nlp):
    data = nlp(TEXT).to_json(underscore=STORED)
    data["_"]["stored_pairs"] += 1
    with pytest.raises(ValueError, match="Upgrade"):
        Doc(nlp.vocab).from_json(data)
