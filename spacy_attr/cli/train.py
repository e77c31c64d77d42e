"""`spacy-attr train`: its options, and the saved pipeline."""

from pathlib import Path
from typing import Annotated

import typer

from .messages import say
from .options import InventoryOption, Labelled, Lang, Model, TaskOption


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
) -> None:
    """Fine-tune on your own labels, and save a pipeline for --model."""
    from ..tables.files.atomic import atomic_path, check_output
    from ..tables.pipeline import load_base
    from .inputs import resolve_inventory
    from .reports import predict, print_scores
    from .tasks import read_labelled
    from .training import prepare_pipe, run_trainer, split

    inputs = [*files, dev, gazetteer, *(Path(p) for p in (model, inventory, vectors) if p)]
    check_output(output, inputs, folder=True)
    _check_replaceable(output)
    nlp = load_base(model, lang)
    task, docs = read_labelled(files, nlp, task_name)
    if dev is None:
        docs, held_out = split(docs, dev_share, seed)
    else:
        dev_task, held_out = read_labelled([dev], nlp, task_name)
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
    how = "Fine-tuning" if fine_tuning else "Training from scratch"
    say(f"{how} on {len(docs):,} {task.unit}, with {len(held_out):,} held out.")
    scores = {"before": task.score(predict(nlp, task, held_out))} if fine_tuning else {}
    run_trainer(nlp, task, docs, held_out, fine_tuning=fine_tuning, steps=steps, seed=seed)
    if held_out:
        scores["trained"] = task.score(predict(nlp, task, held_out))
        nlp.meta.setdefault("performance", {}).update(scores["trained"])
        print_scores(task, scores, len(held_out))
    with atomic_path(output) as folder:
        nlp.to_disk(folder)
    say(f"Saved. Use it with: spacy-attr annotate FILE --model {output}")


def _check_replaceable(folder: Path) -> None:
    """Only an empty folder or an earlier pipeline is replaced, so that no other file is lost."""
    import srsly

    present = {path.name for path in folder.glob("*")}
    if present:
        meta = srsly.read_json(folder / "meta.json") if "meta.json" in present else {}
        own = {"config.cfg", "meta.json", "tokenizer", "vocab", *meta.get("components", ())}
        if others := sorted(present - own if "components" in meta else present):
            raise ValueError(f"{folder} holds other files, such as {others[0]}. Name a new folder.")
