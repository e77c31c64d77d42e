"""Text files as people save them: UTF-8, UTF-16 or Windows-1252, with any line ends."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

_BLOCK_BYTES = 1 << 16
_NOT_TEXT = re.compile(r"\0?(?:[^\0]\0){3}|PK\x03\x04|PAR1\x15|\x1f‹|ÐÏ\x11à")


def find_encoding(path: Path) -> str:
    """The encoding of a file, judged by its first block that is more than ASCII."""
    with path.open("rb") as file:
        sample = next((block for block in _blocks(file) if not block.isascii()), None)
    if sample is None:
        return "utf-8"
    from bs4.dammit import UnicodeDammit

    return str(UnicodeDammit(sample, user_encodings=["utf-8", "windows-1252"]).original_encoding)


@contextmanager
def open_text(
    path: Path, encoding: str | None = None, *, newline: str | None = None
) -> Iterator[TextIO]:
    """Open a file after its byte-order mark. Bytes that do not decode are a ValueError."""
    encoding = encoding or find_encoding(path)
    try:
        with path.open(encoding=encoding, newline=newline) as file:
            start = file.read(8)
            if _NOT_TEXT.match(start):
                raise ValueError(
                    f"{path} is not plain text: it is a workbook, an archive, or UTF-16 with no "
                    "byte-order mark. Give it its proper extension, or save it as UTF-8."
                )
            file.seek(0)
            file.read(start.startswith("\ufeff"))
            yield file
    except UnicodeError as error:
        raise ValueError(
            f"{path} is not {encoding} text throughout ({error}). Save it again as UTF-8."
        ) from error


def read_lines(path: Path, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each line's number, and its text without the line end."""
    with open_text(path, encoding) as file:
        for number, line in enumerate(file, 1):
            yield number, line.removesuffix("\n")


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    """Blocks that end between two characters, whichever the encoding."""
    while block := bytearray(file.read(_BLOCK_BYTES)):
        while not block[-2:].isascii() and (more := file.read(2)):
            block += more
        yield bytes(block)
