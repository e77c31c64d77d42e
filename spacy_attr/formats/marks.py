r"""Texts with their values marked: `{Navy|COLOR} [jacket] with {red|COLOR>zip} zip`.

A mark is `{value|ATTRIBUTE}`. `A/B` means that either attribute is right, `!` before it that the
value is negated, `:name` after it gives a more specific name, and `>noun` names the part that the
value describes. Heads are in brackets. A text's own braces and brackets follow a backslash.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..attributes.kinds import KINDS, TYPE_KIND
from ..doc.spans import locate, split_tokens
from ..gold import NONE, GoldPair, set_gold_heads, set_gold_pairs
from .brackets import trim

Range = tuple[int, int]

_SIGNS = re.compile(r"\\([\\{}\[\]])|\{((?:\\.|[^\\{}])*)\|([^{}|]*)\}|([{}\[\]])")
_ESCAPED = re.compile(r"\\([\\{}\[\]])")
_SPECIAL = re.compile(r"[{}\[\]]|\\(?=[\\{}\[\]]|$)")
_ATTRIBUTES = re.compile(r"\s*(!?)([^:>]*)(?::([^>]*))?(?:>(.*))?")


class Mark(NamedTuple):
    """A value, as a range of characters. Without a noun, it is the product's own.

    `details` are those of `spacy_attr.gold.set_gold_pairs`.
    """

    start: int
    end: int
    labels: tuple[str, ...]
    name: str | None = None
    noun: Range | None = None
    details: Mapping[str, Any] = {}


class MarkedText(NamedTuple):
    """A text with its values and heads. With `known`, only those attributes are fully marked."""

    text: str
    marks: tuple[Mark, ...]
    heads: tuple[Range, ...] = ()
    known: tuple[str, ...] | None = None


def title_mark(
    start: int,
    end: int,
    labels: tuple[str, ...],
    name: str | None = None,
    noun: Range | None = None,
    *,
    negated: bool = False,
) -> Mark:
    """A value in a title, of the product or of the part that `noun` names."""
    details = {"own": noun is None, "part": noun is not None, "negated": negated}
    stated = {"predicative": False, "hypothetical": False, "polarity": None}
    kind = {"kind": labels[0].upper()} if labels and labels[0].upper() in KINDS else {}
    return Mark(start, end, labels, name, noun, {**details, **stated, **kind})


def parse_marks(line: str) -> MarkedText:
    """Read one text."""
    text, done, opened = "", 0, None
    heads, found = [], []
    for match in _SIGNS.finditer(line):
        text, done = text + line[done : match.start()], match.end()
        escaped, value, attributes, sign = match.groups()
        if escaped:
            text += escaped
        elif attributes is not None:
            start, text = len(text), text + _ESCAPED.sub(r"\1", value)
            if not value.strip():
                raise ValueError(f"the mark {match[0]} has no value")
            found.append((*trim(text, start, len(text)), attributes))
        elif sign == "[" and opened is None:
            opened = len(text)
        elif sign == "]" and opened is not None:
            heads.append(trim(text, opened, len(text)))
            opened = None
        else:
            raise ValueError(
                rf"unexpected {sign}. A mark is {{value|ATTRIBUTE}}; write a text's own as \{sign}"
            )
    if opened is not None:
        raise ValueError(r"a [ is never closed. Write a text's own bracket as \[")
    text += line[done:]
    return MarkedText(text, tuple(_mark(text, *item) for item in found), tuple(heads))


def to_marks(marked: MarkedText) -> str:
    """Write one text on one line. Of marks and heads that overlap, the first is written."""
    text = marked.text
    signs = [(start, end, "[", "]") for start, end in marked.heads]
    for start, end, labels, name, noun, details in marked.marks:
        attributes = "!" * bool(details.get("negated")) + "/".join(labels)
        attributes += f":{name}" if name else ""
        attributes += f">{text[noun[0] : noun[1]]}" if noun else ""
        signs.append((start, end, "{", f"|{attributes}}}"))
    parts, done = list[str](), 0
    for start, end, opening, closing in sorted(signs):
        if start >= done:
            parts += _escape(text[done:start]), opening, _escape(text[start:end]), closing
            done = end
    return re.sub(r"[\r\n]", " ", "".join(parts) + _escape(text[done:]))


def make_marked_doc(
    nlp: Language, marked: MarkedText, inventory: Mapping[str, Sequence[str]] | None = None
) -> Doc:
    """A gold Doc, whose tokens are split wherever a mark needs it.

    A head that no mark covers is a type that is no value of the inventory.
    """
    doc = nlp.make_doc(marked.text)
    marks = list(marked.marks)
    covered = {mark[:2] for mark in marks}
    marks += [type_mark(*head, (NONE,)) for head in marked.heads if head not in covered]
    marks.sort(key=lambda mark: mark[:2])
    ranges = [*(mark[:2] for mark in marks), *(mark.noun for mark in marks if mark.noun)]
    split_tokens(doc, {offset for pair in ranges for offset in pair})
    product = locate(doc, *marked.heads[0]) if marked.heads else doc[:]
    pairs = [
        GoldPair(locate(doc, start, end), locate(doc, *noun) if noun else product, labels)
        for start, end, labels, _, noun, _ in marks
    ]
    details = [mark.details for mark in marks]
    set_gold_pairs(doc, pairs, inventory=inventory, details=details, known=marked.known)
    if marked.known is None:
        set_gold_heads(doc, [locate(doc, *head) for head in marked.heads])
    return doc


def type_mark(start: int, end: int, labels: tuple[str, ...]) -> Mark:
    """A product's type, as a value of these attributes."""
    mark = title_mark(start, end, labels)
    return mark._replace(details={**mark.details, "kind": TYPE_KIND})


