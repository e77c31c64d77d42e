"""English constructions that the prose has too few of, made from its own words and sentences."""

import re
from collections.abc import Container, Sequence
from random import Random

from spacy_attr.formats.marks import Mark, MarkedText

from ...data.rewriting import rewrite
from .prose_episodes import IN_A_PHRASE

_SUBJECT = re.compile(r"\b(?:the|our|my) ([a-z]+) (was|is|were|are) ", re.IGNORECASE)
_PLURAL = {"was": "were", "is": "are"}


class Constructions:
    """Draws phrases with several adjectives, and sentences with two subjects."""

    def __init__(
        self, texts: Sequence[MarkedText], describing: Container[str], random: Random
    ) -> None:
        self._random = random
        self._pairs = [
            (marked.text[mark.start : mark.end], marked.text[slice(*mark.noun)])
            for marked in texts
            for mark in marked.marks
            if mark.noun
            and mark.noun[0] == mark.end + 1
            and marked.text[mark.start : mark.end] in describing
        ]
        self._clauses = [
            (marked, match)
            for marked in texts
            if (match := _SUBJECT.search(marked.text))
            and any(mark.noun == match.span(1) for mark in marked.marks)
        ]

    def stacked(self) -> MarkedText:
        """A bare phrase, such as "the tall grey tower". Its adjectives are as common as in text."""
        random = self._random
        pairs = random.sample(self._pairs, random.choice((2, 2, 2, 3)))
        text, ranges = random.choice(("", "a ", "a ", "the ", "the ")), []
        for adjective in dict.fromkeys(adjective for adjective, _ in pairs):
            ranges.append((len(text), len(text) + len(adjective)))
            text += f"{adjective} "
        noun = pairs[-1][1]
        place = len(text), len(text + noun)
        marks = (Mark(*at, (), None, place, IN_A_PHRASE) for at in ranges)
        return MarkedText(text + noun, tuple(marks))

    def two_subjects(self) -> MarkedText:
        """A sentence whose subject has gained another before it, which shares its predicates."""
        random = self._random
        (marked, match), (_, other) = random.sample(self._clauses, 2)
        start, added = match.start(1), f"{other[1]} and {random.choice(('the ', 'the ', ''))}"
        verb = _PLURAL.get(match[2], match[2])
        marked = rewrite(marked, [(start, start, added), (*match.span(2), verb)])
        shared = (
            mark._replace(labels=(), name=None, noun=(start, start + len(other[1])))
            for mark in marked.marks
            if mark.noun and mark.noun[0] == start + len(added) < mark.start
        )
        return marked._replace(marks=(*marked.marks, *shared))
