"""`spacy-attr train`."""

from pathlib import Path
from typing import Annotated

import typer

from .messages import say
from .options import InventoryOption, Labelled, Lang, Model, TaskOption, UnmarkedOption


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
    task_name: TaskOption = None,
    unmarked: UnmarkedOption = None,
) -> None:
    """Fine-tune on your own labels, and save a pipeline for --model."""
    from ..tables.files.atomic import check_output
    from ..tables.pipeline import find_name, load_base
    from .inputs import resolve_inventory
    from .reports import predict, print_scores
    from .saving import check_replaceable, save_pipeline
    from .tasks import read_labelled
    from .training import prepare_pipe, run_trainer, split

    inputs = [*files, dev, gazetteer, *(Path(p) for p in (model, inventory, vectors) if p)]
    check_output(output, inputs, folder=True)
    nlp = load_base(model, lang)
    task, docs = read_labelled(files, nlp, task_name, unmarked)
    if dev is None:
        docs, held_out = split(docs, dev_share, seed)
    else:
        dev_task, held_out = read_labelled([dev], nlp, task_name, unmarked)
        if dev_task is not task:
            raise ValueError(f"{dev} labels {dev_task.name}, and the training files {task.name}.")
    fine_tuning = prepare_pipe(
        nlp,
        task,
        docs,
        scratch=scratch,
        vectors=vectors,
        gazetteer=gazetteer,
        inventory=resolve_inventory(inventory),
        seed=seed,
    )
    trained = str(find_name(nlp, task.factory))
    check_replaceable(output, nlp, trained)
    how = "Fine-tuning" if fine_tuning else "Training from scratch"
    say(f"{how} on {len(docs):,} {task.unit}, with {len(held_out):,} held out.")
    scores = {"before": task.score(predict(nlp, task, held_out))} if fine_tuning else {}
    run_trainer(nlp, task, docs, held_out, fine_tuning=fine_tuning, steps=steps, seed=seed)
    if held_out:
        scores["trained"] = task.score(predict(nlp, task, held_out))
        nlp.meta.setdefault("performance", {}).update(scores["trained"])
        print_scores(task, scores, len(held_out))
    save_pipeline(output, nlp, trained)
    say(f"Saved. Use it with: spacy-attr annotate FILE --model {output}")
