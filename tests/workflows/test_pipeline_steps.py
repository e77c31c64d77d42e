import pytest
import spacy

from scripts.data.heldout import USER_CASES
from scripts.data.labels import Labelled, write_labels
from scripts.pipeline import convert, evaluate
from spacy_attr.formats.heads import read_heads
from spacy_attr.formats.marks import parse_marks
from spacy_attr.formats.pairs import read_pairs
from spacy_attr.gold import get_gold_heads, get_gold_pairs


@pytest.fixture
def corpus(tmp_path):
    case = USER_CASES.read_text(encoding="utf8").splitlines()[1]
    rows = [f"red\tthing{i}\tCOLOR" for i in range(40)] * 2 + ["\t".join([*case.split(), "SIZE"])]
    names = [f"[lamp] model{i}" for i in range(40)] + [f"[{case.upper()}]!"]
    for folder in ("pairs", "names"):
        (tmp_path / folder).mkdir()
    texts = [parse_marks(f"{{red|COLOR}} thing{i}") for i in range(40)] + [parse_marks(case)]
    for name, part in (("en-titles", texts[:20]), ("en-reviews", texts[20:])):
        items = [Labelled(marked, "things") for marked in part]
        write_labels(tmp_path / "texts" / f"{name}.jsonl", items, with_text=True)
    (tmp_path / "pairs" / "a.tsv").write_text("\n".join(["adjective\tnoun\tattributes", *rows]))
    (tmp_path / "names" / "a.txt").write_text("\n".join(names))
    convert.main(tmp_path / "pairs", tmp_path / "texts", tmp_path / "names", tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "path, read, gold",
    [
        ("attributes/{}/pairs.tsv", read_pairs, get_gold_pairs),
        ("attributes/{}/texts.spacy", read_pairs, get_gold_pairs),
        ("heads/{}.spacy", read_heads, get_gold_heads),
    ],
)
def test_the_splits_are_disjoint_annotated_and_free_of_user_cases(corpus, path, read, gold):
    nlp = spacy.blank("en")
    train, dev = (
        {doc.text: len(gold(doc)) for doc in read(corpus / path.format(split), nlp)}
        for split in ("train", "dev")
    )
    assert len(train) + len(dev) == len(train | dev) == 40
    assert set((train | dev).values()) == {1}


def test_without_a_parser_the_root_baseline_is_null(corpus, capsys):
    nlp = spacy.blank("en")
    nlp.add_pipe("head_noun_tagger")
    scores = evaluate.score_heads(nlp, corpus / "heads" / "dev.spacy", "en_absent_sm")
    assert scores["root"] is None and scores["first_token"]["heads_f"] == 1
    assert "en_absent_sm" in capsys.readouterr().out
