"""From a batch of Docs to its results: find values, rank them, and keep the best reading."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc
from torch import Tensor

from ..doc.joined import Result
from ..doc.records import text_of
from ..words.cache import Reader
from ..words.pieces import Pieces, read_pieces
from ..words.table import WordTable
from .choosing import choose
from .finders import Candidate
from .finding import NO_SPANS, Links, Values, encode, link, propose
from .kinds import (
    FLAG_COLUMNS,
    FLAGS,
    KINDS,
    MODIFIER,
    OWN,
    PART,
    POLARITIES,
    POLARITY_COLUMNS,
)
from .listed import Match, weigh_matches
from .phrases import Phrase, Ranked, rank
from .ranking import InventoryRanker

# A listed example beats NONE by this logit.
_LISTED_MARGIN = 2.5
_DIGIT = re.compile(r"\d")
_UNIT_AFTER_NUMBER = re.compile(r"(?<=\d)(?=[^\W\d_]{2,}\b|[gGlLmMwWvV]\b)")


class Found(NamedTuple):
    """A Doc's text, its results, and the offsets at which its tokens must be split for them."""

    text: str
    pairs: list[Result]
    cuts: list[int]


class Settings(NamedTuple):
    """How logits become labels."""

    top_k: int
    threshold: float
    temperature: float


class TextReader:
    """Reads Docs with one state of the selector's weights. Threads can share it."""

    def __init__(self, ranker: InventoryRanker, finder_words: WordTable, reader: Reader) -> None:
        self._ranker, self._words, self._reader = ranker, finder_words, reader
        self._finder = ranker.network.finder
        self._reads_context = ranker.network.context is not None

    def find(self, docs: Sequence[Doc], settings: Settings) -> list[Found]:
        """The pairs that the model's own finder gives."""
        found = [Found(text_of(doc), [], []) for doc in docs]
        pieces = read_pieces(docs, self._words)
        if not len(pieces.ids):
            return found
        assert self._finder is not None
        encoded = encode(self._finder, self._reader, docs, pieces)
        listed = self._ranker.listed
        forced, listings = listed.find(pieces) if listed else (NO_SPANS, [])
        values = propose(self._finder, encoded, forced, search=True)
        if not len(values.first):
            return found
        links = link(self._finder, encoded, values)
        places = locate_links(pieces, values, links)
        phrases = spell_links([own.text for own in found], places, links.nameless)
        matches = weigh_matches(values, listings) if listings else []
        ranked = self._rank(phrases, values.context[links.values], settings, links, matches)
        kept = choose(values, links, ranked, matches, any_kind=self._reads_context)
        results = self._results(places[kept, 1:], ranked, kept)
        _add_fields(results, values.fields[links.values[kept]].numpy())
        self._hand_out(results, places[kept, 0].tolist(), found)
        for index, offset in _cuts(pieces, values, links, kept):
            found[index].cuts.append(offset)
        return found

    def label(
        self, docs: Sequence[Doc], given: Sequence[Sequence[Candidate]], settings: Settings
    ) -> list[Found]:
        """Results for pairs that were found in another way."""
        found = [Found(text_of(doc), [], []) for doc in docs]
        owners = [index for index, pairs in enumerate(given) for _ in pairs]
        pairs = [pair for pairs in given for pair in pairs]
        if not pairs:
            return found
        spans = [(docs[i][p[0] : p[1]], docs[i][p[2] : p[3]]) for i, p in zip(owners, pairs)]
        places = np.array([(a.start_char, a.end_char, n.start_char, n.end_char) for a, n in spans])
        values = self._describe(docs, np.array(owners), np.array(pairs, np.intp)[:, :2])
        context = None if values is None else values.context[values.forced]
        ranked = self._rank([(a.text, n.text) for a, n in spans], context, settings)
        results = self._results(places, ranked, np.arange(len(pairs)))
        if values is not None:
            _add_fields(results, values.fields[values.forced].numpy())
        for pair, result in zip(pairs, results):
            result.update(negated=bool(pair.negated), predicative=bool(pair.predicative))
        self._hand_out(results, owners, found)
        return found

    def _describe(
        self, docs: Sequence[Doc], owners: np.ndarray, tokens: np.ndarray
    ) -> Values | None:
        if self._finder is None or not self._reads_context:
            return None
        pieces = read_pieces(docs, self._words)
        spans = pieces.rows_of(owners[:, None], tokens) - [0, 1]
        if (spans[:, 0] > spans[:, 1]).any():  # A value that is only whitespace has no context.
            return None
        encoded = encode(self._finder, self._reader, docs, pieces)
        return propose(self._finder, encoded, spans, search=False)

    def _rank(
        self,
        phrases: Sequence[Phrase],
        context: Tensor | None,
        settings: Settings,
        links: Links | None = None,
        matches: Sequence[Match] = (),
    ) -> Ranked:
        ranker, parts = self._ranker, []
        n_labels = len(ranker.labels)
        for block in ranker.blocks(len(phrases)):
            logits, known = ranker.logits(
                phrases[block], None if context is None else context[block]
            )
            logits /= settings.temperature
            if matches and links is not None:
                _favour(logits.numpy(), known, links.values[block], matches, n_labels)
            parts.append(rank(logits, known, n_labels, settings.top_k, settings.threshold))
        return parts[0] if len(parts) == 1 else Ranked(*map(np.concatenate, zip(*parts)))

    def _hand_out(self, results: list[Result], owners: Sequence[int], found: list[Found]) -> None:
        """Give each Doc its results. A label settles its value's kind, and any closed list."""
        kinds, closed = self._ranker.kinds, self._ranker.closed_lists
        for result, index in zip(results, owners):
            label, (text, pairs, _) = result["label"], found[index]
            # The small of "a small room" is no letter size.
            if label in kinds and (kinds[label], result.get("kind")) != ("SIZE", MODIFIER):
                result["kind"] = kinds[label]
            if label in closed:
                result["canonical"] = closed[label](text[result["start"] : result["end"]])
            pairs.append(result)

    def _results(self, places: np.ndarray, ranked: Ranked, rows: np.ndarray) -> list[Result]:
        names, scores = (
            self._ranker.labels[ranked.columns[rows]].tolist(),
            ranked.scores[rows].tolist(),
        )
        return [
            {
                "start": start,
                "end": end,
                "noun_start": noun_start,
                "noun_end": noun_end,
                "label": best[0] if labelled else None,
                "score": odds[0],
                "ranking": list(zip(best, odds)),
            }
            for (start, end, noun_start, noun_end), labelled, best, odds in zip(
                places.tolist(), ranked.labelled[rows].tolist(), names, scores
            )
        ]


