r"""The bracket notation: `oak [coffee table]`, with `\[` and `\]` for a name's own brackets.

Backslashes stand for themselves, except that a run of them just before a bracket is doubled.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc, Span

_BRACKET = re.compile(r"(?<!\\)(\\*)([\[\]])")
_LINE_BREAK = re.compile(r"[\r\n]")


class LabelledName(NamedTuple):
    """A name and its heads, as ranges of characters in text order."""

    text: str
    heads: tuple[tuple[int, int], ...]


def parse_brackets(line: str) -> LabelledName:
    """Read one name. Spaces just inside the brackets are no part of the head."""
    text, heads, opened = "", [], None
    *pieces, rest = _BRACKET.split(line)
    for before, slashes, bracket in zip(pieces[::3], pieces[1::3], pieces[2::3]):
        text += before + slashes[: len(slashes) // 2]
        if len(slashes) % 2:
            text += bracket
        elif (bracket == "[") != (opened is None):
            raise ValueError(rf"unexpected {bracket}. Write a name's own bracket as \{bracket}")
        elif opened is None:
            opened = len(text)
        else:
            heads.append(trim(text, opened, len(text)))
            opened = None
    if opened is not None:
        raise ValueError(r"a [ is never closed. Write a name's own bracket as \[")
    return LabelledName(text + rest, tuple(heads))


def to_brackets(name: Doc | str, heads: Iterable[Span | tuple[int, int]]) -> str:
    """Write one name on one line. Heads are Spans or character ranges, and must not overlap."""
    text = name if isinstance(name, str) else name.text
    ranges = [(h.start_char, h.end_char) if isinstance(h, Span) else h for h in heads]
    pieces, done = [], 0
    for start, end in sorted(ranges):
        if start < done:
            raise ValueError(f"Brackets cannot show the overlapping heads of {text[:60]!r}.")
        pieces += [_escape(text[done:start], "["), _escape(text[start:end], "]")]
        done = end
    return _LINE_BREAK.sub(" ", "".join(pieces) + _escape(text[done:], ""))


def trim(text: str, start: int, end: int) -> tuple[int, int]:
    """A head's range without the whitespace at its ends."""
    head = text[start:end]
    if not head.strip():
        raise ValueError("a head is empty")
    return end - len(head.lstrip()), start + len(head.rstrip())


def _escape(text: str, closing: str) -> str:
    escaped = _BRACKET.sub(r"\1\1\\\2", text)
    slashes = len(text) - len(text.rstrip("\\")) if closing else 0
    return escaped + "\\" * slashes + closing
