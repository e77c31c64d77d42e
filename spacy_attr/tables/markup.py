"""The text that a reader would see in a cell that holds HTML, and the way back to the cell."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from html.entities import html5
from html.parser import HTMLParser

_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3"),
    *("h4", "h5", "h6", "head", "header", "hr", "html", "legend", "li", "main", "nav", "ol"),
    *("option", "p", "pre", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead"),
    *("details", "title", "tr", "ul"),
}
_SPACED = {"button", "img", "input", "label"}
_INLINE = {
    *("a", "abbr", "b", "big", "cite", "code", "col", "colgroup", "del", "em", "font", "i", "ins"),
    *("link", "mark", "meta", "picture", "q", "s", "small", "source", "span", "strike", "strong"),
    *("sub", "sup", "time", "tt", "u", "wbr"),
}
_HIDDEN = {"audio", "iframe", "noscript", "object", "script", "style", "svg", "video", "xml"}

# An empty line, which also ends a sentence.
_BREAK = "\n\n"

_TAG_START = re.compile(r"<[a-zA-Z/!?]")
_NOT_TEXT = re.compile(
    r"<!\[CDATA\[|\]\]>|\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]"
)
# Exports often escape twice, as in &amp;#39;. With no semicolon, "Black&notes" holds no entity.
_ENTITY = r"&(?:amp;)*(#\d{1,8};?|#[xX][\da-fA-F]{1,6};?|[a-zA-Z]\w{1,31};|(?:amp|nbsp|quot)\b)"
_ENTITY_OR_SPACES = re.compile(rf"{_ENTITY}|\s{{2,}}|[^\S ]")
_ENTITY_ALONE = re.compile(_ENTITY)


class VisibleText:
    """A cell without its tags, styles, scripts and control codes, and with entities decoded."""

    __slots__ = ("text", "_starts", "_sources")

    def __init__(self, cell: str) -> None:
        # Where each piece starts in the text, and the range of the cell that it stands for.
        self._starts: list[int] = []
        self._sources: list[tuple[int, int]] = []
        self.text = cell
        if cell.isprintable() and "<" not in cell and "&" not in cell:
            return
        cell = _NOT_TEXT.sub(lambda match: " " * len(match[0]), cell)
        parts, size = [], 0
        for part, start, end in _Parser(cell).pieces():
            parts.append(part)
            self._starts.append(size)
            self._sources.append((start, end))
            size += len(part)
        self.text = "".join(parts)
        self._starts.append(size)

    @property
    def is_moved(self) -> bool:
        """Whether offsets in the text may differ from those in the cell."""
        return bool(self._sources)

    def in_cell(self, start: int, end: int) -> tuple[int, int]:
        """The range of the cell that these characters of the text stand for."""
        return (self._source(start)[0], self._source(end - 1)[1]) if self.is_moved else (start, end)

    def _source(self, offset: int) -> tuple[int, int]:
        piece = bisect_right(self._starts, offset) - 1
        start, end = self._sources[piece]
        if end - start != self._starts[piece + 1] - self._starts[piece]:
            return start, end
        start += offset - self._starts[piece]
        return start, start + 1


class _Parser(HTMLParser):
    """Finds the runs of a cell that are visible, and the breaks between them."""

    def __init__(self, cell: str) -> None:
        super().__init__()
        self._cell = cell
        self._runs: list[tuple[str, int, int]] = []  # Each with the break before it.
        self._break = ""
        self._hidden_by: str | None = None
        self._has_tags = False

    def pieces(self) -> list[tuple[str, int, int]]:
        """Each piece of the text, with its range in the cell."""
        cell, done = self._cell, 0
        if _TAG_START.search(cell):
            # On one line and with no entities, the parser's positions are offsets in the cell.
            self.feed(cell.replace("\n", " ").replace("&", " ").replace("<![", "<! "))
            done = self.getpos()[1]
        # What is left never closes its tag, so is text. `close` would take quadratic time over it.
        self._add_run(done, len(cell))
        pieces: list[tuple[str, int, int]] = []
        pending = ""
        for before, start, end in self._runs:
            pending = max(pending, before, key=len)
            for piece in self._decoded(start, end):
                text, first, last = piece
                if self._has_tags:
                    # As in a browser, spaces and breaks side by side are one.
                    first += len(text) - len(text.lstrip())
                    pending = pending or " " * text[:1].isspace()
                    if not (words := text.strip()):
                        continue
                    if pending and pieces:
                        pieces.append((pending, pieces[-1][2], first))
                    pending = " " * text[-1].isspace()
                    piece = (words, first, last - len(text) + len(text.rstrip()))
                if piece[0]:
                    pieces.append(piece)
        return pieces

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        written = self.get_starttag_text() or ""
        if not (self._note_tag(tag) or "=" in written or ":" in tag):
            # Shops write <NEW> and <Ships free> for people to read.
            start = self.getpos()[1]
            self._add_run(start, start + len(written))
        elif tag in _HIDDEN and not written.endswith("/>") and self._is_closed(tag):
            self._hidden_by = self._hidden_by or tag

    def handle_endtag(self, tag: str) -> None:
        self._note_tag(tag)
        if tag == self._hidden_by:
            self._hidden_by = None

    def handle_data(self, data: str) -> None:
        start = self.getpos()[1]
        self._add_run(start, start + len(data))

    def _note_tag(self, tag: str) -> bool:
        """Returns whether HTML has such a tag."""
        known = tag in _BLOCKS or tag in _SPACED or tag in _INLINE or tag in _HIDDEN
        self._has_tags |= known
        if tag in _BLOCKS:
            self._break = _BREAK
        elif tag in _SPACED:
            self._break = self._break or " "
        return known

    def _is_closed(self, tag: str) -> bool:
        return tag in ("script", "style") or tag in self._end_tags

    @cached_property
    def _end_tags(self) -> set[str]:
        return set(re.findall(r"</(\w+)", self._cell.lower()))

    def _add_run(self, start: int, end: int) -> None:
        if self._hidden_by is None and start < end:
            self._runs.append((self._break, start, end))
            self._break = ""

    def _decoded(self, start: int, end: int) -> Iterator[tuple[str, int, int]]:
        pattern = _ENTITY_OR_SPACES if self._has_tags else _ENTITY_ALONE
        for match in pattern.finditer(self._cell, start, end):
            yield self._cell[start : match.start()], start, match.start()
            name, start = match[1], match.end()
            if name and name[0] != "#" and name not in html5:
                start = match.end() - len(name)
                yield "&", match.start(), start
            else:
                text = html.unescape(f"&{name}") if name else " "
                yield " " if text.isspace() else text, match.start(), start
        yield self._cell[start:end], start, end
