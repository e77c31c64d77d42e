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
import pyarrow as pa
import spacy

with atheris.instrument_imports(include=["spacy_attr.formats", "spacy_attr.tables"]):
    from spacy_attr.formats.heads import read_heads
    from spacy_attr.formats.inventories import read_inventory
    from spacy_attr.formats.pairs import holds_pairs, read_pairs
    from spacy_attr.tables.columns import distinct_names
    from spacy_attr.tables.files.parquet import column_types, write_parquet
    from spacy_attr.tables.files.reading import read_table
    from spacy_attr.tables.files.writing import write_delimited, write_jsonl
    from spacy_attr.tables.files.xlsx import write_xlsx

_SHEET = "xl/worksheets/sheet1.xml"
_NLP = spacy.blank("en")


def _table(path: Path) -> None:
    table = read_table(path, [["title"]])
    assert sum(1 for _ in table.texts()) == table.n_rows
    batches = [batch.columns for batch in table.batches()]
    write_delimited(io.BytesIO(), table.names, batches, separator=",", escape_from=0)
    write_jsonl(io.BytesIO(), table.names, batches)
    schema = pa.schema(zip(distinct_names(table.names), column_types(table)))
    write_parquet(io.BytesIO(), schema, batches)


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


def _written(write: Callable, header: object) -> bytes:
    file = io.BytesIO()
    write(file, header, [[[7, None], ["red mug", "=1"]]])
    return file.getvalue()


with zipfile.ZipFile(io.BytesIO(_written(write_xlsx, ["sku", "title"]))) as _zip:
    _BOOK = {name: _zip.read(name) for name in _zip.namelist()}

_heads, _pairs = partial(_labelled, read_heads), partial(_labelled, read_pairs)
_TARGETS: list[tuple[str, Callable[[Path], object], bytes]] = [
    ("csv", _table, b'Export\r\n\r\nsku;title;\r\n007;"caf\xe9 ""mug""";\r\n'),
    ("csv", _table, "title\tsku\nred mug\t1\n".encode("utf-16")),
    ("txt", _table, "\ufeffragù\n\nred mug\n".encode()),
    ("jsonl", _table, b'{"title":"a\\u00e9","n":1,"t":[{"a":1.5}]}\n{"n":2.5,"t":[{"a":1}]}\n'),
    ("xlsx", _sheet, _BOOK[_SHEET]),
    ("parquet", _table, _written(write_parquet, pa.schema({"n": "int8", "title": "string"}))),
    ("tsv", _pairs, b"adjective\tnoun\tlabel\nhot\ttea cup\tA|B\n"),
    ("txt", _pairs, b"COLOR red mug\n"),
    ("txt", _heads, b"oak [coffee table] \\[new\\]\n"),
    ("jsonl", _heads, b'{"text": "red mug", "heads": [[4, 7]]}\n'),
    ("conll", _heads, b"red O\ntea B-HEAD\ncup I-HEAD\n\nmug B\n"),
    ("txt", read_inventory, b"FIT: slim, baggy\nCOLOR\n"),
    ("csv", read_inventory, b"attribute,examples\nFIT,slim|baggy\n"),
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
