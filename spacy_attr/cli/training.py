"""Trains one pipe of a pipeline, in place, through spaCy's trainer."""

import math
import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training.loop import train
from spacy.util import fix_random_seed, load_config, load_model_from_config

from ..attributes.inventory import InventorySetting
from ..gold import NONE, get_gold_pairs
from ..lang import bundled_languages
from ..tables.layouts import normalise
from ..tables.pipeline import find_name, find_pipe
from .messages import say
from .rehearsal import with_rehearsal
from .tasks import HEADS, Task, gold_labels

CONFIGS = Path(__file__).parent / "configs"

_EPOCHS = 10
_MAX_STEPS = 5_000
_EXAMPLE_VALUES = 10


def split(docs: Sequence[Doc], share: float, seed: int) -> tuple[list[Doc], list[Doc]]:
    """Training and held-out Docs. A text's repeats stay together, and every label is learnt."""
    groups = defaultdict(list)
    for doc in docs:
        groups[normalise(doc.text)].append(doc)
    kept: list[Doc] = []
    held_out: list[Doc] = []
    seen: set[str] = set()
    for text in random.Random(seed).sample(sorted(groups), len(groups)):
        labels = {label.casefold() for doc in groups[text] for label in gold_labels(doc)}
        spare = kept and labels <= seen and len(held_out) < int(share * len(docs))
        (held_out if spare else kept).extend(groups[text])
        seen |= labels
    return kept, held_out


def prepare_pipe(
    nlp: Language,
    task: Task,
    docs: Sequence[Doc],
    *,
    scratch: bool,
    vectors: str | None,
    gazetteer: Path | None,
    inventory: InventorySetting | None,
    seed: int,
) -> bool:
    """Give the pipeline an initialized pipe for the task. Returns whether it is fine-tuned."""
    if task is HEADS and inventory is not None:
        raise ValueError("--inventory is for labelled pairs, and these files label heads.")
    if task is not HEADS and gazetteer is not None:
        raise ValueError("--gazetteer is for heads, and these files label pairs.")
    fix_random_seed(seed)
    name = find_name(nlp, task.factory)
    fine_tuning = not (scratch or vectors) and bool(
        name or nlp.lang in bundled_languages(task.name)
    )
    if fine_tuning and name:
        # However a saved pipe began, its weights are now the ones to keep.
        nlp.get_pipe(name).from_scratch = False  # type: ignore[attr-defined]
    else:
        if not vectors and nlp.lang not in bundled_languages("words"):
            raise ValueError(
                f"There are no bundled word vectors for {nlp.lang!r}. Give a word2vec, GloVe or "
                "fastText file with --vectors."
            )
        if name:
            nlp.remove_pipe(name)
        nlp.add_pipe(task.factory, config={"weights": "bundled" if fine_tuning else "scratch"})
    pipe = find_pipe(nlp, task.factory)
    settings: dict[str, Any] = {"vectors": vectors or "bundled"}
    if task is HEADS:
        settings["gazetteer"] = gazetteer
    elif inventory is not None or not fine_tuning:
        settings["labels"] = inventory or _examples_by_label(docs)
    examples = [task.make_example(nlp, doc) for doc in docs]
    pipe.initialize(lambda: examples, nlp=nlp, **settings)
    if task is not HEADS:
        say(f"The inventory: {', '.join(pipe.labels)}.")
        if nlp.lang not in bundled_languages("finder") and not find_name(nlp, "parser"):
            say(
                f"Finding pairs in {nlp.lang!r} text needs a parser, so this pipeline will label "
                "only ready-made pairs. For text, give a pipeline with a parser as --model."
            )
    return fine_tuning


def run_trainer(
    nlp: Language,
    task: Task,
    docs: Sequence[Doc],
    held_out: Sequence[Doc],
    *,
    fine_tuning: bool,
    steps: int | None,
    seed: int,
) -> None:
    """The last weights are kept, so the held-out score is not a best of several."""
    config = load_config(CONFIGS / f"{task.name}-{'finetune' if fine_tuning else 'scratch'}.cfg")
    training = config["training"]
    by_size = math.ceil(_EPOCHS * len(docs) / training["batcher"]["size"])
    steps = steps or max(training["max_steps"], min(by_size, _MAX_STEPS))
    training.update(seed=seed, max_steps=steps, eval_frequency=math.ceil(steps / 5))
    if not held_out:
        say("With nothing held out, the scores below are on training data.")
    config["nlp"] = {"lang": nlp.lang, "pipeline": []}
    scored = held_out or docs[:200]
    if fine_tuning and task is not HEADS:
        docs = with_rehearsal(nlp, find_pipe(nlp, task.factory), docs, seed)
    with tempfile.TemporaryDirectory(prefix="spacy-attr-") as folder:
        for part, examples in (("train", docs), ("dev", scored)):
            config["paths"][part] = str(Path(folder, f"{part}.spacy"))
            DocBin(docs=examples).to_disk(config["paths"][part])
        # The trainer sees this one pipe, so the pipeline's others stay as they are.
        trainer = load_model_from_config(config, vocab=nlp.vocab, auto_fill=True)
        trainer.tokenizer = nlp.tokenizer
        trainer.add_pipe(str(find_name(nlp, task.factory)), source=nlp)
        train(trainer, stdout=sys.stderr, stderr=sys.stderr)


def _examples_by_label(docs: Sequence[Doc]) -> dict[str, list[str]]:
    """A new model's inventory: the labels in use, each known by some of its adjectives too."""
    spellings: dict[str, str] = {}
    adjectives: dict[str, dict[str, None]] = defaultdict(dict)
    for doc in docs:
        for adjective, _, labels in get_gold_pairs(doc) or ():
            for label in labels:
                if label.upper() != NONE:
                    adjectives[spellings.setdefault(label.casefold(), label)][adjective.text] = None
    return {label: list(words)[:_EXAMPLE_VALUES] for label, words in sorted(adjectives.items())}
