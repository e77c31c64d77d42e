"""Train the bundled selector with spaCy's trainer, and put its weights in the package."""

from typing import Any

import spacy
import torch
import typer
from spacy.cli.train import train

from spacy_attr.lang import bundled_path

from ...paths import CONFIGS, TRAINING
from . import corpus, meaning  # noqa: F401


def main(max_steps: int | None = None) -> None:
    # Matrices are multiplied in bfloat16 where the processor has it.
    torch.set_float32_matmul_precision("medium")
    output = TRAINING / "release" / "attributes"
    overrides = {"training.max_steps": max_steps} if max_steps else {}
    train(CONFIGS / "attributes-release.cfg", output, overrides=overrides)
    selector: Any = spacy.load(output / "model-last").get_pipe("attribute_selector")
    # The dev titles are scored in `retail`, but the default inventory is `general`.
    selector.set_inventory("general")
    bundled_path("en", "attributes").write_bytes(selector.dump_model())


if __name__ == "__main__":
    typer.run(main)