def locate_links(pieces: Pieces, values: Values, links: Links) -> np.ndarray:
    """For each link: its Doc, and the characters of its value and of its noun."""
    first, last = values.first[links.values], values.last[links.values]
    starts, ends = pieces.starts, pieces.ends
    columns = (
        pieces.docs_of(first),
        starts[first],
        ends[last],
        starts[links.first],
        ends[links.last],
    )
    return np.column_stack(columns)


def spell_links(texts: Sequence[str], places: np.ndarray, nameless: np.ndarray) -> list[Phrase]:
    """Each link's value and noun as the ranker reads them. A whole passage is no noun for it."""
    return [
        (_spaced(texts[doc][a:b]), "" if whole else texts[doc][c:d])
        for (doc, a, b, c, d), whole in zip(places.tolist(), nameless.tolist())
    ]


def _spaced(value: str) -> str:
    """A measure such as 350ml has no vector, but its unit has."""
    return _UNIT_AFTER_NUMBER.sub(" ", value) if _DIGIT.search(value) else value


def _favour(
    logits: np.ndarray,
    known: np.ndarray,
    values: np.ndarray,
    matches: Sequence[Match],
    n_labels: int,
) -> None:
    """Apply the listed examples to a block of logits."""
    rows: dict[int, list[int]] = {}
    for row, value in enumerate(values.tolist()):
        rows.setdefault(value, []).append(row)
    for value, column, bonus, certain in dict.fromkeys(matches):
        for row in rows.get(value, ()):
            scores = logits[row]
            scores[column] += bonus
            if certain:
                known[row] = True
                scores[n_labels:].clip(max=scores[column] - _LISTED_MARGIN, out=scores[n_labels:])


def _add_fields(results: list[Result], fields: np.ndarray) -> None:
    """Add each result's kind, and whichever of its flags and polarity are not the default."""
    flags = fields[:, FLAG_COLUMNS] > 0
    flags[:, PART] &= ~flags[:, OWN]
    flags[:, OWN] = False
    for row, column in zip(*(axis.tolist() for axis in flags.nonzero())):
        results[row][FLAGS[column]] = True
    polarities = fields[:, POLARITY_COLUMNS].argmax(axis=1)
    for row in polarities.nonzero()[0].tolist():
        results[row]["polarity"] = POLARITIES[polarities[row]]
    for result, kind in zip(results, fields[:, POLARITY_COLUMNS.stop :].argmax(axis=1).tolist()):
        result["kind"] = KINDS[kind]


def _cuts(pieces: Pieces, values: Values, links: Links, kept: np.ndarray) -> list[tuple[int, int]]:
    """The Doc and offset of each edge of a result that lies inside a token."""
    chosen = links.values[kept]
    edges = np.concatenate(
        [values.first[chosen], values.last[chosen] + 1, links.first[kept], links.last[kept] + 1]
    )
    edges = edges[(edges > 0) & (edges < len(pieces.ids))]
    edges = edges[pieces.tokens[edges] == pieces.tokens[edges - 1]]
    return list(zip(pieces.docs_of(edges).tolist(), pieces.starts[edges].tolist()))
