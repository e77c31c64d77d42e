"""Plain text as a table: a row for each line of a file, or for each file of a folder."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ..table import Row, Table, batch_rows
from .text import open_text, read_lines


def read_text_lines(path: Path, encoding: str) -> Table:
    """One column, `text`. Empty lines keep their rows, except at the end."""
    n_rows = max((n for n, line in read_lines(path, encoding) if line.strip()), default=0)

    def rows() -> Iterator[Row]:
        return ((n, (line,)) for n, line in islice(read_lines(path, encoding), n_rows))

    return Table(["text"], [0], n_rows, lambda: batch_rows(rows(), [0]))


def read_folder(folder: Path, encoding: str | None) -> Table:
    """Columns `file` and `text`, for the .txt files in a folder and below it, by name."""
    relative = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    visible = [file for file in relative if not any(part[0] == "." for part in file.parts)]
    files = sorted(file for file in visible if file.suffix.lower() == ".txt")
    if not files:
        raise ValueError(f"The folder {folder} holds no .txt file.")

    def rows() -> Iterator[Row]:
        for number, name in enumerate(files, 1):
            with open_text(folder / name, encoding) as file:
                text = file.read().rstrip()
            yield number, (name.as_posix().encode(errors="replace").decode(), text)

    n_others = len(visible) - len(files)
    notes = [f"Skipped files that do not end in .txt: {n_others:,}."] if n_others else []
    return Table(["file", "text"], [1], len(files), lambda: batch_rows(rows(), [1]), notes)
