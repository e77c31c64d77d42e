"""Where a command's table goes: a file, a pipe, or the terminal."""

import sys
from collections.abc import Iterable
from pathlib import Path

from ..tables.files.atomic import atomic_path, check_output
from ..tables.files.reading import format_of
from ..tables.files.text import is_gzipped
from ..tables.files.writing import Output, file_output
from ..tables.table import OutputTable
from .inputs import check_not_standard_input
from .messages import say
from .terminal import show_table

TERMINAL, HTML, TURTLE = "table", "html", "ttl"


def choose_output(
    path: Path | None, kind: str | None, inputs: Iterable[Path | None], *, escape_formulas: bool
) -> Output:
    """Settle the format, and refuse before any work an output that cannot be written."""
    if path is not None and path != Path("-"):
        check_not_standard_input(path)
        if (document := kind or format_of(path)) in (HTML, TURTLE):
            if is_gzipped(path):
                raise ValueError(f"Cannot write {path}. Leave out .gz: only tables are compressed.")
            check_output(path, inputs)
            return Output(path, document)
        return file_output(path, kind, inputs, escape_formulas=escape_formulas)
    kind = kind or (TERMINAL if sys.stdout.isatty() else "jsonl")
    if kind in ("xlsx", "parquet", "spacy") and sys.stdout.isatty():
        raise ValueError(f"A terminal cannot show {kind}. Name a file with --output.")
    return Output(None, kind, escape_formulas)


def write_text(path: Path | None, text: str) -> None:
    """Write a whole document in UTF-8, to a file or to standard output."""
    if path is None:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
    else:
        with atomic_path(path) as new:
            new.write_bytes(text.encode())


def write_output(output: Output, table: OutputTable) -> None:
    """Show or write the whole table."""
    if output.kind == TERMINAL:
        show_table(table)
        return
    if table.source and table.keeps_rows:
        output.check_size(table.source.n_rows)
    for note in output.write(table):
        say(note)
