"""Fine-tune an encoder on the labelled titles (`train`), and have it mark the rest."""

from functools import partial
from random import Random

import torch
import typer

from spacy_attr.formats.marks import MarkedText

from ...data.labels import Labelled, read_written, write_labels
from ...data.queryner import training_queries
from ...data.reviews import overlap
from ...data.rewriting import retype_title
from ...data.titles import SOURCES, labelled_titles, real_titles
from .network import Classes, TitleTeacher
from .running import FOLDER, batches, f1, fit, run

WEIGHTS = FOLDER / "model.pt"
EPOCHS, QUERY_EPOCHS = 4, 3
BATCH, QUERY_BATCH = 32, 64
LEARN_RATE = 2.5e-4
HELD_OUT = 300
# How many titles of one source are marked at most, and the share of those that is sure enough.
PER_SOURCE, SURE_SHARE = 20_000, 0.75

app = typer.Typer()


@app.command()
def train() -> None:
    """Train, save, and print scores on held-out titles."""
    torch.manual_seed(0)
    random = Random(0)
    labelled = random.sample(labelled_titles(), len(labelled_titles()))
    titles = labelled[HELD_OUT:] + list(read_written("en-titles"))
    queries = [Labelled(query, "") for query in training_queries()]
    teacher, steps = TitleTeacher(Classes.of(titles, queries)), []
    for epoch in range(EPOCHS):
        retyped = [Labelled(retype_title(marked, random), category) for marked, category in titles]
        tasks = [(retyped, BATCH), (queries, QUERY_BATCH)][: 1 + (epoch >= EPOCHS - QUERY_EPOCHS)]
        losses = [
            partial(teacher.loss, batch, queries=items is queries)
            for items, size in tasks
            for batch in batches(teacher, items, [item.marked.text for item in items], size, random)
        ]
        steps += random.sample(losses, len(losses))
    fit(teacher, steps, LEARN_RATE)
    FOLDER.mkdir(parents=True, exist_ok=True)
    torch.save({"classes": list(teacher.classes), "weights": teacher.state_dict()}, WEIGHTS)
    for name, score in _score(teacher, [item.marked for item in labelled[:HELD_OUT]]).items():
        print(f"{name}: {100 * score:.1f}")


@app.command()
def mark() -> None:
    """Mark the unlabelled titles. Each source's surer ones are kept apart from the rest."""
    teacher = _load()
    labelled = {item.marked.text for item in labelled_titles()}
    sure, unsure = list[Labelled](), list[Labelled]()
    for source in SOURCES:
        texts = [title.text for title in real_titles(source) if title.text not in labelled]
        texts = Random(0).sample(texts, min(PER_SOURCE, len(texts)))
        found = sorted(run(teacher, teacher.predict, texts), key=lambda item: item.doubt)
        cut = int(SURE_SHARE * len(found))
        sure += [item.labelled for item in found[:cut]]
        unsure += [item.labelled for item in found[cut:]]
    write_labels(FOLDER / "en-titles.jsonl", sure, with_text=True)
    write_labels(FOLDER / "en-titles-unsure.jsonl", unsure, with_text=True)


@app.command()
def complete() -> None:
    """Add values to the written titles that have only a head.

    Those in which the teacher finds the same head are also kept apart, as fully marked.
    """
    teacher, written = _load(), [item.marked for item in read_written("en-long-titles")]
    completed, agreed = list[Labelled](), list[Labelled]()
    for own, found in zip(written, run(teacher, teacher.predict, [t.text for t in written])):
        marked, category = found.labelled
        marks = (m for m in marked.marks if not any(overlap(m[:2], head) for head in own.heads))
        completed.append(Labelled(own._replace(marks=tuple(marks)), category))
        agreed += [found.labelled] * (marked.heads == own.heads)
    write_labels(FOLDER / "en-long-titles.jsonl", completed, with_text=True)
    write_labels(FOLDER / "en-long-titles-agreed.jsonl", agreed, with_text=True)
    print(f"The teacher finds the same head in {len(agreed):,} of {len(written):,} titles.")


def _load() -> TitleTeacher:
    saved = torch.load(WEIGHTS, weights_only=True)
    teacher = TitleTeacher(Classes(*saved["classes"]))
    teacher.load_state_dict(saved["weights"])
    return teacher


def _score(teacher: TitleTeacher, gold: list[MarkedText]) -> dict[str, float]:
    found = [item.labelled.marked for item in run(teacher, teacher.predict, [t.text for t in gold])]
    score = partial(f1, gold, found)
    return {
        "Span F1": score(lambda text: (mark[:2] for mark in text.marks)),
        "With labels": score(lambda text: ((mark[:2], mark.labels[0]) for mark in text.marks)),
        "Specific names": score(lambda text: ((m[:2], m.name) for m in text.marks if m.name)),
        "Parts": score(lambda text: ((m[:2], m.noun) for m in text.marks if m.noun)),
        "Head accuracy": sum(a.heads == b.heads for a, b in zip(gold, found)) / len(gold),
    }


if __name__ == "__main__":
    app()
