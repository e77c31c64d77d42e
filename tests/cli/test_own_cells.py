"""The user's columns, types and formats come out of `annotate` as they went in."""

import codecs
import csv
import datetime
import gzip
import json
import zipfile
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from spacy_attr.tables.files.reading import read_table

RUN = ["=1+1", " =A1", "+SUM(1,2)", "-A1", "@SUM(A1:A9)", "-2+3+cmd|' /C calc'!A0", "-1*$B$2"]
RUN += ['+1+HYPERLINK("x")', "-Sheet1!A1", "\t=1", "+SUM (1)", "-'My sheet'!A1"]
SAFE = ["-5", "+3.5e10", "-1,5", "+1 (555) 010-0199", "+44 20 7946 0958", "-", "--", "=", "@velox"]
SAFE += ["- soft cotton (organic)", "-20% off", "- fits A4 paper", "a=b"]


def column(name, key):
    return [cell for _, (cell,) in read_table(Path(name), [[key]]).texts()]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv"])
def test_only_cells_that_would_run_are_escaped(run, name):
    with open("in.csv", "w", newline="") as file:
        csv.writer(file).writerows([("title", "=note"), *(("cup", cell) for cell in RUN + SAFE)])
    assert "--no-escape-formulas" in run("annotate", "in.csv", "-o", name).stderr
    assert column(name, "'=note") == [f"'{cell}" for cell in RUN] + SAFE
    run("annotate", "in.csv", "-o", name, "--no-escape-formulas")
    assert column(name, "=note") == RUN + SAFE


def test_new_cells_are_escaped_too(run):
    run("annotate", "--no-heads", "--long", "-o", "out.csv", stdin="=1+1 is a red shirt")
    assert column("out.csv", "sentence")[0].startswith("'=")


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("utf-8", b""), *((name, codecs.BOM_UTF8) for name in ("utf-8-sig", "cp1252", "utf-16"))],
)
def test_csv_opens_in_the_program_that_saved_the_input(run, encoding, mark):
    Path("in.csv").write_text("title;price\ncafé table;4,50\n", encoding=encoding)
    run("annotate", "in.csv", "-o", "out.csv")
    header, row = Path("out.csv").read_bytes().splitlines()
    assert header.startswith(mark + b"title;price;head;")
    assert row.decode().startswith("café table;4,50;")


def test_tsv_to_gzipped_csv_has_commas(run):
    Path("in.tsv").write_text("sku\ttitle\n1\tcup\n")
    run("annotate", "in.tsv", "-o", "out.csv.gz")
    assert gzip.decompress(Path("out.csv.gz").read_bytes()).startswith(b"sku,title,head,")


@pytest.mark.parametrize("layout", [[], ["--long"]])
def test_parquet_keeps_types_and_metadata(run, layout):
    columns = {
        "title": pa.array([b"red mug", b"blue cup"]),
        "shop": pa.array(["a", "b"], pa.string_view()),
        "kind": pa.array(["a", None]).dictionary_encode(),
        "at": pa.array([1, 2], pa.timestamp("ns")),
        "n": pa.array([None, 3], pa.int8()),
    }
    fields = [
        pa.field(name, c.type, bool(c.null_count), {"of": name}) for name, c in columns.items()
    ]
    spark = {"org.apache.spark.sql.parquet.row.metadata": "the input's columns"}
    own = pa.table(columns, pa.schema(fields, {"shop": "Velox", **spark}))
    pq.write_table(own, "in.parquet")
    run("annotate", "in.parquet", "-o", "out.parquet", *layout)
    written = pq.read_table("out.parquet")
    assert written["head"].to_pylist() == ["mug", "cup"]
    expected = own.replace_schema_metadata({"shop": "Velox"})
    assert written.select(own.column_names).equals(expected)
    assert written.schema.metadata == expected.schema.metadata
    assert written.field("n").metadata == {b"of": b"n"}


def test_pandas_gets_its_index_and_types_back(run):
    pd = pytest.importorskip("pandas")
    ids = pd.array([2**53 + 1, None], "Int64")
    frame = pd.DataFrame({"title": ["cup", "rug"], "id": ids}, pd.Index(["a", "b"], name="sku"))
    frame.to_parquet("in.parquet")
    run("annotate", "in.parquet", "-o", "out.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet")[["title", "id"]], frame)


