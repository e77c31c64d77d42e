"""The parse rules on hand-built Docs, in both label schemes."""

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_attr.attributes.finders.parse import ParseFinder

POS = {"JJ": "ADJ", "NN": "NOUN", "VBZ": "VERB", "VBN": "VERB", "RB": "ADV", "DT": "DET"}
POS |= {"CC": "CCONJ", "IN": "ADP", "PRP": "PRON", "WDT": "PRON", "HYPH": "PUNCT"}

# Each token is word/tag/head/relation.
TREES = {
    "a/DT/4/det tall/JJ/4/amod and/CC/1/cc thin/JJ/1/conj vase/NN/4/ROOT": "tall/vase, thin/vase",
    "a/DT/4/det tall/JJ/4/amod and/CC/3/cc thin/JJ/1/conj vase/NN/4/root": "tall/vase, thin/vase",
    "the/DT/2/det boot/NN/2/compound time/NN/3/nsubj is/VBZ/3/ROOT long/JJ/3/acomp": (
        "long/boot time*"
    ),
    "the/DT/2/det boot/NN/2/compound time/NN/4/nsubj is/VBZ/4/cop long/JJ/4/root": (
        "long/boot time*"
    ),
    "tea/NN/1/nsubj is/VBZ/1/ROOT not/RB/1/neg warm/JJ/1/acomp but/CC/3/cc sweet/JJ/3/conj": (
        "warm/tea!*, sweet/tea*"
    ),
    "tea/NN/3/nsubj is/VBZ/3/cop not/RB/3/advmod warm/JJ/3/root but/CC/5/cc sweet/JJ/3/conj": (
        "warm/tea!*, sweet/tea*"
    ),
    "tea/NN/3/nsubj is/VBZ/3/cop not/RB/3/advmod warm/JJ/3/root or/CC/5/cc sweet/JJ/3/conj": (
        "warm/tea!*, sweet/tea!*"
    ),
    "a/DT/1/det bed/NN/1/ROOT that/WDT/3/nsubj is/VBZ/1/relcl soft/JJ/3/acomp": "soft/bed*",
    "a/DT/1/det bed/NN/1/root that/WDT/4/nsubj is/VBZ/4/cop soft/JJ/1/acl:relcl": "soft/bed*",
    "the/DT/1/det lid/NN/3/nsubjpass is/VBZ/3/auxpass cracked/VBN/3/ROOT": "cracked/lid*",
    "the/DT/1/det lid/NN/3/nsubj:pass is/VBZ/3/aux:pass cracked/VBN/3/root": "cracked/lid*",
    "the/DT/1/det lid/NN/3/nsubjpass is/VBZ/3/auxpass sold/VBN/3/ROOT": "",
    "she/PRP/1/nsubj is/VBZ/1/ROOT glad/JJ/1/acomp": "",
    "she/PRP/1/nsubj keeps/VBZ/1/ROOT tea/NN/1/dobj warm/JJ/1/oprd": "warm/tea*",
    "no/DT/2/det sharp/JJ/2/amod edge/NN/2/ROOT": "sharp/edge!",
    "a/DT/2/det silk/NN/2/compound scarf/NN/2/ROOT": "silk/scarf",
    "a/DT/2/det desk/NN/2/compound lamp/NN/2/ROOT": "",
    "a/DT/4/det low/JJ/3/amod -/HYPH/3/punct cost/NN/4/compound pen/NN/4/ROOT": "low-cost/pen",
    "none/NN/3/nsubj of/IN/0/prep them/PRP/1/pobj is/VBZ/3/ROOT dry/JJ/3/acomp": "",
    "none/NN/3/nsubj of/IN/0/prep wood/NN/1/pobj is/VBZ/3/ROOT dry/JJ/3/acomp": "dry/wood!*",
}
# Without tags, these cannot be told from other constructions.
TAGGED_TREES = {
    "she/PRP/1/nsubj finds/VBZ/1/root tea/NN/1/obj bitter/JJ/1/xcomp": "bitter/tea*",
    "tea/NN/1/nsubj tastes/VBZ/1/root bitter/JJ/1/xcomp": "bitter/tea*",
    "tea/NN/1/nsubj is/VBZ/1/ROOT far/RB/1/acomp from/IN/2/prep warm/JJ/3/pobj": "warm/tea!*",
    "a/DT/2/det dry/JJ/2/amod hat/NN/2/ROOT and/CC/2/cc coat/NN/2/conj": "dry/hat, dry/coat",
    "I/PRP/1/nsubj had/VBZ/1/ROOT tea/NN/1/dobj and/CC/1/cc it/PRP/5/nsubj was/VBZ/1/conj "
    "weak/JJ/5/acomp": "weak/tea*",
}


def build(tree, annotation=("tags", "pos"), vocab=None):
    words, tags, heads, deps = map(list, zip(*(token.split("/") for token in tree.split())))
    classes = {"tags": tags, "pos": [POS[tag] for tag in tags]}
    return Doc(
        Vocab() if vocab is None else vocab,
        words,
        spaces=["-" not in words[i : i + 2] for i in range(len(words))],
        heads=list(map(int, heads)),
        deps=deps,
        **{name: classes[name] for name in annotation},
    )


@pytest.mark.parametrize("annotation", [("tags", "pos"), ("tags",), ("pos",), ()])
@pytest.mark.parametrize("tree", TREES)
def test_constructions(find, tree, annotation):
    assert ", ".join(find(ParseFinder(), build(tree, annotation))) == TREES[tree]


@pytest.mark.parametrize("annotation", [("tags",), ("pos",)])
@pytest.mark.parametrize("tree", TAGGED_TREES)
def test_constructions_that_need_word_classes(find, tree, annotation):
    assert ", ".join(find(ParseFinder(), build(tree, annotation))) == TAGGED_TREES[tree]


def test_another_language_is_read_from_its_parse(find):
    doc = build("vino/NN/0/root rosso/JJ/0/amod", vocab=spacy.blank("it").vocab)
    assert find(ParseFinder(), doc) == ["rosso/vino"]


def test_a_missing_parse_is_an_error():
    with pytest.raises(ValueError, match="needs a parser"):
        ParseFinder()([Doc(Vocab(), ["warm", "tea"])])


WORDS = "not or but it that far from - , one none of silk dark blue well broken tea warm : the"
RELATIONS = "amod acomp conj compound nsubj cop neg relcl xcomp dobj pobj advcl advmod attr flat"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.data(), st.integers(1, 9))
def test_any_tree_gives_separate_spans_within_the_doc(data, length):
    def draw(options):
        return data.draw(st.lists(st.sampled_from(options), min_size=length, max_size=length))

    order = data.draw(st.permutations(range(length)))
    heads = {
        token: order[data.draw(st.integers(0, max(place - 1, 0)))]
        for place, token in enumerate(order)
    }
    doc = Doc(
        Vocab(),
        draw(WORDS.split()),
        draw([True, False]),
        tags=draw(["JJ", "NN", "VBN", "IN", ""]),
        heads=[heads[token] for token in range(length)],
        deps=draw(RELATIONS.split()),
    )
    for a, b, c, d, _, _ in ParseFinder()([doc])[0]:
        assert 0 <= a < b <= c < d <= length or 0 <= c < d <= a < b <= length
