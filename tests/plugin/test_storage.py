import json
import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.util import ignore_error
from spacy.vocab import Vocab

from spacy_attr.doc.spans import split_tokens
from spacy_attr.extensions import get_facets, register_extensions
from spacy_attr.render import render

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
    make_nlp(inventory=["COLOUR"])(doc)
    assert [span.label_ for span in doc.spans["attributes"]] == ["COLOUR"]
    assert [pair.label for pair in doc._.attributes] == ["COLOUR"]


def test_a_newer_storage_version_is_refused(nlp):
    data = nlp(TEXT).to_json(underscore=STORED)
    data["_"]["stored_pairs"]["version"] += 1
    with pytest.raises(ValueError, match="Upgrade"):
        Doc(nlp.vocab).from_json(data)


SENTENCES = [
    "The room was clean.",
    "The food was awful.",
    "The room was clean, but the bed was hard.",
    "The room was clean or so they said.",
    "We left.",
    "We sat on a wooden bench.",
]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    data=st.data(), texts=st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=5, unique=True)
)
def test_sentences_joined_in_any_order_keep_exactly_their_own_results(nlp, results, data, texts):
    doc = nlp(spacy.pipeline.Sentencizer()(nlp.make_doc(" ".join(texts))))
    chosen = data.draw(st.lists(st.sampled_from(list(doc.sents)), min_size=1, max_size=5))
    joined = Doc.from_docs([sentence.as_doc(copy_user_data=True) for sentence in chosen])
    expected = [results(sentence) for sentence in chosen]
    assert results(joined) == tuple([x for own in expected for x in own[i]] for i in (0, 1))


@pytest.mark.parametrize("merger", ["merge_noun_chunks", "merge_entities"])
@pytest.mark.parametrize("way", ROUND_TRIPS)
def test_a_doc_merged_after_our_pipes_still_saves_and_renders(merging, merger, way):
    with merging.select_pipes(disable={"merge_noun_chunks", "merge_entities"} - {merger}):
        doc = merging("The New York Times praised the big red bus and its very soft seats")
    labels = [pair.label for pair in doc._.attributes]
    assert {"COLOR", "TEXTURE"} <= set(labels)
    copy = ROUND_TRIPS[way](doc)
    assert [pair.label for pair in copy._.attributes] == labels
    assert way == "as_doc" or any("soft" in span.text for span in copy.spans["attributes"])
    assert "COLOR" in render(copy)


@pytest.fixture(scope="module")
def merging(load_pipeline):
    nlp = load_pipeline("en_core_web_sm")
    for name in ("attribute_selector", "head_noun_tagger", "merge_noun_chunks", "merge_entities"):
        nlp.add_pipe(name)
    return nlp


@pytest.mark.parametrize("way", ROUND_TRIPS)
def test_two_selectors_share_a_doc(way):
    nlp = spacy.blank("en")
    for name in ("COLOR", "PRICE"):
        nlp.add_pipe("attribute_selector", name=name.lower(), config={"inventory": [name]})
    doc = ROUND_TRIPS[way](nlp(nlp("an expensive green lamp")))
    found = [(pair.adjective.text, pair.label, pair.pipe) for pair in doc._.attributes]
    assert found == [("expensive", "PRICE", "price"), ("green", "COLOR", "color")]
    assert way == "as_doc" or [s.label_ for s in doc.spans["attributes"]] == ["PRICE", "COLOR"]


def test_someone_elses_extension_is_left_alone(make_nlp):
    register_extensions()
    Doc.set_extension("facets", default="theirs", force=True)
    try:
        with pytest.warns(UserWarning, match="Doc._.facets is another's extension"):
            doc = make_nlp()("a green lamp")
        assert doc._.facets == "theirs"
        assert get_facets(doc) == {"COLOR": ["green"]}
    finally:
        Doc.remove_extension("facets")
        register_extensions()


def test_one_bad_doc_does_not_drop_its_batch(make_nlp):
    nlp = make_nlp(scope="spans", spans_key="titles")
    docs = list(map(nlp.make_doc, ["red hat", "no spans here", "blue cap", "green cup"]))
    for doc in (docs[0], *docs[2:]):
        doc.spans["titles"] = [doc[:]]
    nlp.set_error_handler(ignore_error)
    assert [doc._.attributes[0].adjective.text for doc in nlp.pipe(docs)] == [
        "red",
        "blue",
        "green",
    ]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(data=st.data(), text=st.text("ab1-,. ", min_size=1, max_size=20))
def test_splitting_tokens_keeps_the_text_its_sentences_and_its_spans(nlp, data, text):
    doc = spacy.pipeline.Sentencizer()(nlp.make_doc(text))
    doc.spans["theirs"] = [doc[i : i + 1] for i in range(len(doc))]
    before = [[span.text for span in spans] for spans in (doc.spans["theirs"], doc.sents)]
    letters = [i for i, sign in enumerate(text) if sign != " "]
    offsets = data.draw(st.sets(st.sampled_from(letters))) if letters else set()
    split_tokens(doc, offsets)
    assert doc.text == text
    assert offsets <= {token.idx for token in doc}
    assert [[span.text for span in spans] for spans in (doc.spans["theirs"], doc.sents)] == before


def test_a_parsed_doc_is_never_split(load_pipeline):
    nlp = load_pipeline("en_core_web_sm")
    text = "Steel Flask,750ml,Green"
    before = [token.text for token in nlp(text)]
    nlp.add_pipe("attribute_selector", config={"inventory": "retail"})
    doc = nlp(text)
    assert [token.text for token in doc] == before
    assert doc._.facets["VOLUME"] == ["750 ml"]


def test_the_parts_of_a_split_token_keep_its_annotation(nlp):
    words, ents = ["Acme,Inc", "sells", "Paris"], ["B-ORG", "O", "B-GPE"]
    doc = Doc(nlp.vocab, words, tags=["NNP", "VBZ", "NNP"], ents=ents)
    split_tokens(doc, [4, 5])
    assert [token.tag_ for token in doc] == ["NNP"] * 3 + ["VBZ", "NNP"]
    assert [(ent.text, ent.label_) for ent in doc.ents] == [("Acme,Inc", "ORG"), ("Paris", "GPE")]