def test_a_folder_of_parts_keeps_its_text_and_none_is_overwritten(run, annotate):
    Path("in.parquet").mkdir()
    pq.write_table(pa.table({"name": ["red mug"]}), "in.parquet/0.parquet")
    assert annotate("in.parquet", "-c", "name", "--long")[0]["name"] == "red mug"
    result = run("annotate", "in.parquet", "-c", "name", "-o", "in.parquet/0.parquet", status=1)
    assert "would replace" in result.stderr


@pytest.fixture
def typed():
    columns = {
        "title": pa.array(["café cup".encode()]),
        "photo": pa.array([b"\xff\xd8"]),
        "price": pa.array([19.99], pa.float32()),
        "sizes": pa.array([[0.1]], pa.list_(pa.float32())),
        "cost": [Decimal("4.50")],
        "exact": [Decimal("1234567890.1234567891")],
        "at": pa.array([1], pa.timestamp("ns")),
        "note": ["a_x000D_b"],
    }
    pq.write_table(pa.table(columns), "in.parquet")
    return list(columns)


def test_typed_values_as_text(run, annotate, typed):
    run("annotate", "in.parquet", "-o", "out.csv")
    assert [column("out.csv", name)[0] for name in typed] == [
        *("café cup", "_9g=", "19.99", "[0.1]", "4.50", "1234567890.1234567891"),
        *("1970-01-01 00:00:00.000000001", "a_x000D_b"),
    ]
    assert annotate("in.parquet")[0]["price"] == 19.99


def test_typed_values_in_a_workbook(run, typed):
    openpyxl = pytest.importorskip("openpyxl")
    run("annotate", "in.parquet", "-o", "out.xlsx")
    row = dict(zip(*openpyxl.load_workbook("out.xlsx").active.values))
    assert (row["price"], row["cost"], row["exact"]) == (19.99, 4.5, "1234567890.1234567891")
    assert column("out.xlsx", "note") == ["a_x000D_b"]


@pytest.fixture
def workbook():
    openpyxl = pytest.importorskip("openpyxl")
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Spring range"])
    sheet.append(["title", "discount", "photo", "zip", "since", "double"])
    sheet.append(["red mug", 0.15, "photo", 501, datetime.date(2024, 3, 1), "=B3*2"])
    sheet.append([None, 0.2])
    sheet["B3"].number_format, sheet["D3"].number_format = "0%", "00000"
    sheet["C3"].hyperlink = "https://example.com/mug.jpg"
    sheet["H3"].number_format = "0%"
    sheet.merge_cells("A3:A4")
    book.create_sheet("Notes").append(["keep"])
    book.save("in.xlsx")
    return openpyxl.load_workbook


def described(cells):
    return [(c.value, c.number_format, c.hyperlink and c.hyperlink.target) for c in cells]


def test_a_workbook_only_gains_columns(run, workbook):
    run("annotate", "in.xlsx", "-o", "out.xlsx", "--prefix", "=")
    old, new = workbook("in.xlsx").active, workbook("out.xlsx").active
    assert list(map(described, new["A1:F4"])) == list(map(described, old["A1:F4"]))
    assert [cell.value for cell in new["G"]] == [None, "=head", "mug", "mug"]
    assert new["G2"].data_type == "s" and 0 < new["H3"].value <= 1
    assert json.loads(new["I4"].value)[0]["value"] == "red"
    assert str(new.merged_cells) == "A3:A4"
    with zipfile.ZipFile("in.xlsx") as before, zipfile.ZipFile("out.xlsx") as after:
        changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert changed == ["xl/worksheets/sheet1.xml"]


def test_repeated_rows_keep_their_formats_and_links(run, workbook):
    run("annotate", "in.xlsx", "-o", "out.xlsx", "--long")
    old, new = workbook("in.xlsx").active, workbook("out.xlsx").active
    assert described(new[2][:5]) == described(old[3][:5])
    assert described(new[3][:3]) == described([old["A3"], old["B4"], old["C4"]])
