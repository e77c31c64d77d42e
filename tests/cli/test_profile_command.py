import csv
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import spacy

from spacy_attr.profile import profile_docs, profile_table
from spacy_attr.tables import table
from spacy_attr.tables.files.reading import read_table

REVIEWS = {
    "id": ["1", "2", "3", "4", "5"],
    "hotel": ["Astra", "Astra", "Bellevue", "Bellevue", "Bellevue"],
    "text": [
        "The room was dirty. The staff were friendly.",
        "The rooms were dirty.",
        "The room was clean. She had blue eyes.",
        "",
        "x" * 3_000,
    ],
}


@pytest.fixture(autouse=True)
def reviews(in_temporary_folder):
    with open("in.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([REVIEWS, *zip(*REVIEWS.values())])


def test_groups_count_only_the_rows_that_were_read(annotate):
    rows = annotate("in.csv", "--summary", "--per", "noun", "--by", "Hotel")
    rooms = [(r["group"], r["values"], r["all_documents"]) for r in rows if r["noun"] == "room"]
    assert rooms == [("Astra", "dirty (2)", 2), ("Bellevue", "clean (1)", 1)]


def test_workers_give_the_same_profile(annotate, monkeypatch):
    monkeypatch.setattr(table, "BATCH_ROWS", 1)
    options = ("in.csv", "--summary", "--by", "hotel")
    assert annotate(*options, "--workers", 2) == annotate(*options) != []


def test_python_gives_the_commands_profile(annotate):
    pd = pytest.importorskip("pandas")
    rows = annotate("in.csv", "--summary", "--by", "hotel")
    for frame in (pa.table(REVIEWS), pd.DataFrame(REVIEWS)):
        assert list(profile_table(frame, by="hotel").rows()) == rows
    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_selector")
    docs = list(nlp.pipe(zip(REVIEWS["text"][:4], REVIEWS["hotel"]), as_tuples=True))
    assert list(profile_docs(docs, by="hotel").rows()) == rows
    assert not docs[0][0].has_annotation("SENT_START")


def test_texts_are_not_docs():
    with pytest.raises(TypeError, match="nlp.pipe"):
        profile_docs(["The room was dirty."])


def test_a_folder_is_grouped_by_file(annotate):
    Path("books").mkdir()
    for name in "ab":
        Path(f"books/{name}.txt").write_text("The room was dirty.")
    assert [row["group"] for row in annotate("books", "--summary", "--by", "file")] == [
        "a.txt",
        "b.txt",
    ]


def test_an_empty_profile_keeps_its_column_types(run):
    run("annotate", "-c", "text", "--summary", "-o", "out.parquet", stdin="id,text\n")
    assert pq.read_schema("out.parquet").field("documents").type == pa.int64()


def test_the_terminal_shows_totals_and_nouns(run):
    lines = run("annotate", "in.csv", "--summary", "--to", "table").stdout.splitlines()
    assert any("of 3 documents" in line for line in lines)
    assert any("room" in line and "dirty (2), clean (1)" in line for line in lines)


def test_the_report_is_a_file_or_goes_down_a_pipe(run):
    options = ("annotate", "in.csv", "--summary", "--by", "hotel")
    run(*options, "-o", "out.html")
    page = Path("out.html").read_text()
    assert "Profile of in.csv" in page and "Bellevue" in page
    assert run(*options, "--to", "html").stdout == page


def test_the_ontology_loads_and_answers(run):
    rdflib = pytest.importorskip("rdflib")
    run("annotate", "in.csv", "--summary", "-o", "out.ttl")
    query = "SELECT ?name { noun:eye attribute:COLOR/rdfs:label ?name }"
    assert [str(name) for (name,) in rdflib.Graph().parse("out.ttl").query(query)] == ["blue"]


def test_the_ontologys_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "rdflib", None)
    result = run("annotate", "absent.csv", "--summary", "-o", "out.ttl", status=1)
    assert "`ontology` extra" in result.stderr


@pytest.mark.parametrize("extension", ["csv", "jsonl", "parquet", "xlsx"])
@pytest.mark.parametrize("layout", [["--long"], []])
def test_only_the_kept_columns_are_written(run, extension, layout):
    if extension == "xlsx":
        pytest.importorskip("openpyxl")
    source, output = f"whole.{extension}", Path(f"out.{extension}")
    run("annotate", "in.csv", "--no-heads", "--prefix", "old_", "-o", source)
    run("annotate", source, *layout, "--keep", "Hotel", "--keep", "id", "-o", output)
    written = read_table(output, [["hotel"], ["id"]])
    assert written.names[:3] == ["hotel", "id", "head"]
    assert next(written.cells()) == ("Astra", "1")


def test_no_column_need_be_kept(annotate):
    (row,) = annotate("--long", "--no-heads", "--keep", "", stdin="The room was dirty.")
    assert next(iter(row)) == "label"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--by hotel", "go with --summary"),
        ("--summary --by city", "has no column 'city'"),
        ("--long --keep city", "has no column 'city'"),
        ("--summary --keep id", "Group it with --by"),
        ("-o out.html", "add --summary"),
        ("--summary -o out.html.gz", "Leave out .gz"),
        ("--summary --per noun -o out.html", "is no table"),
        ("--summary --by hotel -o out.ttl", "has no groups"),
        ("--summary --to html -o in.csv", "would replace the input"),
    ],
)
def test_a_mistake_is_explained(run, arguments, message):
    assert message in run("annotate", "in.csv", *arguments.split(), status=1).stderr
    assert [path.name for path in Path().iterdir()] == ["in.csv"]