def find_value(text: str, value: str) -> list[Range]:
    """Where a value stands in a text, in any case and spacing, and not inside a word or number."""
    words = value.split()
    if not words:
        return []
    guards = [_guard(words[0][0], "(?<!{})"), _guard(words[-1][-1], "(?!{})")]
    pattern = guards[0] + r"\s*".join(map(re.escape, words)) + guards[1]
    return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]


def mark_values(text: str, values: Mapping[str, Iterable[str]]) -> tuple[MarkedText, list[str]]:
    """A title marked from a shop's columns, and the values that it lacks.

    `values` has the attributes that are known; one with no value is absent. An attribute that has
    a value which the title lacks may be there in other words, so it counts as unknown.
    """
    labels: dict[Range, list[str]] = {}
    known, lacking = [], []
    for attribute, texts in values.items():
        found = {value: find_value(text, value) for value in texts}
        for place in {place for places in found.values() for place in places}:
            labels.setdefault(place, []).append(attribute)
        lacking += [value for value, places in found.items() if not places]
        if all(found.values()):
            known.append(attribute)
    marks = [Mark(*place, tuple(labels[place]), details={"own": True}) for place in sorted(labels)]
    return MarkedText(text, tuple(marks), known=tuple(known)), lacking


def _mark(text: str, start: int, end: int, attributes: str) -> Mark:
    match = _ATTRIBUTES.fullmatch(attributes)
    assert match
    negated, labels, name, part = (group and group.strip() for group in match.groups())
    if not labels:
        raise ValueError(f"the value {text[start:end]!r} has no attribute")
    noun = None
    if part:
        places = [(a, b) for a, b in find_value(text, part) if b <= start or end <= a]
        if not places:
            raise ValueError(f"the part {part!r} of {text[start:end]!r} is not in the text")
        noun = min(places, key=lambda place: max(place[0] - end, 2 * (start - place[1])))
    names = tuple(filter(None, map(str.strip, labels.split("/"))))
    return title_mark(start, end, names, name or None, noun, negated=bool(negated))


def _guard(edge: str, lookaround: str) -> str:
    if edge.isalpha():
        return lookaround.format(r"[^\W\d_]")
    return lookaround.format(r"\d") if edge.isdigit() else ""


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
