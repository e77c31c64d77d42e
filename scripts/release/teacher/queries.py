"""Fine-tune a larger encoder on QueryNER alone, and have it find the heads of made-up queries."""

from collections.abc import Sequence
from functools import partial
from random import Random

import torch
from torch import Tensor

from spacy_attr.formats.marks import MarkedText

from ...data.labels import Labelled, write_labels
from ...data.queryner import read_queries, training_queries
from .layers import HEAD, Labels, PieceEncoder, SpanTagger, characters, gold_spans
from .made_up import made_up_queries
from .running import FOLDER, batches, f1, fit, run

ENCODER = "sentence-transformers/all-mpnet-base-v2"
EPOCHS, BATCH, LEARN_RATE = 3, 64, 1e-4


class QueryTeacher(PieceEncoder):
    """Tags heads, with QueryNER's other labels as a side task."""

    def __init__(self, labels: list[Labels]) -> None:
        super().__init__(ENCODER)
        self.heads = SpanTagger(self.width, [HEAD])
        self.spans = SpanTagger(self.width, [HEAD, *labels])

    def loss(self, batch: Sequence[MarkedText]) -> Tensor:
        """The mean loss of both tasks."""
        states, mask, pieces = self([query.text for query in batch])
        spans = list(map(gold_spans, batch, pieces))
        heads = [[span for span in row if span[2] == HEAD] for row in spans]
        loss = self.heads.loss(states, mask, heads) + self.spans.loss(states, mask, spans)
        return loss / len(batch)

    def predict(self, texts: Sequence[str]) -> list[MarkedText]:
        """A batch of queries with their heads."""
        states, mask, pieces = self(texts)
        return [
            MarkedText(text, (), tuple(characters(ranges, first, end) for first, end, _ in spans))
            for text, ranges, spans in zip(texts, pieces, self.heads.decode(states, mask)[0])
        ]


def main() -> None:
    """Each labelled query has the way in which it was made as its category."""
    torch.manual_seed(0)
    random, queries, dev = Random(0), training_queries(), read_queries("validation")
    teacher = QueryTeacher(sorted({mark.labels for query in queries for mark in query.marks}))
    steps = []
    for _ in range(EPOCHS):
        found = batches(teacher, queries, [query.text for query in queries], BATCH, random)
        steps += [partial(teacher.loss, batch) for batch in random.sample(found, len(found))]
    fit(teacher, steps, LEARN_RATE)
    label = partial(run, teacher, teacher.predict)
    score = f1(dev, label([query.text for query in dev]), lambda query: query.heads)
    print(f"Head F1 on QueryNER validation: {100 * score:.1f}", flush=True)
    labelled = [Labelled(q, way) for way, texts in made_up_queries().items() for q in label(texts)]
    write_labels(FOLDER / "en-queries.jsonl", labelled, with_text=True)


if __name__ == "__main__":
    main()
