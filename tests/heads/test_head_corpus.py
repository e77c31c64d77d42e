from collections import defaultdict
from random import Random

import pytest
import spacy

from scripts.data.names import LANGUAGES, from_brackets, write_bracket_file
from scripts.data.tasteset import ingredient_lines
from scripts.release.tagger.grammar import generate, read_rules
from scripts.release.tagger.italian import with_typed_accents
from spacy_attr.formats.brackets import to_brackets
from spacy_attr.formats.heads import read_heads
from spacy_attr.gold import get_gold_heads


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_grammar_gives_names_with_at_most_one_head(lang):
    rules, random = defaultdict(lambda: ["data"], read_rules(lang)), Random(0)
    names = [from_brackets(generate(rules, random)) for _ in range(1000)]
    assert {len(name.heads) for name in names} == {0, 1}
    assert not any(set(name.text) & set("{}|*") or "  " in name.text for name in names)


def test_only_final_accents_are_typed_as_apostrophes():
    name = with_typed_accents(from_brackets("[CAFFÈ] e crème brulè"))
    assert to_brackets(name.text, name.heads) == "[CAFFE'] e crème brule'"


def test_a_corpus_of_mostly_headless_names_is_read_back(tmp_path):
    lines = ["oak [bench]", r"size \[2\]", "Filling:", "98", "-"]
    write_bracket_file(tmp_path / "names.txt", map(from_brackets, lines))
    docs = read_heads(tmp_path / "names.txt", spacy.blank("en"))
    assert [to_brackets(doc, get_gold_heads(doc)) for doc in docs] == lines


def test_an_ingredient_line_has_heads_and_values_that_do_not_overlap(public_data):
    lines = [line.marked for line in ingredient_lines()]
    assert any(len(line.heads) > 1 for line in lines)
    for line in lines:
        ranges = sorted([*line.heads, *(mark[:2] for mark in line.marks)])
        edges = [edge for pair in ranges for edge in pair]
        assert line.heads and edges == sorted(edges) and edges[-1] <= len(line.text)
