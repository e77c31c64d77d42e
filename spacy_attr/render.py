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


class _Note(NamedTuple):
    span: Span
    label: str
    detail: str
    color: str


def render(
    docs: Doc | Span | Iterable[Doc | Span], *, page: bool = False, jupyter: bool | None = None
) -> str:
    """HTML that marks each head, and each attribute with its noun, both with their scores.

    As with `displacy.render`, a notebook shows it at once, unless `jupyter` is False.
    """
    items = [docs] if isinstance(docs, Doc | Span) else docs
    return displacy.render(
        [{"text": item.text, "ents": list(_marks(item))} for item in items],
        style="ent",
        manual=True,
        page=page,
        jupyter=jupyter,
        options={"template": _MARK},
    )


def _marks(item: Doc | Span) -> Iterator[dict[str, Any]]:
    """displaCy's entities cannot overlap, so notes that do share one mark."""
    offset = item.start_char if isinstance(item, Span) else 0
    groups: list[list[_Note]] = []
    reach = 0
    for note in sorted(_notes(item), key=lambda note: (note.span.start, -note.span.end)):
        if note.span.start >= reach:
            groups.append([])
        groups[-1].append(note)
        reach = max(reach, note.span.end)
    for notes in groups:
        start, end = notes[0].span.start_char, max(note.span.end_char for note in notes)
        captions = "".join(_caption(note, (start, end)) for note in notes)
        params = {"color": notes[0].color, "captions": captions}
        yield {"start": start - offset, "end": end - offset, "label": "", "params": params}


def _notes(item: Doc | Span) -> Iterator[_Note]:
    for head, score in get_scored_heads(item):
        yield _Note(head, HEAD_LABEL, "" if score is None else f"{score:.2f}", _HEAD_COLOR)
    for pair in get_attributes(item):
        label = str(pair.label)
        detail = f"of {pair.noun.text}{', negated' * pair.negated} {pair.score:.2f}"
        color = _COLORS[zlib.crc32(label.encode()) % len(_COLORS)]
        yield _Note(pair.adjective, label, detail, color)


def _caption(note: _Note, bounds: tuple[int, int]) -> str:
    whole = (note.span.start_char, note.span.end_char) == bounds
    detail = note.detail if whole else f"({note.span.text}) {note.detail}"
    return _CAPTION.format(label=escape(note.label), detail=escape(detail))
