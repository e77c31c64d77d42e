"""Where a command's table goes: a file that appears whole, a pipe, or the terminal."""

import importlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

import pyarrow as pa

from ..tables.columns import distinct_names
from ..tables.files.atomic import atomic_path, check_output
from ..tables.files.docbin import write_docbin
from ..tables.files.parquet import write_parquet
from ..tables.files.reading import format_of
from ..tables.files.writing import count_formulas, write_delimited, write_jsonl
from ..tables.table import Column
from .messages import say
from .terminal import show_batch

TABLE_FORMATS = ("csv", "tsv", "jsonl", "xlsx", "parquet")


class Sheet(NamedTuple):
    """A table to write, whose first `n_own` columns are the user's."""

    names: list[str]
    n_own: int
    batches: Iterable[Sequence[Column]]
    types: Callable[[], list[pa.DataType]]


@dataclass(frozen=True)
class Output:
    """A file, or standard output, and its format."""

    path: Path | None
    kind: str
    escape_formulas: bool = False

    def check_size(self, n_rows: int) -> None:
        """Refuse before any work a number of rows that the format cannot hold."""
        if self.kind == "xlsx":
            from ..tables.files.xlsx import check_row_count

            check_row_count(n_rows)

    def write(self, sheet: Sheet) -> None:
        """Write the whole table."""
        if self.kind == "table":
            for columns in sheet.batches:
                show_batch(sheet.names, sheet.n_own, columns)
        elif self.path is None:
            self._write(sys.stdout.buffer, sheet)
            sys.stdout.flush()
        else:
            with atomic_path(self.path) as path, path.open("wb") as file:
                self._write(file, sheet)

    def _write(self, file: BinaryIO, sheet: Sheet) -> None:
        names, n_own, batches, types = sheet
        if self.kind == "jsonl":
            write_jsonl(file, names, batches)
        elif self.kind == "parquet":
            write_parquet(file, pa.schema(zip(distinct_names(names), types())), batches)
        elif self.kind == "spacy":
            write_docbin(file, names[:n_own], batches)
        elif self.kind == "xlsx":
            from ..tables.files.xlsx import write_xlsx

            write_xlsx(file, names, batches)
        else:
            unescaped = 0 if self.escape_formulas else n_own
            separator = "\t" if self.kind == "tsv" else ","
            batches = _noting_formulas(batches, unescaped)
            write_delimited(file, names, batches, separator=separator, escape_from=unescaped)


def choose_output(
    path: Path | None,
    kind: str | None,
    inputs: Iterable[Path | None],
    *,
    escape_formulas: bool = False,
) -> Output:
    """Settle the format, and refuse before any work an output that cannot be written."""
    if path is None or path == Path("-"):
        path, kind = None, kind or ("table" if sys.stdout.isatty() else "jsonl")
        if kind in ("xlsx", "parquet", "spacy") and sys.stdout.isatty():
            raise ValueError(f"A terminal cannot show {kind}. Name a file with --output.")
    else:
        check_output(path, inputs)
        kind = kind or format_of(path)
        if kind not in (*TABLE_FORMATS, "spacy") or path.suffix.lower() == ".json":
            raise ValueError(
                f"Cannot write {path}. End its name with .{', .'.join(TABLE_FORMATS)} or .spacy."
            )
    if kind == "xlsx":
        importlib.import_module("..tables.files.xlsx", __package__)
    return Output(path, kind, escape_formulas)


def rows_as_sheet(names: Sequence[str], rows: Sequence[Sequence], *, n_own: int) -> Sheet:
    """A table that is already in memory."""
    columns = list(zip(*rows)) or [()] * len(names)

    def types() -> list[pa.DataType]:
        return [pa.string() if (t := pa.array(c).type) == pa.null() else t for c in columns]

    return Sheet(list(names), n_own, [columns], types)


def _noting_formulas(batches: Iterable[Sequence[Column]], n_own: int) -> Iterator[Sequence[Column]]:
    count = 0
    for columns in batches:
        count += sum(map(count_formulas, columns[:n_own]))
        yield columns
    if count:
        say(
            f"Input cells that start like a formula, and are copied as they are: {count:,}. "
            "For a spreadsheet, write .xlsx, where they stay text."
        )
