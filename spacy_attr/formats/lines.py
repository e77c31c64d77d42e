"""Files with a labelled text on each line or row: heads in brackets, and perhaps marked values."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..tables.files.reading import INPUT_FORMATS, TEXT, format_of, read_table
from ..tables.files.text import read_lines
from .brackets import parse_brackets
from .marks import MarkedText, parse_marks

BRACKETS_COLUMN, MARKS_COLUMN = "brackets", "marks"
NO_HEAD = "[]"

_MARK = re.compile(r"(?<!\\)\{[^{}|]+\|[^{}|]+\}")
# Shop queries lack a head more often than any other names, and one in seven of them does.
_HEADLESS_SHARE = 0.25
_FEW_HEADLESS = 2
_UNLABELLED_TAIL = 10


class Line(NamedTuple):
    """A line's text, and its labels unless it is not labelled yet."""

    text: str
    marked: MarkedText | None


def read_marked_lines(path: Path, unmarked: str | None = None) -> dict[int, Line]:
    """A file's texts by line number. One that ends with [] has no head.

    A text without brackets or marks has no head and no value if `unmarked` is "headless", and is
    not labelled if it is "skip". By default it has none, but a file that looks partly labelled is
    refused.
    """
    if unmarked not in (None, "skip", "headless"):
        raise ValueError(f'`unmarked` is "skip" or "headless", not {unmarked!r}.')
    with_marks = holds_marks(path)
    lines: dict[int, Line] = {}
    bare: set[int] = set()
    for number, line in _numbered_texts(path):
        if line := line.strip():
            text = line.removesuffix(f" {NO_HEAD}").rstrip()
            with at_line(path, number):
                marked = parse_marks(text) if with_marks else _parse_name(text)
                if marked.heads and text != line:
                    raise ValueError(f"{NO_HEAD} says that there is no head, but one is marked")
            if not (marked.heads or marked.marks) and text == line:
                bare.add(number)
            skipped = unmarked == "skip" and number in bare
            lines[number] = Line(marked.text, None if skipped else marked)
    if unmarked is None:
        _check_fully_labelled(path, list(lines), bare)
    return lines


def holds_marks(path: Path) -> bool:
    """Whether a file has marks such as `{red|COLOR}`, and not brackets alone."""
    if format_of(path) != TEXT:
        return marked_column(path) == MARKS_COLUMN
    return any(_MARK.search(line) for _, line in read_lines(path))


def marked_column(path: Path) -> str | None:
    """The name of a table's column of labelled texts, if it has one."""
    return next((name for name in (MARKS_COLUMN, BRACKETS_COLUMN) if has_column(path, name)), None)


def has_column(path: Path, name: str) -> bool:
    """Whether a file is a table with this column."""
    if path.is_file() and format_of(path) in set(INPUT_FORMATS) - {TEXT}:
        with suppress(ValueError):
            return bool(read_table(path, [[name]]))
    return False


def files_at(path: Path, suffixes: Collection[str]) -> list[Path]:
    """A file, or those of a folder that have one of these suffixes."""
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise ValueError(f"There is no file or folder at {path}.")
    files = sorted(file for file in path.glob("[!.]*") if file.suffix.lower() in suffixes)
    if not files:
        raise ValueError(f"{path} holds no {', '.join(suffixes)} file.")
    return files


@contextmanager
def at_line(path: Path, number: int) -> Iterator[None]:
    """Name the file and line in an error about their content."""
    try:
        yield
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}, line {number}: {error}") from error


def _numbered_texts(path: Path) -> Iterator[tuple[int, str]]:
    if column := marked_column(path):
        yield from ((number, cell) for number, (cell,) in read_table(path, [[column]]).texts())
    else:
        yield from read_lines(path)


def _parse_name(line: str) -> MarkedText:
    text, heads = parse_brackets(line)
    return MarkedText(text, (), heads)


def _check_fully_labelled(path: Path, numbers: list[int], bare: set[int]) -> None:
    """Lines that nobody has labelled yet would teach a model to find nothing."""
    many = len(bare) > max(_FEW_HEADLESS, _HEADLESS_SHARE * len(numbers))
    stopped = len(numbers) > _UNLABELLED_TAIL and bare.issuperset(numbers[-_UNLABELLED_TAIL:])
    if many or stopped:
        raise ValueError(
            f"{path} looks partly labelled: {len(bare):,} of its {len(numbers):,} names have no "
            f"brackets, the first on line {min(bare)}, and each would count as having no head. If "
            "they are not labelled yet, give --unmarked skip. If they have no head, give "
            f"--unmarked headless, or end each with {NO_HEAD}. In a config, set the reader's "
            "`unmarked`."
        )
