"""Where a command's table goes: a file, a pipe, or the terminal."""

import sys
from collections.abc import Iterable
from pathlib import Path

from ..tables.files.writing import Output, file_output
from ..tables.table import OutputTable
from .inputs import check_not_standard_input
from .messages import say
from .terminal import show_table

_TERMINAL = "table"


def choose_output(
    path: Path | None, kind: str | None, inputs: Iterable[Path | None], *, escape_formulas: bool
) -> Output:
    """Settle the format, and refuse before any work an output that cannot be written."""
    if path is not None and path != Path("-"):
        check_not_standard_input(path)
        return file_output(path, kind, inputs, escape_formulas=escape_formulas)
    kind = kind or (_TERMINAL if sys.stdout.isatty() else "jsonl")
    if kind in ("xlsx", "parquet", "spacy") and sys.stdout.isatty():
        raise ValueError(f"A terminal cannot show {kind}. Name a file with --output.")
    return Output(None, kind, escape_formulas)


def write_output(output: Output, table: OutputTable) -> None:
    """Show or write the whole table."""
    if output.kind == _TERMINAL:
        show_table(table)
        return
    if table.source and table.keeps_rows:
        output.check_size(table.source.n_rows)
    for note in output.write(table):
        say(note)
