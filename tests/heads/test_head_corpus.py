from collections import defaultdict
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.heads.grammar import generate, read_rules
from scripts.heads.noise import vary, with_typed_accents
from scripts.heads.sources import LANGUAGES, Segment, join_segments, trainable
from spacy_attr.formats.brackets import parse_brackets, to_brackets


def test_user_cases_and_near_copies_are_not_trainable():
    lines = ["[CASE] for iPhone!", "[cases] for iphone 12", "2 tsp [cloves]", "[case] for a violin"]
    assert [name.text for name in trainable(map(parse_brackets, lines))] == ["case for a violin"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_grammar_gives_names_with_at_most_one_head(lang):
    rules, random = defaultdict(lambda: ["data"], read_rules(lang)), Random(0)
    names = [parse_brackets(generate(rules, random)) for _ in range(1000)]
    assert {len(name.heads) for name in names} == ({1} if lang == "it" else {0, 1})
    assert not any(set(name.text) & set("{}|*") or "  " in name.text for name in names)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(seed=st.integers(0, 2**32))
def test_retyping_keeps_the_head_on_its_word(seed):
    text, ((start, end),) = parse_brackets(vary("il mio [tiramisù] alle fragole", Random(seed)))
    assert text[:start].lower() == "il mio " and len(text[start:end].split()) == 1
    assert text[end] == " "


def test_only_final_accents_are_typed_as_apostrophes():
    assert with_typed_accents("[CAFFÈ] e crème brulè") == "[CAFFE'] e crème brule'"


def test_a_query_has_its_product_types_as_heads():
    query = [Segment("red", "color"), Segment("desk lamp", "core_product_type"), Segment("x", "")]
    assert to_brackets(*join_segments(query)) == "red [desk lamp] x"
