"""`spacy-attr evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from .messages import say
from .options import (
    CategoryList,
    Column,
    InventoryOption,
    Labelled,
    LabelledCategory,
    Lang,
    Model,
    TaskOption,
    UnmarkedOption,
    ValueColumns,
)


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
            help="Write the errors to a table, or a .txt of marked lines, to correct and train on.",
        ),
    ] = None,
    parser: Annotated[
        str | None,
        typer.Option(help="The pipeline for the root baseline. Default: an installed core one."),
    ] = None,
    column: Column = None,
    value_columns: ValueColumns = None,
    category_column: LabelledCategory = None,
    categories: CategoryList = None,
    task_name: TaskOption = None,
    unmarked: UnmarkedOption = None,
) -> None:
    """Score a model on labelled files, beside the baselines."""
    from ..formats.values import Columns, gold_labels, settle_categories
    from ..gold import NONE
    from ..tables.pipeline import find_pipe, load_pipeline, missing_model
    from .baselines import score_baselines
    from .inputs import resolve_inventory
    from .mistakes import choose_error_file, write_errors
    from .reports import predict, print_per_attribute, print_scores
    from .tasks import CATEGORIES, PAIRS, VALUES, check_option, offer_categories, read_labelled

    nlp = load_pipeline(model, lang, resolve_inventory(inventory))
    columns = Columns(column, value_columns or (), category_column)
    task, docs = read_labelled(files, nlp, task_name, unmarked, columns)
    check_option(task, "--categories", categories, CATEGORIES)
    if task is CATEGORIES:
        check_option(task, "--inventory", inventory, PAIRS)
        offer_categories(nlp, docs, categories)
    pipe = find_pipe(nlp, task.factory)
    if pipe is None:
        raise ValueError(missing_model(nlp, task.factory))
    inputs = [*files, categories, Path(inventory) if inventory else None]
    output = None if errors is None else choose_error_file(errors, task, docs, columns, inputs)
    labels = {label.upper(): label for doc in docs for label in gold_labels(doc)}
    labels.pop(NONE, None)
    if task is VALUES:
        settle_categories(docs, pipe.categories)
        # Values in text are scored in the files' own schema, unless the model has one.
        if inventory is None and pipe.inventory.built_in == "general":
            pipe.set_inventory(sorted(labels.values()))
    if unknown := sorted(labels.keys() - set(map(str.upper, pipe.labels))):
        say(f"The inventory lacks {', '.join(unknown)}, so those may be missed. See --inventory.")
    examples = predict(nlp, task, docs)
    own = task.score(examples)
    baselines = score_baselines(nlp, task, docs, with_bundled=model is not None, parser=parser)
    print_scores(task, {"model": own, **baselines}, len(docs))
    if task.name == PAIRS.name:
        print_per_attribute(task, own, docs)
    if output is not None:
        say(f"Errors written to {errors}: {write_errors(output, task, examples, columns):,}.")
