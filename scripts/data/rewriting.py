"""New marked texts from old ones: retyped as other people would, or with other values."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from string import ascii_lowercase

from spacy_attr.attributes.kinds import TYPE_KIND
from spacy_attr.formats.marks import Mark, MarkedText, Range, title_mark

from .wording import Wording

# The characters from a start to an end, and what takes their place.
Edit = tuple[int, int, str]

_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_SEPARATOR = re.compile(r", | - | \| | (?=\()|(?<=\)) ")
_ASCII_RUN = re.compile(r"[ -~]+")
_OPTIONS = (*("SIZE", "COLOR") * 4, "VOLUME", "MATERIAL", "DIMENSIONS", "COUNT")
_LISTED = ("COLOR", "MATERIAL", "FLAVOR", "PREPARATION", "AUDIENCE")
_ENTITIES = {"&": "&amp;", "'": "&#39;"}


def rewrite(marked: MarkedText, edits: Iterable[Edit]) -> MarkedText:
    """Apply edits. One that overlaps an earlier one, or straddles a range's edge, is left out.

    What is put in at an edge lies outside its range.
    """
    ranges = [*marked.heads, *(r for mark in marked.marks for r in (mark[:2], mark.noun) if r)]
    edges = {edge for pair in ranges for edge in pair}
    parts, done, shifts = list[str](), 0, []
    for start, end, text in sorted(edits):
        if start >= done and edges.isdisjoint(range(start + 1, end)):
            parts += marked.text[done:start], text
            shifts.append((start, end, len(text) - (end - start)))
            done = end

    def move(pair: Range) -> Range:
        first, last = pair[:2]
        return (
            first + sum(by for _, end, by in shifts if end <= first),
            last + sum(by for start, _, by in shifts if start < last),
        )

    marks = tuple(
        Mark(*move(mark[:2]), mark.labels, mark.name, mark.noun and move(mark.noun), mark.details)
        for mark in marked.marks
    )
    text = "".join(parts) + marked.text[done:]
    return MarkedText(text, marks, tuple(map(move, marked.heads)), marked.known)


def insert(
    marked: MarkedText, at: int, before: str, value: str, after: str, mark: Mark
) -> MarkedText:
    """Put in a value with a mark like this one, at an offset that lies inside no other."""
    moved, start = rewrite(marked, [(at, at, before + value + after)]), at + len(before)
    return moved._replace(marks=(*moved.marks, mark._replace(start=start, end=start + len(value))))


def join(texts: Sequence[MarkedText], separator: str) -> MarkedText:
    """Texts one after another. It is fully marked as far as the first is."""
    marks, heads, shift = list[Mark](), list[Range](), 0
    for text in texts:
        for start, end, labels, name, noun, details in text.marks:
            noun = noun and (noun[0] + shift, noun[1] + shift)
            marks.append(Mark(start + shift, end + shift, labels, name, noun, details))
        heads += [(start + shift, end + shift) for start, end in text.heads]
        shift += len(text.text) + len(separator)
    joined = separator.join(text.text for text in texts)
    return MarkedText(joined, tuple(marks), tuple(heads), texts[0].known)


def typo(text: str, random: Random) -> list[Edit]:
    """Drop, add, replace or swap a letter in one word of four or more letters, if there is one."""
    words = list(_LONG_WORD.finditer(text))
    if not words:
        return []
    word = random.choice(words)
    at, letter = random.randrange(word.start(), word.end() - 1), random.choice(ascii_lowercase)
    first, second = text[at], text[at + 1]
    typed = random.choice([second, first + letter + second, first + letter, second + first])
    return [(at, at + 2, typed)]


def recase(marked: MarkedText, random: Random) -> MarkedText:
    """Mostly as it is, but at times in lower, upper or title case."""
    case = random.choices([None, str.lower, str.upper, _title_case], [72, 17, 3, 8])[0]
    if case is None:
        return marked
    return marked._replace(text=_ASCII_RUN.sub(lambda match: case(match[0]), marked.text))


def retype_title(marked: MarkedText, random: Random) -> MarkedText:
    """A title as another shop's feed might give it: other separators, case, entities and typos."""
    text, edits, chance = marked.text, [], random.random()
    if chance < 0.25:
        sign = random.choices(
            [" ", ",", "|", "-", "/", " | ", ", ", " - "], [9, 3, 1, 1, 1, 1, 1, 1]
        )[0]
        for match in _SEPARATOR.finditer(text):
            if match[0] != " ":
                edits.append((*match.span(), sign))
            elif len(sign) == 1 and sign != " ":
                edits.append((*match.span(), ""))
    elif chance < 0.27:
        edits += [(i, i + 1, _ENTITIES[sign]) for i, sign in enumerate(text) if sign in _ENTITIES]
    if random.random() < 0.08:
        edits += typo(text, random)
    return recase(rewrite(marked, edits) if edits else marked, random)


