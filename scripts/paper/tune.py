"""Compare the training settings that the papers leave open. No test data is scored."""

from itertools import product
from pathlib import Path
from typing import Annotated

import typer
from wasabi import msg

from spacy_attr.formats.brackets import LabelledName
from spacy_attr.words.table import WordTable

from ..data.names import own_names
from . import data
from .hartung import ALL, SUBSETS, TABLE_2, Benchmark, load_benchmark
from .magnini import italian_study, queryner_study
from .runs import run_all, split_folds, spread
from .selection import Task, run_selector
from .training import BATCH_SIZE, EPOCHS, LEARN_RATE

Integers = Annotated[list[int], typer.Option(help="Repeat it for each value to try.")]
Floats = Annotated[list[float], typer.Option(help="Repeat it for each value to try.")]

app = typer.Typer()


@app.command()
def hartung(
    row: str,
    batch: Integers,
    rate: Floats,
    folds: int = 5,
    unit_vectors: bool = False,
    workers: int = 2,
) -> None:
    """P@1 and P@5 of a trained ROW over the first FOLDS of five folds of HeiPLAS-dev."""
    benchmark = _benchmark()
    labels, triples = benchmark.dev[ALL]
    chosen, grid = TABLE_2[row]._replace(unit_vectors=unit_vectors), list(product(batch, rate))
    jobs = {
        (size, step, fold): benchmark.job(
            chosen.changed({BATCH_SIZE: size, LEARN_RATE: step}),
            0,
            Task(labels, training),
            {ALL: Task(labels, held)},
        )
        for size, step in grid
        for fold, (training, held) in enumerate(split_folds(triples, 5)[:folds])
    }
    runs = run_all(run_selector, jobs, row, workers)
    lines = []
    for point in grid:
        scores = spread(run[ALL] for key, run in runs.items() if key[:2] == point)
        lines.append((*point, scores["p_at_1"]["mean"], scores["p_at_5"]["mean"]))
    msg.table(lines, header=("batch", "rate", "P@1", "P@5"))


@app.command()
def zero_shot(rate: Floats, workers: int = 2) -> None:
    """P@1 on each subset's triples in HeiPLAS-dev, after training on the rest of that file."""
    benchmark = _benchmark()
    jobs = {
        (step, name): benchmark.job(
            TABLE_2["full_additive"].changed({LEARN_RATE: step}),
            0,
            benchmark.without(name),
            {name: benchmark.dev[name]},
        )
        for step, name in product(rate, SUBSETS)
    }
    runs = run_all(run_selector, jobs, "zero-shot", workers)
    lines = [
        (step, *(round(runs[step, name][name]["p_at_1"], 4) for name in SUBSETS)) for step in rate
    ]
    msg.table(lines, header=("rate", *SUBSETS))


@app.command()
def magnini(
    epochs: Integers,
    rate: Floats,
    italian_gazetteer: Path | None = None,
    workers: int = 2,
) -> None:
    """The best model's F1 on QueryNER's validation split, or on 436 of our own Italian names."""
    if italian_gazetteer:
        names = [LabelledName(name.text, name.heads) for name in own_names("it")]
        study = italian_study(names, italian_gazetteer, 5)
    else:
        study = queryner_study(data.WORDS, "validation")
    grid = {(n, step): {EPOCHS: n, LEARN_RATE: step} for n, step in product(epochs, rate)}
    lines = [(*point, round(s["heads_f"], 4)) for point, s in study.score(grid, workers).items()]
    msg.table(lines, header=("epochs", "rate", "F1"))


def _benchmark() -> Benchmark:
    table = WordTable.load(data.WORDS)
    return load_benchmark(table, data.HEIPLAS_DEV, data.HEIPLAS_TEST, data.RATINGS)


if __name__ == "__main__":
    app()
