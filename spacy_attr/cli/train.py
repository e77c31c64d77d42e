"""`spacy-attr train`."""

import tempfile
from pathlib import Path
from typing import Annotated, Any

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


def train(
    files: Labelled,
    output: Annotated[Path, typer.Option("--output", "-o", help="The new pipeline's folder.")],
    lang: Lang = None,
    model: Model = None,
    inventory: InventoryOption = None,
    gazetteer: Annotated[
        Path | None, typer.Option(help="For heads: unlabelled names of your domain, one a line.")
    ] = None,
    vectors: Annotated[
        str | None,
        typer.Option(help="A word2vec, GloVe or fastText file, or vocab. Implies --scratch."),
    ] = None,
    scratch: Annotated[
        bool, typer.Option("--scratch", help="Start from random weights, not trained ones.")
    ] = False,
    dev: Annotated[Path | None, typer.Option(help="Score on this file, not on a share.")] = None,
    dev_share: Annotated[
        float, typer.Option(min=0, max=0.9, help="The share held out for scoring.")
    ] = 0.2,
    steps: Annotated[
        int | None, typer.Option(min=1, help="Updates to make. Default: by the corpus's size.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="For the split and the training.")] = 0,
    column: Column = None,
    value_columns: ValueColumns = None,
    category_column: LabelledCategory = None,
    categories: CategoryList = None,
    task_name: TaskOption = None,
    unmarked: UnmarkedOption = None,
) -> None:
    """Fine-tune on your own labels, and save a pipeline for --model."""
    from ..formats.values import Columns
    from ..tables.files.atomic import check_output
    from ..tables.pipeline import load_base
    from .inputs import resolve_inventory
    from .reports import note_fall, predict, print_scores
    from .saving import check_replaceable, save_pipeline
    from .tasks import PAIRS, read_labelled
    from .training import choose_settings, make_trainer, run_trainer, split, write_corpora

    inputs = [*files, dev, gazetteer, categories]
    inputs += [Path(path) for path in (model, inventory, vectors) if path]
    check_output(output, inputs, folder=True)
    nlp = load_base(model, lang)
    columns = Columns(column, value_columns or (), category_column)
    task, docs = read_labelled(files, nlp, task_name, unmarked, columns)
    if dev is None:
        docs, held_out = split(docs, dev_share, seed)
    else:
        dev_task, held_out = read_labelled([dev], nlp, task_name, unmarked, columns)
        if dev_task.name != task.name:
            raise ValueError(f"{dev} labels {dev_task.name}, and the training files {task.name}.")
        task = dev_task
    settings = choose_settings(task, vectors, gazetteer, resolve_inventory(inventory), categories)
    with tempfile.TemporaryDirectory(prefix="spacy-attr-") as folder:
        overrides = write_corpora(Path(folder), docs, held_out)
        overrides |= {"system.seed": seed, "training.max_steps": steps or 0}
        trainer = make_trainer(nlp, task, overrides, settings, scratch=scratch)
        name = trainer.pipe_names[0]
        pipe: Any = trainer.get_pipe(name)
        check_replaceable(output, nlp, name)
        if task.name == PAIRS.name:
            say(f"The inventory: {', '.join(pipe.labels)}.")
            if pipe.network.finder is None and "parser" not in nlp.pipe_factories.values():
                say(
                    f"Nothing finds pairs in {nlp.lang!r} text, so this pipeline will label only "
                    "ready-made ones. Train on marked text, or give a --model that has a parser."
                )
        how = "Training from scratch" if pipe.starts_anew else "Fine-tuning"
        say(f"{how} on {len(docs):,} {task.unit}, with {len(held_out):,} held out.")
        if not held_out:
            say("So the scores below are on training data, and the model is not calibrated.")
        scores = {} if pipe.starts_anew else {"before": task.score(predict(nlp, task, held_out))}
        run_trainer(trainer)
    if held_out:
        scores["trained"] = task.score(predict(nlp, task, held_out))
        nlp.meta.setdefault("performance", {}).update(scores["trained"])
        print_scores(task, scores, len(held_out))
        if "before" in scores:
            note_fall(task, scores["before"], scores["trained"])
    save_pipeline(output, nlp, name)
    say(f"Saved. Use it with: spacy-attr annotate FILE --model {output}")
