"""Counts in a tree: all attributes, one attribute, one of its nouns, a value, and its degree."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

from .mentions import NEGATIVE, NEUTRAL, POLARITIES, POSITIVE, Mention, Quote

N_QUOTES = 2


class Tally:
    """Counts some mentions. `positive`, `negative` and `neutral` count documents."""

    __slots__ = ("count", "documents", POSITIVE, NEGATIVE, NEUTRAL, "parts", "_said", "_quotes")

    def __init__(self) -> None:
        self.count = self.documents = self.positive = self.negative = self.neutral = 0
        self.parts: dict[Any, Tally] = {}
        self._said = dict.fromkeys((*POLARITIES, ""), 0)  # Mentions by their polarity.
        self._quotes: tuple[Quote, ...] = ()

    def part(self, key: Any) -> "Tally":
        """The tally of the mentions that have this key, made if it is new."""
        return self.parts.get(key) or self.parts.setdefault(key, Tally())

    def ranked(self) -> list[tuple[Any, "Tally"]]:
        """The parts, with the one in the most documents first."""
        return sorted(
            self.parts.items(), key=lambda item: (-item[1].documents, -item[1].count, item[0])
        )

    def add_document(self, mentions: list[Mention]) -> None:
        """Count the mentions that one document has."""
        self.count += len(mentions)
        self.documents += 1
        polarities = [mention.polarity for mention in mentions]
        for polarity in polarities:
            self._said[polarity] += 1
        self.positive += POSITIVE in polarities
        self.negative += NEGATIVE in polarities
        self.neutral += NEUTRAL in polarities

    def per_mention(self) -> "Tally":
        """A copy in which each mention is a document."""
        tally = copy(self)
        tally.documents = self.count
        tally.positive, tally.negative, tally.neutral = (self._said[name] for name in POLARITIES)
        tally.parts = {key: part.per_mention() for key, part in self.parts.items()}
        return tally

    def offer(self, quote: Quote) -> None:
        """Keep a quote if it is among the best of its polarity."""
        others = [kept for kept in self._quotes if kept.polarity != quote.polarity]
        rivals = [kept for kept in self._quotes if kept.polarity == quote.polarity]
        self._quotes = (*others, *_best([*rivals, quote]))

    def quotes(self, polarity: str | None = None) -> list[Quote]:
        """The best of a polarity. By default, one for each side if there are two."""
        if polarity:
            return _best(quote for quote in self._all_quotes() if quote.polarity == polarity)
        if self.positive and self.negative:
            sides = (POSITIVE, NEGATIVE) if self.positive >= self.negative else (NEGATIVE, POSITIVE)
            firsts = {quote.text: quote for side in sides for quote in self.quotes(side)[:1]}
            return list(firsts.values())
        return _best(self._all_quotes())

    def _all_quotes(self) -> Iterator[Quote]:
        yield from self._quotes
        for part in self.parts.values():
            yield from part._all_quotes()


def _best(quotes: Iterable[Quote]) -> list[Quote]:
    distinct: dict[str, Quote] = {}
    for quote in sorted(quotes):
        distinct.setdefault(quote.text, quote)
        if len(distinct) == N_QUOTES:
            break
    return list(distinct.values())
