"""Write a table in the format that its extension names, to a file that appears whole."""

import gzip
import importlib
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, cast

import pyarrow as pa

from ..table import Batch, CsvStyle, OutputTable
from .atomic import atomic_path, check_output
from .csv_writing import write_delimited
from .docbin import write_docbin
from .jsonl import write_jsonl
from .parquet import write_parquet
from .reading import format_of
from .text import is_gzipped

TEXT_FORMATS = ("csv", "tsv", "jsonl")
TABLE_FORMATS = (*TEXT_FORMATS, "xlsx", "parquet")


@dataclass(frozen=True)
class Output:
    """A file, or standard output, and its format."""

    path: Path | None
    kind: str
    escape_formulas: bool = True

    def check_size(self, n_rows: int) -> None:
        """Refuse before any work a number of rows that the format cannot hold."""
        if self.kind == "xlsx":
            _xlsx().check_row_count(n_rows)

    def write(self, table: OutputTable) -> list[str]:
        """Write the whole table. Returns notes for the user."""
        if self.path is None:
            notes = self._write(sys.stdout.buffer, table)
            sys.stdout.flush()
            return notes
        compress = is_gzipped(self.path) and self.kind in TEXT_FORMATS
        with atomic_path(self.path) as path, path.open("wb") as file:
            if not compress:
                return self._write(file, table)
            with gzip.GzipFile(self.path.name, "wb", 6, file) as packed:
                return self._write(cast(BinaryIO, packed), table)

    def _write(self, file: BinaryIO, table: OutputTable) -> list[str]:
        if self.kind not in ("csv", "tsv"):
            writers = {"jsonl": write_jsonl, "parquet": write_parquet, "spacy": write_docbin}
            (writers.get(self.kind) or _xlsx().write_xlsx)(file, table)
            return []
        style = table.source.csv_style if table.source else CsvStyle()
        style = style._replace(separator="\t") if self.kind == "tsv" else style
        if n_escaped := write_delimited(file, table, style, escape_formulas=self.escape_formulas):
            return [
                f"Cells that a spreadsheet would run, and that now start with an apostrophe: "
                f"{n_escaped:,}. For an exact copy, give --no-escape-formulas."
            ]
        return []


def file_output(
    path: Path,
    kind: str | None,
    inputs: Iterable[Path | None],
    *,
    escape_formulas: bool = True,
) -> Output:
    """Settle a file's format, and refuse before any work one that cannot be written."""
    check_output(path, inputs)
    kind = kind or format_of(path)
    if kind not in (*TABLE_FORMATS, "spacy") or path.name.lower().endswith((".json", ".json.gz")):
        raise ValueError(
            f"Cannot write {path}. End its name with .{', .'.join(TABLE_FORMATS)} or .spacy."
        )
    if is_gzipped(path) and kind not in TEXT_FORMATS:
        raise ValueError(f"Cannot write {path}. Leave out .gz: {kind} is compressed already.")
    output = Output(path, kind, escape_formulas)
    output.check_size(0)
    return output


def table_of_rows(names: Sequence[str], rows: Sequence[Sequence]) -> OutputTable:
    """A table that is already in memory."""
    columns = list(zip(*rows)) or [()] * len(names)
    types = [pa.string() if (t := pa.array(c).type) == pa.null() else t for c in columns]
    return OutputTable(list(names), [Batch(range(1, len(rows) + 1), columns)], types)


def _xlsx() -> Any:
    """The module that needs an extra."""
    return importlib.import_module(".xlsx", __package__)
