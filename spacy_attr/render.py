"""Heads and attributes as displaCy HTML."""

import zlib
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any, NamedTuple

from spacy import displacy
from spacy.tokens import Doc, Span

from .extensions import HEAD_LABEL, get_attributes, get_scored_heads

_HEAD_COLOR = "#ffd966"
_COLORS = ("#bfe3f7", "#c9efc3", "#e3d1f5", "#fbd0d9", "#bdeee6", "#d6dbfb", "#f6dcc6")
_MARK = (
    '<mark class="entity" style="background: {color}; color: #111; padding: 0.35em 0.5em; '
    'margin: 0 0.15em; border-radius: 0.35em; box-decoration-break: clone">{text}{captions}</mark>'
)
_CAPTION = (
    '<span style="font-size: 0.72em; margin-left: 0.6em; white-space: nowrap">'
    "<b>{label}</b> {detail}</span>"
)


class Note(NamedTuple):
    """Some characters of a text, and their caption."""

    start: int
    end: int
    label: str
    detail: str


def render(
    docs: Doc | Span | Iterable[Doc | Span], *, page: bool = False, jupyter: bool | None = None
) -> str:
    """HTML that marks each head, and each attribute with its noun, both with their scores.

    As with `displacy.render`, a notebook shows it at once, unless `jupyter` is False.
    """
    items = [docs] if isinstance(docs, Doc | Span) else docs
    return render_notes([(item.text, _notes(item)) for item in items], page=page, jupyter=jupyter)


def render_notes(texts: Iterable[tuple[str, Iterable[Note]]], **options: Any) -> str:
    """HTML for texts with their notes. The options are those of `displacy.render`."""
    marked = [{"text": text, "ents": list(_marks(text, notes))} for text, notes in texts]
    return displacy.render(marked, style="ent", manual=True, options={"template": _MARK}, **options)


def label_color(label: str) -> str:
    """The colour of a label's marks."""
    return (
        _HEAD_COLOR if label == HEAD_LABEL else _COLORS[zlib.crc32(label.encode()) % len(_COLORS)]
    )


def _marks(text: str, notes: Iterable[Note]) -> Iterator[dict[str, Any]]:
    """displaCy's entities cannot overlap, so notes that do share one mark."""
    groups: list[list[Note]] = []
    reach = 0
    for note in sorted(notes, key=lambda note: (note.start, -note.end)):
        if note.start >= reach:
            groups.append([])
        groups[-1].append(note)
        reach = max(reach, note.end)
    for group in groups:
        start, end = group[0].start, max(note.end for note in group)
        captions = "".join(_caption(text, note, (start, end)) for note in group)
        params = {"color": label_color(group[0].label), "captions": captions}
        yield {"start": start, "end": end, "label": "", "params": params}


def _notes(item: Doc | Span) -> Iterator[Note]:
    offset = item.start_char if isinstance(item, Span) else 0

    def note(span: Span, label: str, detail: str) -> Note:
        return Note(span.start_char - offset, span.end_char - offset, label, detail)

    for head, score in get_scored_heads(item):
        yield note(head, HEAD_LABEL, "" if score is None else f"{score:.2f}")
    for pair in get_attributes(item):
        value, noun = pair.adjective, pair.noun
        # A title with no type is its values' noun as a whole, which no caption need repeat.
        is_whole = noun.start <= value.start and value.end <= noun.end
        words = ["" if is_whole else f"of {noun.text}", "negated" * pair.negated]
        yield note(value, pair.label, f"{', '.join(filter(None, words))} {pair.score:.2f}")


def _caption(text: str, note: Note, bounds: tuple[int, int]) -> str:
    detail = note.detail if note[:2] == bounds else f"({text[note.start : note.end]}) {note.detail}"
    return _CAPTION.format(label=escape(note.label), detail=escape(detail))
