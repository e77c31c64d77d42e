"""Plain text as a table: a row for each line of a file, or for each file of a folder."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from ..table import Row, Table, batch_rows
from .text import TextFile


def read_text_lines(file: TextFile) -> Table:
    """One column, `text`. Empty lines keep their rows, except at the end."""
    n_rows = max((number for number, line in file.numbered_lines() if line.strip()), default=0)

    def rows() -> Iterator[Row]:
        return ((number, (line,)) for number, line in islice(file.numbered_lines(), n_rows))

    return Table(["text"], [0], n_rows, lambda: batch_rows(rows(), [0]))


def read_text_files(folder: Path, files: Sequence[Path], encoding: str | None) -> Table:
    """Columns `file` and `text`, for these files of a folder."""

    def rows() -> Iterator[Row]:
        for number, path in enumerate(files, 1):
            name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
            lines = TextFile(path, encoding).numbered_lines()
            yield number, (name, "\n".join(line for _, line in lines).rstrip())

    return Table(
        ["file", "text"], [1], len(files), lambda: batch_rows(rows(), [1]), row_is_file=True
    )
