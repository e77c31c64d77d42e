"""The title teacher's network, which marks a title in full."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from spacy_attr.formats.marks import Mark, MarkedText, Range, title_mark

from ...data.labels import Labelled
from .layers import (
    HEAD,
    Labels,
    PieceEncoder,
    Span,
    SpanTagger,
    characters,
    cover,
    gold_spans,
    mean,
)

ENCODER = "intfloat/e5-small-v2"
# A name or a category is learnt if it is seen this often, and a choice of labels if this often.
COMMON_NAME, COMMON_CHOICE = 5, 50
# A name or a category is given if it is at least this likely.
LIKELY = 0.3
LONGEST_NOUN = 3


class Prediction(NamedTuple):
    """A marked text, and the teacher's doubt: the marks' surprisal, allowing for length."""

    labelled: Labelled
    doubt: float


class Classes(NamedTuple):
    """What the teacher chooses among. The first name and the first category stand for rare ones."""

    title_labels: list[Labels]
    query_labels: list[Labels]
    names: list[tuple[str, str]]
    categories: list[str]

    @classmethod
    def of(cls, titles: Sequence[Labelled], queries: Sequence[Labelled]) -> "Classes":
        """Those that are common enough to learn."""
        marks = [mark for title in titles for mark in title.marked.marks]
        choices = _common([mark.labels for mark in marks], COMMON_CHOICE)
        names = [(mark.labels[0], mark.name) for mark in marks if mark.name]
        return cls(
            [HEAD, *sorted({*choices, *(mark.labels[:1] for mark in marks)})],
            [HEAD, *sorted({mark.labels for query in queries for mark in query.marked.marks})],
            [("", ""), *_common(names, COMMON_NAME)],
            ["", *_common([title.category for title in titles if title.category], COMMON_NAME)],
        )


class TitleTeacher(PieceEncoder):
    """Finds a title's spans, and then says more of each value. Queries are a side task."""

    def __init__(self, classes: Classes) -> None:
        super().__init__(ENCODER)
        self.classes, width = classes, self.width
        self.titles = SpanTagger(width, classes.title_labels)
        self.queries = SpanTagger(width, classes.query_labels)
        self.name = nn.Linear(width, len(classes.names))
        self.category = nn.Linear(width, len(classes.categories))
        # Whether a value is negated, and whether it is of a part; then the edges of that noun.
        self.flags = nn.Linear(width, 2)
        self.noun = nn.Linear(width, 2 * width)
        self.distances = nn.Embedding(33, 2, _weight=torch.zeros(33, 2))
        self._name_ids = {name: i for i, name in enumerate(classes.names)}
        self._category_ids = {name: i for i, name in enumerate(classes.categories)}

    def loss(self, batch: Sequence[Labelled], *, queries: bool) -> Tensor:
        """The mean loss of a batch of titles, or of queries."""
        states, mask, pieces = self([item.marked.text for item in batch])
        spans = [gold_spans(item.marked, ranges) for item, ranges in zip(batch, pieces)]
        if queries:
            return self.queries.loss(states, mask, spans) / len(batch)
        categories = torch.tensor([self._category_ids.get(item.category, 0) for item in batch])
        scores = self.category(mean(mask[:, None], states)[:, 0])
        loss = self.titles.loss(states, mask, spans)
        loss = loss + 0.5 * cross_entropy(scores, categories, reduction="sum")
        marks = [(i, mark) for i, item in enumerate(batch) for mark in item.marked.marks]
        if not marks:
            return loss / len(batch)
        places = [(i, *cover(pieces[i], mark[:2])) for i, mark in marks]
        names, flags, nouns = self._describe(states, mask, places)
        gold_names = [self._name_ids.get((mark.labels[0], mark.name or ""), 0) for _, mark in marks]
        gold_flags = [[bool(mark.details.get("negated")), bool(mark.noun)] for _, mark in marks]
        covers = [cover(pieces[i], mark.noun) if mark.noun else (-100, -99) for i, mark in marks]
        gold_nouns = torch.tensor(covers) - torch.tensor([0, 1])
        return (
            loss
            + 0.4 * cross_entropy(names, torch.tensor(gold_names), reduction="sum")
            + binary_cross_entropy_with_logits(
                flags, torch.tensor(gold_flags) * 1.0, reduction="sum"
            )
            + 0.5 * cross_entropy(nouns, gold_nouns, reduction="sum")
        ) / len(batch)

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        """A batch of titles marked in full."""
        states, mask, pieces = self(texts)
        spans, surprisals = self.titles.decode(states, mask)
        values = [[span for span in row if span[2] != HEAD] for row in spans]
        marks = self._mark(states, mask, pieces, values)
        chances, categories = self.category(mean(mask[:, None], states)[:, 0]).softmax(1).max(1)
        found = []
        for i, (text, ranges) in enumerate(zip(texts, pieces)):
            heads = tuple(characters(ranges, a, b) for a, b, labels in spans[i] if labels == HEAD)
            category = self.classes.categories[categories[i] if chances[i] >= LIKELY else 0]
            # A rare category is mostly named by the head.
            category = category or "".join(text[a:b].lower() for a, b in heads[:1])
            labelled = Labelled(MarkedText(text, tuple(marks[i]), heads), category)
            found.append(Prediction(labelled, surprisals[i] / math.sqrt(len(ranges))))
        return found

    def _describe(
        self, states: Tensor, mask: Tensor, values: list[tuple[int, int, int]]
    ) -> tuple[Tensor, Tensor, Tensor]:
        """For values as text, first piece and end: scores of names, flags and nouns' edges."""
        texts, firsts, ends = torch.tensor(values).T
        places = torch.arange(mask.shape[1])
        inside = (firsts[:, None] <= places) & (places < ends[:, None])
        context = states[texts]
        vectors = mean(inside[:, None], context)[:, 0]
        nouns = context @ self.noun(vectors).view(len(values), -1, 2) / 8
        nouns = nouns + self.distances((places - ends[:, None]).clamp(-16, 16) + 16)
        nouns = nouns.masked_fill((inside | ~mask[texts])[..., None], -30)
        return self.name(vectors), self.flags(vectors), nouns

    def _mark(
        self, states: Tensor, mask: Tensor, pieces: list[list[Range]], values: list[list[Span]]
    ) -> list[list[Mark]]:
        marks: list[list[Mark]] = [[] for _ in values]
        flat = [(i, *span) for i, row in enumerate(values) for span in row]
        if not flat:
            return marks
        names, flags, nouns = self._describe(states, mask, [value[:3] for value in flat])
        chances, name_ids = (part.tolist() for part in names.softmax(1).max(1))
        for k, (negated, of_part) in enumerate((flags > 0).tolist()):
            i, first, end, labels = flat[k]
            label, name = self.classes.names[name_ids[k]]
            noun = None
            if of_part and end - first < len(pieces[i]):
                spans = (nouns[k, :, :1] + nouns[k, :, 1]).triu().tril(LONGEST_NOUN - 1)
                start, last = divmod(int(spans.masked_fill(spans == 0, -99).argmax()), len(spans))
                if last < len(pieces[i]) and (last < first or start >= end):
                    noun = characters(pieces[i], start, last + 1)
            given = name if label in labels and chances[k] >= LIKELY else None
            place = characters(pieces[i], first, end)
            marks[i].append(title_mark(*place, labels, given, noun, negated=negated))
        return marks


def _common(items: list, least: int) -> list:
    return sorted(item for item, count in Counter(items).items() if count >= least)
