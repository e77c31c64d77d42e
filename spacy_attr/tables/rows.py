"""The findings of whole rows, each from one or more texts and its category's attributes."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ..facets.families import Materials
from .descriptions import Statement, fill_gaps, lead_in, split_statements, stated_pairs
from .findings import Findings, drop_unsure, shifted
from .markup import VisibleText
from .runner import Runner


class _Row(NamedTuple):
    texts: list[VisibleText]
    title: int
    later: dict[int, list[Statement]]  # The texts after the title, by their places.


class RowReader(NamedTuple):
    """Reads a row's first text as its title, and lets the later ones fill its gaps.

    With `every_pair`, the later texts are read whole and all their pairs are kept.
    """

    runner: Runner
    read_doc: Callable[[Doc], Findings]
    threshold: float
    every_pair: bool

    def read(
        self, cells: Sequence[Sequence[str]], categories: Sequence[str | None]
    ) -> list[Findings]:
        """The findings of each row's cells, given the key of each row's category."""
        places: dict[str | None, list[int]] = {}
        for place, category in enumerate(categories):
            places.setdefault(category, []).append(place)
        found: dict[int, Findings] = {}
        for category, members in places.items():
            rows = [self._split(cells[place]) for place in members]
            titles = self._run((row.texts[row.title].text for row in rows), category, True)
            for row in () if self.every_pair else rows:
                head = titles[row.texts[row.title].text].head
                row.later.update({i: lead_in(text, head) for i, text in row.later.items()})
            parts = (s.lead + s.text for row in rows for text in row.later.values() for s in text)
            later = self._run(parts, category, False)
            for place, row in zip(members, rows):
                found[place] = self._join(row, titles[row.texts[row.title].text], later)
        return [found[place] for place in range(len(cells))]

    def _split(self, cells: Sequence[str]) -> _Row:
        texts = list(map(VisibleText, cells))
        later = {
            place: self._statements(cell.text)
            for place, cell in enumerate(texts)
            if place and cell.text.strip()
        }
        title = 0
        # A second name may stand in for an empty title, but a description cannot.
        if later and not texts[0].text.strip() and len(later[min(later)]) == 1:
            del later[title := min(later)]
        return _Row(texts, title, later)

    def _statements(self, text: str) -> list[Statement]:
        # The runner refuses a text that is too long only if it gets it whole.
        if self.every_pair or len(text) > self.runner.nlp.max_length:
            return [Statement(0, text)]
        return list(split_statements(text, self.runner.lang))

    def _run(self, texts: Iterable[str], category: str | None, titles: bool) -> dict[str, Findings]:
        """Variants share their titles, and descriptions their boilerplate, so each is read once."""
        distinct = list(dict.fromkeys(texts))
        outcomes = self.runner.run(distinct, self.read_doc, category, only_pairs=not titles)
        return {
            text: drop_unsure(outcome, self.threshold, keep_pairs=self.every_pair)
            if isinstance(outcome, Findings)
            else Findings(error=outcome.reason)
            for text, outcome in zip(distinct, outcomes)
        }

    def _join(self, row: _Row, title: Findings, later: dict[str, Findings]) -> Findings:
        pairs, error, lang = title.pairs, title.error, self.runner.lang
        if pairs is None:
            return title._replace(texts=row.texts)
        if row.title:
            pairs = [shifted(pair, row.title, 0) for pair in pairs]
        # Without a head, any noun of the title may be the product.
        product = title.head or row.texts[row.title].text
        for source, statements in row.later.items():
            offered = []
            for statement in statements:
                start, text, lead = statement
                error = error or later[lead + text].error
                found = statement.own_part(later[lead + text].pairs or [])
                kept = found if self.every_pair else stated_pairs(text, found, product, lang)
                offered += [shifted(pair, source, start) for pair in kept]
            if self.every_pair:
                pairs = pairs + offered
            elif offered:
                pairs = fill_gaps(pairs, offered, Materials(self.runner.selector.words, lang))
        return title._replace(pairs=pairs, error=error, texts=row.texts, title=row.title)
