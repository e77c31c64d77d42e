"""Fuzzes the readers with atheris (the `fuzz` extra):

    python -m scripts.command.fuzz CORPUS_FOLDER -max_total_time=180

An input's first byte picks the reader. Whatever follows must be read, or be refused with a
ValueError that names the file, and a table that was read must be writable in every format.
"""

import io
import sys
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import atheris
import spacy

with atheris.instrument_imports(include=["spacy_attr.formats", "spacy_attr.tables"]):
    from spacy_attr.formats.heads import read_heads
    from spacy_attr.formats.inventories import read_inventory
    from spacy_attr.formats.pairs import holds_pairs, read_pairs
    from spacy_attr.tables.files.csv_writing import write_delimited
    from spacy_attr.tables.files.jsonl import write_jsonl
    from spacy_attr.tables.files.parquet import write_parquet
    from spacy_attr.tables.files.reading import read_table
    from spacy_attr.tables.files.writing import table_of_rows
    from spacy_attr.tables.files.xlsx import write_xlsx
    from spacy_attr.tables.markup import VisibleText
    from spacy_attr.tables.table import OutputTable

_SHEET = "xl/worksheets/sheet1.xml"
_NLP = spacy.blank("en")


def _table(path: Path) -> None:
    table = read_table(path, [["title"]])
    assert sum(1 for _ in table.texts()) == table.n_rows
    copy = OutputTable(table.names, list(table.batches()), [], table, range(len(table.names)))
    write_delimited(io.BytesIO(), copy, table.csv_style, escape_formulas=True)
    write_jsonl(io.BytesIO(), copy)
    write_parquet(io.BytesIO(), copy)


def _markup(path: Path) -> None:
    cell = path.read_bytes().decode(errors="replace")
    visible = VisibleText(cell)
    for offset, character in enumerate(visible.text):
        start, end = visible.in_cell(offset, offset + 1)
        assert character.isspace() or cell[start:end] == character or "&" in cell[start:end]


def _sheet(path: Path) -> None:
    """The input is the XML of a sheet, since a changed zip file would fail its checksum."""
    sheet = path.read_bytes()
    with zipfile.ZipFile(path, "w") as book:
        for name, data in {**_BOOK, _SHEET: sheet}.items():
            book.writestr(name, data)
    _table(path)


def _labelled(read: Callable, path: Path) -> None:
    holds_pairs(path)
    with _NLP.memory_zone():
        list(read(path, _NLP))


def _written(write: Callable) -> bytes:
    file = io.BytesIO()
    write(file, table_of_rows(["sku", "title"], [(7, "red mug"), (None, "=1")]))
    return file.getvalue()


with zipfile.ZipFile(io.BytesIO(_written(write_xlsx))) as _zip:
    _BOOK = {name: _zip.read(name) for name in _zip.namelist()}

_heads, _pairs = partial(_labelled, read_heads), partial(_labelled, read_pairs)
_TARGETS: list[tuple[str, Callable[[Path], object], bytes]] = [
    ("csv", _table, b'Export\r\n\r\nsku;title;\r\n007;"caf\xe9 ""mug""";\r\n'),
    ("csv", _table, "title\tsku\nred mug\t1\n".encode("utf-16")),
    ("txt", _table, "\ufeffragù\n\nred mug\n".encode()),
    ("jsonl", _table, b'{"title":"a\\u00e9","n":1,"t":[{"a":1.5}]}\n{"n":2.5,"t":[{"a":1}]}\n'),
    ("xlsx", _sheet, _BOOK[_SHEET]),
    ("parquet", _table, _written(write_parquet)),
    ("csv", _table, b'id,title\n1,"27\\" monitor"\n'),
    ("json", _table, b'[{"title": "a"}, {"n": 1}]'),
    ("html", _markup, b"<style>a{}</style><p id='x'>isn&#39;t <b>red</b><!-- x --><br>&amp;amp;"),
    ("tsv", _pairs, b"adjective\tnoun\tlabel\nhot\ttea cup\tA|B\n"),
    ("txt", _pairs, b"COLOR red mug\n"),
    ("txt", _heads, b"oak [coffee table] \\[new\\]\n"),
    ("jsonl", _heads, b'{"text": "red mug", "heads": [[4, 7]]}\n'),
    ("conll", _heads, b"red O\ntea B-HEAD\ncup I-HEAD\n\nmug B\n"),
    ("txt", read_inventory, b"FIT: slim, baggy\nCOLOR\n"),
    ("csv", read_inventory, b"attribute,examples\nFIT,slim|baggy\n"),
    ("txt", read_inventory, b"COLOR = blue: navy, teal\nSIZE = S, M\n"),
    ("csv", read_inventory, b"category,attribute,canonical,example\nTops,FIT,slim,skinny\n"),
    ("json", read_inventory, b'{"FIT": ["slim"], "COLOR": null}'),
    ("yaml", read_inventory, b"FIT: [slim]\nCOLOR:\n  - red\n"),
]


def check(folder: Path, data: bytes) -> None:
    """Run one input."""
    extension, read, _ = _TARGETS[data[0] % len(_TARGETS) if data else 0]
    path = folder / f"input.{extension}"
    path.write_bytes(data[1:])
    try:
        read(path)
    except ValueError as error:
        if str(path) not in str(error):
            raise


def main() -> None:
    """Seed the corpus with a valid file for each reader, and fuzz."""
    corpus = Path(sys.argv[1])
    if not corpus.is_file():
        corpus.mkdir(parents=True, exist_ok=True)
        for number, (_, _, seed) in enumerate(_TARGETS):
            (corpus / f"seed-{number}").write_bytes(bytes([number]) + seed)
    with tempfile.TemporaryDirectory() as folder:
        atheris.Setup(sys.argv, partial(check, Path(folder)))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
