import csv
import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_attr.cli import messages, terminal
from spacy_attr.tables import table
from spacy_attr.tables.files.reading import read_table

TITLES = ["round table with a white top", "", "=1+1", "<b>", "café mug,\n red"]
ITALIAN = [
    "tavolo rotondo in rovere",
    "sedia con braccioli imbottiti",
    "lampada bianca da terra, vetro soffiato",
]
BRANDED = [
    "Zyxqo Vrellix XK-4410B wireless router",
    "KVISTBRO Qwindle storage table, white",
    "Oxxlade Brumvik TZR900 mens trail shoes",
    "Nuvvola Drezzo espresso cups 4pk",
]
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
    run("annotate", catalogue, "-o", f"out.{extension}", "--no-escape-formulas")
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
    assert [doc.text for doc in docs] == [title.replace("<b>", "") for title in TITLES]
    assert docs[0].user_data["row"] == {"sku": "000", "title": TITLES[0]}
    assert [pair.label for pair in docs[0]._.attributes] == ["SHAPE", "COLOR"]


def test_wide_holds_only_the_products_own_values(annotate):
    lines = f"{TITLES[0]}\nRed and Blue Shirt\na shirt that is not red"
    rows = annotate("--wide", stdin=lines)
    assert [(row["SHAPE"], row["COLOR"]) for row in rows] == [
        ("round", None),
        (None, "red, blue"),
        (None, None),
    ]


def test_wide_keeps_the_values_without_a_head(annotate):
    (row,) = annotate("--wide", "--no-heads", stdin="red cotton shirt")
    assert (row["COLOR"], row["MATERIAL"], "head" in row) == ("red", "cotton", False)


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
    assert [tuple(row.values())[:6] for row in counts] == [
        ("SIZE", "room", "small", "too", False, 2),
        ("TEMPERATURE", "soup", "hot", None, True, 1),
    ]


def test_ready_made_pairs(annotate):
    options = ("--adjective-column", "a", "--noun-column", "n")
    pairs = "a,n\nhot,summer\n,debate\nHot,summer\n"
    labels = [row["label"] for row in annotate(*options, stdin=pairs)]
    assert labels == ["TEMPERATURE", None, "TEMPERATURE"]
    assert [row["count"] for row in annotate(*options, "--summary", stdin=pairs)] == [2]


def test_italian_gives_heads_and_facets(run):
    result = run("annotate", "--lang", "it", "--facets", stdin="Fagioli neri secchi 500 g\n")
    row = json.loads(result.stdout)
    assert (row["facet_color"], row["facet_weight_g"]) == ("black", 500)


def test_a_pipeline_with_no_selector_gives_heads_and_says_so_once(run, monkeypatch):
    monkeypatch.setattr(table, "BATCH_ROWS", 1)
    nlp = spacy.blank("xx")
    nlp.add_pipe("head_noun_tagger", config={"weights": "it"})
    nlp.to_disk("heads")
    result = run("annotate", "--model", "heads", stdin="torta di mele\nzuppa di cozze\n")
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


@pytest.mark.parametrize("layout", [[], ["--long"], ["--wide"]])
def test_a_narrow_terminal_shows_the_text_and_the_results(run, monkeypatch, layout):
    monkeypatch.setattr(messages, "output_width", lambda: 80)
    monkeypatch.setattr(terminal, "output_width", lambda: 80)
    header = ",".join(f"Field {n}" for n in range(30))
    Path("in.csv").write_text(f"{header},title\n{'something,' * 30}Yellow Umbrella\n")
    result = run("annotate", "in.csv", "--to", "table", *layout)
    assert all(text in result.stdout for text in ("Yellow Umbrella", "head_score", "COLOR"))
    assert max(map(len, result.stdout.splitlines())) <= 80 and "do not fit" in result.stderr


def test_html_is_read_as_a_browser_shows_it(annotate):
    cell = (
        "<style>p{color: dark red}</style><img alt='tiny green logo'><ul><li>Salt &amp; pepper</li>"
        "</ul><p>The lid isn&#39;t <b>heavy</b>.\nThe box isn&rsquo;t lar&#103;e.</p>"
    )
    rows = annotate("--from", "jsonl", "--long", "--no-heads", stdin=json.dumps({"text": cell}))
    assert not any(word in row["sentence"] for row in rows for word in ("red", "green", "&amp"))
    rows = [row for row in rows if row["noun"] in ("lid", "box")]
    assert [(r["value"], r["negated"], cell[r["start"] : r["end"]]) for r in rows] == [
        ("heavy", True, "heavy"),
        ("large", True, "lar&#103;e"),
    ]
    assert cell[rows[1]["noun_start"] : rows[1]["noun_end"]] == "box"


@pytest.mark.parametrize(
    ("lines", "lang", "n_notes"),
    [
        (ITALIAN, "en", 1),
        (ITALIAN, "it", 0),
        (["runder Tisch aus Eiche", "weiße Lampe aus Glas", "Regal mit drei Böden"], "en", 1),
        (
            ["круглый стол из дуба", "белая лампа для спальни", "мягкий ковер ручной работы"],
            "en",
            1,
        ),
        (BRANDED, "en", 0),
    ],
)
def test_text_in_another_language_gets_one_note(run, monkeypatch, lines, lang, n_notes):
    monkeypatch.setattr(table, "BATCH_ROWS", 1)
    assert run("annotate", "-l", lang, stdin="\n".join(lines)).stderr.count("--lang") == n_notes


def test_a_flood_of_punctuation_is_refused_before_it_is_tokenized(annotate):
    flood, ruled = annotate(stdin=("!" * 1_999 + " ") * 50 + "\nred mug " + "-" * 200)
    assert "punctuation marks" in flood["annotation_error"]
    assert ruled["annotation_error"] is None


@pytest.fixture(scope="module")
def saved_pipeline(tmp_path_factory):
    nlp, folder = spacy.blank("en"), tmp_path_factory.mktemp("pipeline")
    nlp.add_pipe("sentencizer")
    nlp.to_disk(folder)
    return folder


@pytest.mark.parametrize("content", [b"", b"\x93{"])
@pytest.mark.parametrize(
    "name", ["config.cfg", "meta.json", "tokenizer", "vocab/vectors", "vocab/strings.json"]
)
def test_a_damaged_pipeline_names_its_file(run, saved_pipeline, name, content):
    shutil.copytree(saved_pipeline, "model")
    Path("model", name).write_bytes(content)
    message = run("annotate", "-m", "model", stdin="mug", status=1).stderr
    assert "Cannot load the pipeline model" in message and Path(name).name in message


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
        ("in.csv --model absent", "Cannot load"),
        ("in.csv --wide --long", "Choose one"),
        ("in.csv --wide --facets", "Choose one"),
        ("in.csv --category-column sku", "needs attributes for each category"),
        ("in.csv --group-column handle", "has no column 'handle'"),
        ("in.csv -c title -c sku -o out.spacy", "give one column"),
        ("in.csv --noun-column title", "go together"),
    ],
)
def test_a_mistake_is_explained(run, catalogue, arguments, message):
    assert message in run("annotate", *arguments.split(), status=1).stderr
    assert [path.name for path in Path().iterdir()] == ["in.csv"]