class Recombiner:
    """Swaps and adds values, drawn from other titles' values of the same kind."""

    def __init__(
        self, titles: Iterable[tuple[MarkedText, str]], more: dict[str, list[str]], wording: Wording
    ) -> None:
        """`titles` come with their categories. `more` has further values for some labels."""
        self._more, self._wording = more, wording
        self._alike: dict[tuple, list[str]] = defaultdict(list)
        self._short: dict[str, list[str]] = defaultdict(list)
        self._parts: list[tuple[str, str, Mark]] = []
        self._in_category: dict[str, list[tuple[str, Mark]]] = defaultdict(list)
        for marked, category in titles:
            for mark in marked.marks:
                value = marked.text[mark.start : mark.end]
                self._alike[mark.labels, mark.name].append(value)
                if len(mark.labels) == 1 and value.count(" ") <= (mark.labels[0] != "SIZE"):
                    self._short[mark.labels[0]].append(value)
                if mark.noun and mark.noun[0] == mark.end + 1 and mark.labels:
                    self._parts.append((value, marked.text[slice(*mark.noun)], mark))
                if not (mark.noun or mark.details.get("negated") or "BRAND" in mark.labels):
                    self._in_category[category].append((value, mark))

    def swap(self, marked: MarkedText, random: Random, share: float) -> MarkedText:
        """About this share of the values replaced."""
        edits = []
        for mark in marked.marks:
            if mark.labels and TYPE_KIND not in mark.labels and random.random() < share:
                more = self._more.get(mark.labels[0]) if random.random() < 0.4 else None
                if options := more or self._alike.get((mark.labels, mark.name)):
                    edits.append((mark.start, mark.end, random.choice(options)))
        return rewrite(marked, edits)

    def stuff(self, marked: MarkedText, category: str, random: Random) -> MarkedText:
        """With a tail of the category's values, and the type named again, as keyword sellers do."""
        options = self._in_category.get(category)
        if not options or not marked.heads:
            return marked
        separator = random.choice([" ", " ", " ", ", ", " | "])
        head = marked.text[slice(*marked.heads[0])]
        for _ in range(random.randint(1, 3)):
            for place, (value, mark) in enumerate(random.choices(options, k=random.randint(1, 3))):
                marked = insert(
                    marked, len(marked.text), " " if place else separator, value, "", mark
                )
            if random.random() < 0.6:
                again = random.choice([head, head.split()[-1], category.title()])
                marked = insert(marked, len(marked.text), " ", again, "", Mark(0, 0, (TYPE_KIND,)))
        return marked

    def add_variant(self, marked: MarkedText, random: Random) -> MarkedText:
        """With a variant's options at the end, as exports write them, often with no spaces."""
        separator = random.choices(
            ["-", ",", "/", "|", " - ", " / ", "_", " "], [6, 3, 2, 2, 2, 2, 1, 2]
        )[0]
        labels = random.sample(_OPTIONS, random.choice((1, 2, 2, 3)))
        for label in dict.fromkeys(labels):
            if options := self._short.get(label):
                mark = title_mark(0, 0, (label,))
                marked = insert(
                    marked, len(marked.text), separator, random.choice(options), "", mark
                )
        return marked

    def add_alternative(self, marked: MarkedText, random: Random) -> MarkedText:
        """With a second value joined to one of its colours, materials, flavours or preparations."""
        marks = [mark for mark in marked.marks if mark.labels and mark.labels[0] in _LISTED]
        if not marks:
            return marked
        mark, joiner = random.choice(marks), random.choice(self._wording.alternatives)
        options = self._short.get(mark.labels[0])
        return (
            insert(marked, mark.end, joiner, random.choice(options), "", mark)
            if options
            else marked
        )

    def add_part(self, marked: MarkedText, random: Random) -> MarkedText:
        """With another title's part, and its value, after the type or at the end."""
        if not marked.heads or not self._parts:
            return marked
        value, noun, mark = random.choice(self._parts)
        if mark.labels[0] in ("COLOR", "MATERIAL", "SHAPE") and random.random() < 0.6:
            label = random.choice(("COLOR", "MATERIAL", "SHAPE"))
            value, mark = (
                random.choice(self._short.get(label) or [value]),
                title_mark(0, 0, (label,)),
            )
        lead = random.choice([*self._wording.with_part, " - ", ", "])
        is_word = lead in self._wording.with_part
        at = marked.heads[0][1] if is_word and random.random() < 0.6 else len(marked.text)
        marked = insert(marked, at, lead, value, f" {noun}", mark)
        start, end = marked.marks[-1][:2]
        part = title_mark(start, end, mark.labels, mark.name, (end + 1, end + 1 + len(noun)))
        return marked._replace(marks=(*marked.marks[:-1], part))

    def add_count(self, marked: MarkedText, random: Random) -> MarkedText:
        """As a multipack of its weight or volume, or else with a count of pieces at the end."""
        count, mark = (
            str(random.choice((1, 1, 2, 3, 4, 6, 10, 12, 24, 50))),
            title_mark(0, 0, ("COUNT",)),
        )
        measures = [own for own in marked.marks if own.labels in (("WEIGHT",), ("VOLUME",))]
        if any("COUNT" in own.labels for own in marked.marks):
            return marked
        if not measures:
            pieces = count + random.choice(self._wording.pieces)
            return insert(marked, len(marked.text), " ", pieces, "", mark)
        times = random.choice([" x ", " X ", " x ", "x", " × "])
        if random.random() < 0.5:
            return insert(marked, measures[0].start, "", count, times, mark)
        return insert(
            marked, measures[0].end, times.replace("x", " x").replace("  ", " "), count, "", mark
        )


def _title_case(text: str) -> str:
    return " ".join(word[:1].upper() + word[1:].lower() for word in text.split(" "))
