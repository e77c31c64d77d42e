import csv
import datetime
import gzip
import io
import json
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import spacy
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from spacy_attr.formats.inventories import read_inventory
from spacy_attr.formats.pairs import LabelledPair, read_pair_rows, read_pairs
from spacy_attr.gold import get_gold_pairs
from spacy_attr.tables.cells import column_values
from spacy_attr.tables.files.reading import read_table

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


def test_rows_in_two_encodings_all_come_out_right():
    content = "title\ncrème café\n".encode() + "rosé\n".encode("cp1252") + "naïve 🙂\n".encode()
    rows = read(save("in.csv", content + "aquí".encode("cp1252")))
    assert rows == [["crème café"], ["rosé"], ["naïve 🙂"], ["aquí"]]


def test_another_code_page_is_noted_and_can_be_named():
    path = save("in.csv", "title\nстол\n".encode("cp1251"))
    assert "windows-1252" in read_table(path, [["title"]]).notes[0]
    assert read(path, encoding="cp1251") == [["стол"]]


def test_one_column_keeps_its_commas_and_its_empty_cells():
    rows = read(save("in.csv", 'title\nmug, blue\n\nshelf; oak\n""\n\n'))
    assert rows == [["mug, blue"], [""], ["shelf; oak"], [""]]


def test_unquoted_tsv_keeps_its_quotes():
    assert read(save("in.tsv", 'n\ttitle\n1\t"Oslo" chair\n')) == [["1", '"Oslo" chair']]


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize(
    "rows",
    [
        [["1", '"No 1 cup', "3"], ["2", "rug", "4"], ["3", 'pan 10"', "5"], ["4", "lamp", "6"]],
        [["1", "cup", "Velox"], ["2", "rug", '"'], ["3", "pan", '"'], ["4", "lamp", "Acme"]],
        [["1", '"cup', "3"], ["2", "rug", "4"]],
    ],
)
def test_stray_quotes_merge_no_rows(rows, separator):
    lines = [separator.join(row) + "\n" for row in [["sku", "title", "more"], *rows]]
    assert read(save("in.csv", "".join(lines))) == rows


def test_stray_quotes_merge_no_short_rows_or_cells_of_tsv():
    rows = read(save("in.tsv", 'n\ttitle\tsize\n1\t"cup\n2\tpan\t10"\n'))
    assert rows == [["1", '"cup', ""], ["2", "pan", '10"']]
    assert read(save("in.tsv", 'n\ttitle\tsize\n1\t"pan\t10"\n')) == [["1", '"pan', '10"']]


@pytest.mark.parametrize("separator", "\t,")
@pytest.mark.parametrize("cell", ["<ul>\n\t<li>a</li>\n</ul>", "Nice, warm\nsoft, blue", "a\nb"])
def test_a_quoted_cell_may_have_several_lines(cell, separator):
    content = separator.join(["n", "title", "price\n1", f'"{cell}"', "5\n"])
    assert read(save("in.csv", content)) == [["1", cell, "5"]]


def test_quotes_after_a_backslash_are_text_and_other_backslashes_stay():
    content = 'title,photo\n"TV 32\\", black",C:\\photos\\tv\n"pan 10\\"",x\n'
    assert read(save("in.csv", content)) == [['TV 32", black', "C:\\photos\\tv"], ['pan 10"', "x"]]
    assert read(save("in.csv", 'title,folder\n"a ""b""","C:\\"\n')) == [['a "b"', "C:\\"]]


@pytest.mark.parametrize(
    "lines",
    [
        ["cup", "Poster | Title | Frame", "rug"],
        ["Poster | Title | Frame", "Card | Name | Envelope"],
        ["cup", "", "It lists author, title, and year", "rug"],
        ["cup", "author;title;year"],
    ],
)
def test_no_row_displaces_a_header_of_one_column(lines):
    assert read(save("in.csv", "\n".join(["Title", *lines]))) == [[line] for line in lines]


def test_no_row_displaces_a_header_of_several_columns():
    rows = read(save("in.csv", "sku,title\n1,a|title|b|c\n2,d|e|f|g\n"))
    assert rows == [["1", "a|title|b|c"], ["2", "d|e|f|g"]]


@pytest.mark.parametrize(
    "above", ["Title,Spring\nAuthor,Kim\n\n", "Code,Name,Cost\n", "Title\n", "Product,,Money\n"]
)
def test_headings_and_labels_above_the_header_are_skipped(above):
    assert read(save("in.csv", above + "sku,title,price\n1,cup,2\n")) == [["1", "cup", "2"]]


def test_gzipped_text_is_read_as_the_format_inside():
    assert read(save("in.csv.gz", gzip.compress(CLEAN.encode("utf-16")))) == ROWS
    assert read(save("in.jsonl.GZ", gzip.compress(b'{"title": "a"}'))) == [["a"]]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array(indent):
    records = [{"sku": sku, "title": title} for sku, title in ROWS]
    assert read(save("in.json", json.dumps(records, indent=indent))) == ROWS


def test_a_folder_of_parquet_parts_gives_every_column_and_its_partitions():
    parts = {
        "shop=007/year=2024/part-10.parquet": {"title": ["b"], "price": [2.5]},
        "shop=007/year=2024/part-2.parquet": {"title": ["a"]},
        "shop=a%2Fb/year=__HIVE_DEFAULT_PARTITION__/part-0.parquet": {"price": [1], "title": ["c"]},
        "_temporary/part-3.parquet": {"title": ["unfinished"]},
    }
    for name, columns in parts.items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(pa.table(columns), Path("in", name))
    save("in/_SUCCESS", "")
    assert read("in") == [["a", None, "007", 2024], ["b", 2.5, "007", 2024], ["c", 1, "a/b", None]]
    Path("in/_delta_log").mkdir()
    with pytest.raises(ValueError, match="deleted rows"):
        read("in")


