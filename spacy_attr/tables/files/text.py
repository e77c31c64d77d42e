"""Text files as people save them: UTF-8, UTF-16 or Windows-1252, gzipped or not."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

_UTF_16_MARKS = dict.fromkeys((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16")
# How zip, gzip, Parquet and old Excel files begin, once decoded.
_BINARY_STARTS = ("PK\x03\x04", "\x1f‹", "\x1fã", "PAR1\x15", "ÐÏ\x11à", "–œ\x11‡")


class TextFile:
    """A file that is read a line at a time, as often as needed.

    Each line is decoded by itself, so rows pasted together from two exports all come out right.
    """

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self.encoding = path, encoding
        # Whether the lines so far were in anything but bare UTF-8.
        self.needs_mark = encoding not in (None, "utf-8", "ascii")
        self.notes: list[str] = []

    def __iter__(self) -> Iterator[str]:
        """The lines with their ends, after any byte-order mark."""
        from ftfy import guess_bytes

        number = 0
        try:
            with (gzip.open if is_gzipped(self.path) else open)(self.path, "rb") as file:
                stated = self.encoding or _UTF_16_MARKS.get(file.peek(2)[:2])
                self.needs_mark |= stated == "utf-16"
                # Latin-1 maps bytes one to one, so it finds the line ends and decodes nothing.
                lines = io.TextIOWrapper(file, stated or "latin-1", newline="")
                for number, line in enumerate(lines, 1):
                    if not stated and not line.isascii():
                        line, encoding = guess_bytes(line.encode("latin-1"))
                        self._note_encoding(encoding, number)
                    yield self._first_line(line) if number == 1 else line
        except UnicodeError as error:
            raise ValueError(
                f"{self.path} is not {self.encoding or 'Unicode'} text after line {number:,} "
                f"({error}). Save it again as UTF-8."
            ) from error
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise ValueError(f"{self.path} is damaged, or is not gzipped ({error}).") from error

    def numbered_lines(self) -> Iterator[tuple[int, str]]:
        """Each line's number, and its text without the line end."""
        return ((number, line.rstrip("\r\n")) for number, line in enumerate(self, 1))

    def _first_line(self, line: str) -> str:
        if "\0" in line[:2] or line.startswith(_BINARY_STARTS):
            raise ValueError(
                f"{self.path} is not plain text: it is a workbook, an archive, or UTF-16 with no "
                "byte-order mark. Give it its proper extension, or save it as UTF-8."
            )
        self.needs_mark |= line.startswith("\ufeff")
        return line.removeprefix("\ufeff")

    def _note_encoding(self, encoding: str, number: int) -> None:
        if not encoding.startswith("utf") and not self.notes:
            self.needs_mark = True
            self.notes.append(
                f"Line {number:,} of {self.path} is not UTF-8, so such lines were read as "
                f"{encoding.removeprefix('sloppy-')}. If accents look wrong, give --encoding."
            )


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line's number, and its text without the line end."""
    return TextFile(path).numbered_lines()


def is_gzipped(path: Path) -> bool:
    """Whether a file's name says so."""
    return path.suffix.lower() == ".gz"
