"""Train a bundled selector with spaCy's trainer, and put its weights in the package."""

from typing import Any

import spacy
import torch
import typer
from spacy.cli.train import train

from ...paths import CONFIGS, TRAINING
from ..bundling import bundle
from ..english_start import FROM_ENGLISH
from . import corpus, meaning  # noqa: F401

# For each stage of the workflow, what differs from the config.
SETTINGS: dict[str, dict[str, Any]] = {
    "en": {},
    "en-finish": {
        "system.seed": 1,
        "training.max_steps": 500,
        "training.optimizer.learn_rate.initial_rate": 0.0005,
        **FROM_ENGLISH,
    },
    "it": {
        "nlp.lang": "it",
        "training.max_steps": 2000,
        "training.optimizer.learn_rate.initial_rate": 0.002,
        **FROM_ENGLISH,
    },
}


def main(stage: str, max_steps: int | None = None) -> None:
    # Matrices are multiplied in bfloat16 where the processor has it.
    torch.set_float32_matmul_precision("medium")
    output = TRAINING / "release" / f"attributes-{stage}"
    overrides = {"corpora.train.stage": stage, **SETTINGS[stage]}
    overrides |= {"training.max_steps": max_steps} if max_steps else {}
    train(CONFIGS / "attributes-release.cfg", output, overrides=overrides)
    selector: Any = spacy.load(output / "model-last").get_pipe("attribute_selector")
    # The dev titles are scored in `retail`, but the default inventory is `general`.
    selector.set_inventory("general")
    bundle(selector)


if __name__ == "__main__":
    typer.run(main)
