"""Trains one pipe of a pipeline, in place, with spaCy's trainer and the users' configs."""

import random
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training.loop import train
from spacy.util import fix_random_seed, load_config, load_model_from_config, registry

from ..attributes.inventory import InventorySetting
from ..categories.files import read_categories
from ..formats.values import gold_labels
from ..lang import bundled_languages
from ..tables.layouts import normalise
from ..tables.pipeline import find_name
from ..training import config_path
from ..training.corpus import read_corpus
from .tasks import CATEGORIES, HEADS, PAIRS, Task, check_option

_SCORED_TRAINING_DOCS = 200


def split(docs: Sequence[Doc], share: float, seed: int) -> tuple[list[Doc], list[Doc]]:
    """Training and held-out Docs. A text's repeats stay together, and every label is learnt."""
    groups = defaultdict(list)
    for doc in docs:
        groups[normalise(doc.text)].append(doc)
    kept: list[Doc] = []
    held_out: list[Doc] = []
    seen: set[str] = set()
    for text in random.Random(seed).sample(sorted(groups), len(groups)):
        labels = {label.casefold() for doc in groups[text] for label in _labels(doc)}
        spare = kept and labels <= seen and len(held_out) < int(share * len(docs))
        (held_out if spare else kept).extend(groups[text])
        seen |= labels
    return kept, held_out


def write_corpora(folder: Path, docs: Sequence[Doc], held_out: Sequence[Doc]) -> dict[str, Any]:
    """Save the Docs for the config's readers, and give the overrides that name them."""
    parts = {"train": docs, "dev": held_out or docs[:_SCORED_TRAINING_DOCS]}
    for part, members in parts.items():
        DocBin(docs=members).to_disk(folder / f"{part}.spacy")
    return {f"paths.{part}": str(folder / f"{part}.spacy") for part in parts}


def choose_settings(
    task: Task,
    vectors: str | None,
    gazetteer: Path | None,
    inventory: InventorySetting | None,
    categories: Path | None,
) -> dict[str, Any]:
    """What the options ask of the pipe's `initialize`."""
    check_option(task, "--inventory", inventory, PAIRS)
    check_option(task, "--gazetteer", gazetteer, HEADS)
    check_option(task, "--categories", categories, CATEGORIES)
    labels = read_categories(categories) if categories else inventory
    settings = {"vectors": vectors, "gazetteer": gazetteer, "labels": labels}
    return {name: value for name, value in settings.items() if value is not None}


def make_trainer(
    nlp: Language, task: Task, overrides: dict[str, Any], settings: dict[str, Any], *, scratch: bool
) -> Language:
    """An initialized pipeline of one pipe, which it shares with `nlp`, whose others stay as is."""
    name = find_name(nlp, task.factory)
    scratch = scratch or "vectors" in settings
    fine_tuning = not scratch and bool(name or nlp.lang in bundled_languages(task.name))
    if not (fine_tuning or "vectors" in settings or nlp.lang in bundled_languages("words")):
        raise ValueError(
            f"There are no bundled word vectors for {nlp.lang!r}. Give a word2vec, GloVe or "
            "fastText file with --vectors."
        )
    if name and not fine_tuning:
        nlp.remove_pipe(name)
    if not (name and fine_tuning):
        name = task.factory
        nlp.add_pipe(name, config={"weights": "bundled" if fine_tuning else "scratch"})

    file = "heads-finetune.cfg" if task is HEADS and fine_tuning else f"{task.name}.cfg"
    config = load_config(config_path(file), overrides={**overrides, "nlp.lang": nlp.lang})
    settings = config.interpolate()["initialize"]["components"][task.factory] | settings
    config["nlp"]["pipeline"], config["components"] = [], {}
    trainer = load_model_from_config(config, vocab=nlp.vocab, auto_fill=True)
    trainer.tokenizer = nlp.tokenizer
    pipe: Any = trainer.add_pipe(name, source=nlp)
    fix_random_seed(config["system"]["seed"])
    examples = read_corpus(trainer, "train")
    # Not trainer.initialize, as an inventory need not fit into a config.
    pipe.initialize(lambda: examples, nlp=trainer, **settings)
    _run_callback(trainer, "initialize", "after_init")
    return trainer


def run_trainer(trainer: Language) -> None:
    """The last weights are kept, so the held-out score is not a best of several."""
    train(trainer, stdout=sys.stderr, stderr=sys.stderr)
    _run_callback(trainer, "training", "before_to_disk")


def _labels(doc: Doc) -> list[str]:
    return [*gold_labels(doc), *(name for name, value in doc.cats.items() if value)]


def _run_callback(trainer: Language, section: str, name: str) -> None:
    registry.resolve({name: trainer.config.interpolate()[section][name]})[name](trainer)
