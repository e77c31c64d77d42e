import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from scripts.data.names import LANGUAGES, read_bracket_file
from scripts.paths import ASSETS
from spacy_attr.formats.brackets import parse_brackets
from spacy_attr.formats.heads import make_gold_doc, read_heads, to_brackets
from spacy_attr.gold import get_gold_heads

NLP = spacy.blank("en")
LINES = ["oak [bar stool]", "acme", "[café] or [tea]"]
FILES = {
    "a.txt": "oak [bar stool]\n\nacme\n[café] or [tea] \n",
    "a.conll": "-DOCSTART- O\n\noak O\nbar B-HEAD\nstool I-HEAD\n\nacme\tO\n\ncafé B\nor O\ntea B",
    "a.jsonl": '{"text": "oak bar stool", "heads": [[4, 13]]}\n{"text": "acme", "heads": []}\n'
    '{"text": "café or tea", "heads": [[8, 11], [0, 4]]}\n',
}


def read(path):
    return [to_brackets(doc, get_gold_heads(doc)) for doc in read_heads(path, NLP)]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_formats_as_people_save_them(tmp_path, name, encoding):
    (tmp_path / name).write_text(FILES[name], encoding=encoding, newline="\r\n")
    assert read(tmp_path / name) == LINES


def test_a_folder_with_a_docbin(tmp_path):
    docs = [make_gold_doc(NLP, parse_brackets(line)) for line in LINES]
    DocBin(docs=docs).to_disk(tmp_path / "a.spacy")
    (tmp_path / "b.txt").write_text("[rug]")
    (tmp_path / "notes.md").write_text("[")
    assert read(tmp_path) == [*LINES, "[rug]"]


def test_jsonl_without_heads_is_not_annotated(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "acme"}')
    assert list(map(get_gold_heads, read_heads(tmp_path / "a.jsonl", NLP))) == [None]


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("a.txt", "red [lamp", "never closed"),
        ("a.txt", "red lamp]", "unexpected ]"),
        ("a.txt", "[red [lamp]]", r"unexpected \["),
        ("a.txt", "red [ ] lamp", "empty"),
        ("a.conll", "lamp", "expected a token"),
        ("a.conll", "lamp X", "expected a token"),
        ("a.conll", "lamp I", "must follow"),
        ("a.jsonl", "{", "Expecting"),
        ("a.jsonl", '["lamp"]', "text"),
        ("a.jsonl", '{"text": "lamp", "heads": ["lamp"]}', "offsets"),
        ("a.jsonl", '{"text": "lamp", "heads": [[0, 9]]}', "outside"),
        ("a.jsonl", '{"text": "lamp", "heads": [[0, 3], [2, 4]]}', "overlap"),
        ("a.jsonl", '{"text": " red lamp", "heads": [[4, 8]]}', "inside a word"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, name, line, message):
    (tmp_path / name).write_text(f"\n{line}\n")
    with pytest.raises(ValueError, match=f"{name}, line 2: .*{message}"):
        read(tmp_path / name)


def test_conll_with_other_entities_is_refused(tmp_path):
    (tmp_path / "a.conll").write_text("acme B-BRAND\nlamp B-TYPE\n")
    with pytest.raises(ValueError, match="line 2: only heads"):
        read(tmp_path / "a.conll")


@pytest.mark.parametrize(
    ("name", "message"), [("a.csv", "are read from"), ("a.spacy", "damaged"), ("b", "no file")]
)
def test_an_unreadable_file_is_named(tmp_path, name, message):
    for existing in ("a.csv", "a.spacy"):
        (tmp_path / existing).write_text("lamp")
    with pytest.raises(ValueError, match=message):
        read(tmp_path / name)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(parts=st.lists(st.text("ab []\\é", max_size=4), min_size=3, max_size=3))
def test_brackets_round_trip(parts):
    before, head, after = parts[0], parts[1].strip() or "x", parts[2]
    name = (before + head + after, ((len(before), len(before + head)),))
    assert parse_brackets(to_brackets(*name)) == name
    doc = make_gold_doc(NLP, parse_brackets(to_brackets(*name)))
    assert (doc.text, [span.text for span in get_gold_heads(doc)]) == (name[0], [head])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_assets_are_well_formed(lang):
    counts = {len(name.heads) for name in read_bracket_file(ASSETS / "heads" / lang)}
    assert counts == {1} if lang == "it" else {0, 1} <= counts
