import csv
import datetime
import io
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_attr.formats.inventories import read_inventory
from spacy_attr.formats.pairs import LabelledPair, read_pair_rows
from spacy_attr.tables.files.reading import read_table
from spacy_attr.tables.table import column_values

CLEAN = 'sku,title\n007,"café mug, 4"" – blue"\n008,oak shelf\n'
ROWS = [["007", 'café mug, 4" – blue'], ["008", "oak shelf"]]


def save(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name)


def read(path, column="title", **options):
    table = read_table(Path(path), [[column]], **options)
    rows = [list(row) for b in table.batches() for row in zip(*map(column_values, b.columns))]
    assert len(rows) == table.n_rows
    return rows


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        'sku;title\n007;"café mug, 4"" – blue"\n008;oak shelf\n',
        'sku\ttitle\n007\tcafé mug, 4" – blue\n008\toak shelf\n',
        'sku, title\n007, "café mug, 4"" – blue"\n008, oak shelf\n',
        "Spring export\n\n" + CLEAN,
        "Title,\n,\n" + CLEAN,
        "sep=,\n" + CLEAN,
        CLEAN.replace("title", " TITLE "),
        CLEAN.replace("\n008", "\n\n  \n,\n008") + ",\n\n",
        CLEAN.replace("\n", ",\n"),
    ],
)
def test_a_csv_file_as_people_save_it_gives_the_clean_rows(content):
    assert read(save("in.CSV", content)) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_only_accent_may_come_late(encoding):
    content = "title\n" + "oak shelf\n" * 30_000 + "ragù"
    assert read(save("in.csv", content.encode(encoding)))[-1] == ["ragù"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_may_straddle_the_sampled_block(encoding, shift):
    text = "a" * shift + "🙂" * 20_000
    assert read(save("in.txt", text.encode(encoding))) == [[text]]


def test_another_code_page_is_noted_and_can_be_named():
    path = save("in.csv", "title\nстол\n".encode("cp1251"))
    assert "windows-1252" in read_table(path, [["title"]]).notes[0]
    assert read(path, encoding="cp1251") == [["стол"]]


def test_one_column_keeps_its_commas_and_its_empty_cells():
    rows = read(save("in.csv", 'title\nmug, blue\n\nshelf; oak\n""\n\n'))
    assert rows == [["mug, blue"], [""], ["shelf; oak"], [""]]


def test_unquoted_tsv_keeps_its_quotes():
    assert read(save("in.tsv", 'n\ttitle\n1\t"Oslo" chair\n')) == [["1", '"Oslo" chair']]


def test_an_unnamed_column_with_values_is_kept():
    assert read(save("in.csv", ",title\n0,title\n1,mug\n")) == [["0", "title"], ["1", "mug"]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.csv", "Export\nsku;name\n1;a\n", "no column 'title'. Its columns are 'sku', 'name'"),
        ("in.csv", "", "It is empty"),
        ("in.csv", "Title,TITLE\na,b\n", "several columns"),
        ("in.csv", "sku,title\n1,mug\n2,mug, blue\n", "line 3: 3 cells"),
        ("in.csv", 'sku,title\n1,"mug\n2,shelf\n', "line 2: a quote"),
        ("in.csv", "title\né\n".encode() + b"a\n" * 50_000 + b"\xe9\n", "not utf-8 text"),
        ("in.txt", "red mug".encode("utf-16-le"), "not plain text"),
        ("in.jsonl", '{"title": "a"}\n{"title": \n', "line 2"),
        ("in.jsonl", '[{"title": "a"}]', "array"),
        ("in.jsonl", '{"title": ' + "[" * 5000, "line 1"),
        ("in.jsonl", '{"title": "\\ud83d"}', "line 1"),
        ("in.parquet", "title\n", "not a Parquet file"),
        ("in.xls", "", "Cannot read"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_input_names_its_cause(name, content, message):
    with pytest.raises(ValueError, match=message):
        read(save(name, content))


@settings(derandomize=True, max_examples=60, suppress_health_check=list(HealthCheck), deadline=None)
@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_cells_survive(titles, separator, encoding):
    rows = [[f"00{number}", title] for number, title in enumerate(titles)]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([["sku", "title"], *rows])
    assert read(save("in.csv", file.getvalue().encode(encoding))) == rows


def test_jsonl_has_the_keys_of_every_line():
    path = save("in.jsonl", '{"title": "a"}\n\n{"n": 123456789012345678901, "title": null}\n')
    assert read(path) == [["a", None], [None, 123456789012345678901]]


def test_parquet_times_finer_than_pythons_are_read():
    pq.write_table(pa.table({"title": ["a"], "at": pa.array([1], pa.time64("ns"))}), "in.parquet")
    assert str(read("in.parquet")[0][1]).startswith("00:00:00")


def test_a_workbook_as_people_keep_it():
    openpyxl = pytest.importorskip("openpyxl")
    book = openpyxl.Workbook()
    book.active.append(["Notes on this export"])
    sheet = book.create_sheet("Products")
    day = datetime.date(2024, 3, 1)
    for row in (
        ["Spring"],
        [],
        [None, "sku", "Title "],
        [None, 7, "=1+1", day],
        [],
        [None, 8, "a"],
    ):
        sheet.append(row)
    sheet["B4"].number_format = "000"
    book.save("in.xlsx")
    assert read("in.xlsx") == [["007", "=1+1", day], [8, "a", None]]

    book.copy_worksheet(sheet)
    book.save("in.xlsx")
    with pytest.raises(ValueError, match="--sheet"):
        read("in.xlsx")
    assert len(read("in.xlsx", sheet="Products")) == 2
    with pytest.raises(ValueError, match="damaged"):
        read(save("in.xlsx", Path("in.xlsx").read_bytes()[:500]))


@pytest.mark.parametrize("name", ["pairs.csv", "pairs.txt"])
@pytest.mark.parametrize("column", ["attributes", "Attribute", "label "])
def test_labelled_pairs(name, column):
    content = f"Noun;Adjective;{column}\ntea cup;hot ;A | B\nbike;own;NONE\nmug;red;\n"
    assert list(read_pair_rows(save(name, content.encode("utf-16")))) == [
        LabelledPair("hot", "tea cup", ("A", "B")),
        LabelledPair("own", "bike", ("NONE",)),
        LabelledPair("red", "mug", ()),
    ]


def test_a_bad_pair_names_its_line():
    with pytest.raises(ValueError, match="p.csv, line 3: the noun"):
        list(read_pair_rows(save("p.csv", "adjective,noun,label\na,b,C\nd,,E\n")))
    with pytest.raises(ValueError, match="p.txt, line 3: expected"):
        list(read_pair_rows(save("p.txt", "COLOR red mug\n\nSIZE big\n")))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\ufeffFIT: slim, baggy\r\n\r\nBATTERY LIFE\r\n"),
        ("a.json", '{"FIT": ["slim", "baggy"], "BATTERY LIFE": []}'),
        ("a.yaml", "FIT: [slim, baggy]\nBATTERY LIFE:\n"),
        ("a.csv", "Aspect,Examples\nFIT,slim\nFIT,baggy\nBATTERY LIFE,\n"),
    ],
)
def test_inventory_files(name, content):
    assert read_inventory(save(name, content)) == {"FIT": ["slim", "baggy"], "BATTERY LIFE": []}
