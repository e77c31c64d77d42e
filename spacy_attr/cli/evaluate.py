"""`spacy-attr evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from .messages import say
from .options import InventoryOption, Labelled, Lang, Model, TaskOption, UnmarkedOption


def evaluate(
    files: Labelled,
    model: Model = None,
    lang: Lang = None,
    inventory: InventoryOption = None,
    errors: Annotated[
        Path | None,
        typer.Option(
            "--errors",
            "--output",
            "-o",
            help="Write the errors to a table, or a .txt of names, to correct and train on.",
        ),
    ] = None,
    parser: Annotated[
        str | None,
        typer.Option(help="The pipeline for the root baseline. Default: an installed core one."),
    ] = None,
    task_name: TaskOption = None,
    unmarked: UnmarkedOption = None,
) -> None:
    """Score a model on labelled files, beside the baselines."""
    from ..gold import NONE
    from ..tables.pipeline import find_pipe, load_pipeline, missing_model
    from .baselines import score_baselines
    from .inputs import resolve_inventory
    from .mistakes import choose_error_file, write_errors
    from .reports import predict, print_per_attribute, print_scores
    from .tasks import HEADS, gold_labels, read_labelled

    nlp = load_pipeline(model, lang, resolve_inventory(inventory))
    task, docs = read_labelled(files, nlp, task_name, unmarked)
    pipe = find_pipe(nlp, task.factory)
    if pipe is None:
        raise ValueError(missing_model(nlp, task.factory))
    inputs = [*files, Path(inventory) if inventory else None]
    output = None if errors is None else choose_error_file(errors, task, inputs)
    known = {NONE, *map(str.upper, pipe.labels)}
    if unknown := sorted({label.upper() for doc in docs for label in gold_labels(doc)} - known):
        say(f"The inventory lacks {', '.join(unknown)}, so those count as wrong. See --inventory.")
    examples = predict(nlp, task, docs)
    own = task.score(examples)
    baselines = score_baselines(nlp, task, docs, with_bundled=model is not None, parser=parser)
    print_scores(task, {"model": own, **baselines}, len(docs))
    if task is not HEADS:
        print_per_attribute(own, docs)
    if output is not None:
        say(f"Errors written to {errors}: {write_errors(output, task, examples):,}.")
