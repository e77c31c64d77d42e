import csv
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from spacy.tokens import DocBin

from spacy_attr.tables import table
from spacy_attr.tables.files.reading import read_table

TITLES = ["round table with a white top", "", "=1+1", "<b>", "café mug,\n red"]
REVIEW = "The room was too small. The soup was not hot.\n\nWe saw a medical device"


@pytest.fixture
def catalogue():
    with open("in.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("sku", "title"), *((f"00{i}", t) for i, t in enumerate(TITLES))]
        )
    return "in.csv"


def read_csv(name):
    with open(name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_lines_from_standard_input(annotate, both_pipes):
    rows = annotate(stdin="hot summer\n\na long cable\n\n")
    assert [row["text"] for row in rows] == ["hot summer", "", "a long cable"]
    assert rows[0]["attributes"][0]["label"] == "TEMPERATURE"
    assert (rows[1]["head"], rows[1]["attributes"]) == (None, [])
    doc = both_pipes("a long cable")
    assert rows[2]["head"] == doc._.head_noun.text
    assert rows[2]["head_score"] == pytest.approx(doc._.head_noun._.head_score, abs=2e-4)


def test_attributes_say_what_they_describe(annotate, catalogue):
    row = annotate(catalogue, "--column", "Title")[0]
    assert list(row) == ["sku", "title", "head", "head_score", "attributes", "annotation_error"]
    found = [(a["label"], a["value"], a["noun"], a["describes"]) for a in row["attributes"]]
    assert found == [("SHAPE", "round", "table", "head"), ("COLOR", "white", "top", "part")]
    for a in row["attributes"]:
        assert row["title"][a["start"] : a["end"]] == a["value"]
        assert row["title"][a["noun_start"] : a["noun_end"]] == a["noun"]


def test_markup_is_blank_and_offsets_hold(annotate):
    text = "<b>red shirt</b>&nbsp;\0"
    (row,) = annotate(stdin=text)
    (attribute,) = row["attributes"]
    assert (row["text"], row["head"], attribute["start"], attribute["end"]) == (text, "shirt", 3, 6)


@pytest.mark.parametrize("extension", ["csv", "tsv", "jsonl", "xlsx", "parquet"])
def test_own_columns_come_out_unchanged(run, catalogue, extension):
    if extension == "xlsx":
        pytest.importorskip("openpyxl")
    run("annotate", catalogue, "-o", f"out.{extension}")
    written = read_table(Path(f"out.{extension}"), [["sku"], ["title"], ["head"], ["attributes"]])
    rows = [cells for _, cells in written.texts()]
    assert [row[:2] for row in rows] == [(f"00{i}", title) for i, title in enumerate(TITLES)]
    assert [rows[0][2], rows[1][2]] == ["table", ""]
    assert json.loads(rows[0][3])[0]["value"] == "round"


def test_a_workbook_holds_no_formula(run):
    openpyxl = pytest.importorskip("openpyxl")
    record = {"=A1": 10**18 + 1, "title": "=1+1", "note": "#N/A", "code": "a\x1b\r", "price": 2.5}
    Path("in.jsonl").write_text(json.dumps(record))
    run("annotate", "in.jsonl", "-o", "out.xlsx")
    header, row = openpyxl.load_workbook("out.xlsx").active.iter_rows(max_col=5)
    assert [cell.data_type for cell in (*header, *row)] == ["s"] * 9 + ["n"]
    written = read_table(Path("out.xlsx"), [[key] for key in record])
    assert [cells for _, cells in written.texts()] == [tuple(map(str, record.values()))]


def test_csv_formulas_are_noted_or_escaped_and_never_added(run):
    Path("in.csv").write_text("n,title\n-5,=1+1\n")
    assert "formula" in run("annotate", "in.csv", "-o", "out.csv").stderr
    run("annotate", "in.csv", "-o", "out.csv", "--escape-formulas")
    assert [(row["n"], row["title"]) for row in read_csv("out.csv")] == [("-5", "'=1+1")]
    run("annotate", "--no-heads", "--long", "-o", "out.csv", stdin="=1+1 is a red shirt")
    assert read_csv("out.csv")[0]["sentence"].startswith("'=")


def test_typed_columns_keep_their_types_in_parquet(run):
    own = pa.table(
        {
            "title": pa.array(["red mug", None]).dictionary_encode(),
            "at": pa.array([1, 2], pa.timestamp("ns")),
            "n": pa.array([None, 3], pa.int8()),
        }
    )
    pq.write_table(own, "in.parquet")
    run("annotate", "in.parquet", "-o", "out.parquet")
    assert pq.read_table("out.parquet", columns=own.column_names).equals(own)


def test_a_columns_type_fits_all_its_batches(run, monkeypatch):
    monkeypatch.setattr(table, "BATCH_ROWS", 1)
    first = {"title": "mug", "price": 1, "code": 5, "tags": []}
    second = {"title": "cup", "price": 2.5, "code": "007", "tags": ["a"]}
    Path("in.jsonl").write_text(f"{json.dumps(first)}\n{json.dumps(second)}")
    run("annotate", "in.jsonl", "-o", "out.parquet")
    rows = pq.read_table("out.parquet", columns=list(first)).to_pylist()
    assert rows == [{**first, "code": "5"}, second]


def test_docs_keep_their_results_and_rows(run, catalogue, both_pipes):
    run("annotate", catalogue, "-o", "out.spacy")
    docs = list(DocBin().from_disk("out.spacy").get_docs(both_pipes.vocab))
    assert [doc.text for doc in docs] == TITLES
    assert docs[0].user_data["row"] == {"sku": "000", "title": TITLES[0]}
    assert [pair.label for pair in docs[0]._.attributes] == ["SHAPE", "COLOR"]


def test_wide_holds_only_the_heads_own_values(annotate):
    lines = f"{TITLES[0]}\nRed and Blue Shirt\na shirt that is not red"
    rows = annotate("--wide", stdin=lines)
    assert [(row["SHAPE"], row["COLOR"]) for row in rows] == [
        ("round", None),
        (None, "red, blue"),
        (None, None),
    ]


def test_a_folder_of_reviews(annotate):
    Path("reviews/old").mkdir(parents=True)
    Path("reviews/a.txt").write_text(REVIEW, encoding="utf-16")
    Path("reviews/old/b.TXT").write_text("The Room was too small.")
    Path("aspects.txt").write_text("SIZE\nTEMPERATURE\n")
    rows = annotate("reviews", "--no-heads", "--long", "--inventory", "aspects.txt")
    keys = ("file", "label", "value", "negated", "degree", "sentence")
    assert [tuple(row[key] for key in keys) for row in rows] == [
        ("a.txt", "SIZE", "small", False, "too", "The room was too small."),
        ("a.txt", "TEMPERATURE", "hot", True, None, "The soup was not hot."),
        ("a.txt", None, "medical", False, None, "We saw a medical device"),
        ("old/b.TXT", "SIZE", "small", False, "too", "The Room was too small."),
    ]
    assert not {"head", "text"} & rows[0].keys()
    counts = annotate("reviews", "--summary", "--inventory", "aspects.txt")
    assert [tuple(row.values()) for row in counts] == [
        ("SIZE", "room", "small", "too", False, 2),
        ("TEMPERATURE", "soup", "hot", None, True, 1),
    ]


def test_ready_made_pairs(annotate):
    options = ("--adjective-column", "a", "--noun-column", "n")
    pairs = "a,n\nhot,summer\n,debate\nHot,summer\n"
    labels = [row["label"] for row in annotate(*options, stdin=pairs)]
    assert labels == ["TEMPERATURE", None, "TEMPERATURE"]
    assert [row["count"] for row in annotate(*options, "--summary", stdin=pairs)] == [2]


def test_italian_gives_heads_and_says_so_once(run, monkeypatch):
    monkeypatch.setattr(table, "BATCH_ROWS", 1)
    result = run("annotate", "--lang", "it", stdin="torta di mele\nzuppa di cozze\n")
    rows = list(map(json.loads, result.stdout.splitlines()))
    assert [row["head"] for row in rows] == ["torta", "zuppa"]
    assert "attributes" not in rows[0]
    assert result.stderr.count("no attribute model") == 1


def test_rows_past_a_limit_are_flagged_and_the_run_goes_on(run):
    texts = ["red mug", "a " * 50_001, "!" * 2_001, "ab " * 400_000, "oak shelf"]
    Path("in.csv").write_text("\n".join(["title", *texts]))
    result = run("annotate", "in.csv", "-o", "out.jsonl")
    rows = list(map(json.loads, Path("out.jsonl").read_text().splitlines()))
    assert [row["head"] for row in rows] == ["mug", None, None, None, "shelf"]
    assert [bool(row["annotation_error"]) for row in rows] == [False, True, True, True, False]
    assert "Row 3 was not annotated" in result.stderr


def test_a_header_alone_gives_a_header(run):
    run("annotate", "-c", "title", "-o", "out.parquet", stdin="sku,title\n")
    assert pq.read_table("out.parquet").shape == (0, 6)


def test_the_terminal_table_shows_text_as_text(run):
    shown = run("annotate", "--to", "table", stdin="[bold]x \x1b[2J\nhot summer").stdout
    assert "[bold]x" in shown and "\x1b" not in shown
    assert "TEMPERATURE: hot (summer" in shown


def test_a_clash_is_an_error_that_a_prefix_mends(run, annotate):
    Path("in.csv").write_text("title,head\nred mug,x\n")
    assert "columns named 'head'" in run("annotate", "in.csv", status=1).stderr
    row = annotate("in.csv", "--prefix", "new_")[0]
    assert (row["head"], row["new_head"]) == ("x", "mug")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("in.csv -c name", "Its columns are 'sku', 'title'"),
        ("absent.csv", "no file or folder"),
        ("in.csv -o out.pdf", "End its name with"),
        ("in.csv -o absent/out.csv", "no folder absent"),
        ("in.csv -o ./in.csv", "would replace the input"),
        ("in.csv --inventory genral", "neither a file nor one of general"),
        ("in.csv --lang de", "spacy-attr train"),
        ("in.csv --lang it --wide", "no model of attributes for 'it'"),
        ("in.csv --model absent", "Cannot load"),
        ("in.csv --wide --long", "Choose one"),
        ("in.csv --wide --no-heads", "needs heads"),
        ("in.csv --noun-column title", "go together"),
    ],
)
def test_a_mistake_is_explained(run, catalogue, arguments, message):
    assert message in run("annotate", *arguments.split(), status=1).stderr
    assert [path.name for path in Path().iterdir()] == ["in.csv"]