def test_an_unnamed_column_with_values_is_kept():
    assert read(save("in.csv", ",title\n0,title\n1,mug\n")) == [["0", "title"], ["1", "mug"]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.csv", "Export\nsku;name\n1;a\n", "no column 'title'. Its columns are 'sku', 'name'"),
        ("in.csv", "", "It is empty"),
        ("in.csv", "Title,TITLE\na,b\n", "several columns"),
        ("in.csv", "sku,title\n1,mug\n2,mug, blue\n", "line 3: 3 cells"),
        ("in.csv", 'sku,title\n1,"mug, red\n2,shelf\n', "line 2: a quote"),
        ("in.csv", "sku,name\n1,mug\n2,Title\n3,cup\n", "Its columns are 'sku', 'name'"),
        ("in.csv", "name\nmug\nMug | Title | Photo\ncup\n", "no column 'title'"),
        ("in.csv", b"PK\x03\x04\x14\0\0\0", "not plain text"),
        ("in.csv.gz", "title\n", "in.csv.gz is damaged"),
        ("in.csv.gz", gzip.compress(b"title\nmug\n")[:-9], "in.csv.gz is damaged"),
        ("in.txt", "red mug".encode("utf-16-le"), "not plain text"),
        ("in.jsonl", '{"title": "a"}\n{"title": \n', "line 2"),
        ("in.json", '[{"title": "a"}, 3]', "item 2"),
        ("in.json", '[{"title": "a"},\n{"title"', "line 2"),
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
    # A line inside a cell that is itself a whole row cannot be told from a stray quote's work.
    assume(not any(separator in title and {"\r", "\n"} & set(title) for title in titles))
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


def test_a_merged_cell_serves_each_of_its_rows():
    book = pytest.importorskip("openpyxl").Workbook()
    for row in (["sku", "title"], [1, "cup"], [2], [3], ["Sale"]):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.active.merge_cells("A5:B6")
    book.save("in.xlsx")
    assert read("in.xlsx") == [[1, "cup"], [2, "cup"], [3, None], ["Sale", None]]


def test_excels_shared_strings_tell_a_typed_escape_from_a_real_one():
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.append(["title"])
    book.active.append([0])
    book.save("plain.xlsx")
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    strings = f'<sst xmlns="{main}"><si><t>a_x005F_x000D_b_x000D_</t></si></sst>'
    with zipfile.ZipFile("plain.xlsx") as old, zipfile.ZipFile("in.xlsx", "w") as new:
        parts = {name: old.read(name).replace(b't="n"', b't="s"') for name in old.namelist()}
        kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
        entry = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
        types = "[Content_Types].xml"
        parts[types] = parts[types].replace(b"</Types>", entry.encode())
        for name, data in {**parts, "xl/sharedStrings.xml": strings}.items():
            new.writestr(name, data)
    assert read("in.xlsx") == [["a_x000D_b\r"]]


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
        ("a.txt", "Attribute\tExamples\nFIT\tslim, baggy\nBATTERY LIFE\t\n"),
        ("a.txt", 'FIT\t"slim, baggy"\nBATTERY LIFE\n'),
        ("a.txt", "Attributes:\n- FIT: slim; baggy\n- BATTERY LIFE\n"),
        ("a.json", '{"FIT": ["slim", "baggy"], "BATTERY LIFE": []}'),
        ("a.yaml", "FIT: [slim, baggy]\nBATTERY LIFE:\n"),
        ("a.csv", "Aspect,Examples\nFIT,slim\nFIT,baggy\nBATTERY LIFE,\n"),
    ],
)
def test_inventory_files(name, content):
    assert read_inventory(save(name, content)) == {"FIT": ["slim", "baggy"], "BATTERY LIFE": []}


@pytest.mark.parametrize("content", ["FIT, SIZE, AGE", "FIT\tSIZE\tAGE\n", "FIT; SIZE;\nAGE\n"])
def test_inventory_names_side_by_side(content):
    assert read_inventory(save("a.txt", content)) == {"FIT": [], "SIZE": [], "AGE": []}


def test_an_ambiguous_inventory_line_is_named():
    with pytest.raises(ValueError, match="a.txt, line 2: .* could be several"):
        read_inventory(save("a.txt", "size\nfit, slim, baggy\n"))


@pytest.mark.parametrize(
    ("label", "advice"),
    [
        *((label, "Write NONE") for label in ("N/A", "n.a.", "-", "?", "#N/A", "null", "TBD")),
        *((label, r"Write AGE\|FIT") for label in ("AGE, FIT", "AGE;FIT", "AGE/FIT", "AGE or FIT")),
        *((label, "spelling of COLOR") for label in ("Colour", "colors", "COLOR?")),
    ],
)
def test_a_loose_label_is_not_learnt(label, advice):
    content = f'adjective,noun,label\nred,cup,COLOR\nslim,top,FIT\nold,cup,"{label}"\n'
    with pytest.raises(ValueError, match=f"line 4: .*{advice}"):
        read_pairs(save("p.csv", content), spacy.blank("en"))


def test_evident_labels_are_taken():
    labels = ["none", "color", "COLOR", "Wear and tear", "Rim/tyre fit"]
    content = "adjective,noun,label\n" + "".join(f"a,b,{label}\n" for label in labels)
    docs = read_pairs(save("p.csv", content), spacy.blank("en"))
    assert [get_gold_pairs(doc)[0].labels[0].upper() for doc in docs] == list(
        map(str.upper, labels)
    )
