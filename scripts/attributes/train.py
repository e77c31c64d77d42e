"""Train the bundled selector with spaCy's trainer, and put its weights in the package."""

from typing import Any

import spacy
import torch
import typer
from spacy.cli.train import train

from spacy_attr.lang import bundled_path

from ..paths import CONFIGS, TRAINING, data_file
from . import corpus  # noqa: F401
from .meaning import fit_meaning


def main(max_steps: int | None = None) -> None:
    output = TRAINING / "release" / "attributes"
    overrides: dict = {"paths.dev": str(data_file("evaluation-only/general-pairs.tsv"))}
    if max_steps:
        overrides["training.max_steps"] = max_steps
    train(CONFIGS / "attributes-release.cfg", output, overrides=overrides)
    selector: Any = spacy.load(output / "model-last").get_pipe("attribute_selector")
    selector.network.composition.paraphrase[:] = torch.from_numpy(fit_meaning(selector.words))
    bundled_path("en", "attributes").write_bytes(selector.dump_model())


if __name__ == "__main__":
    typer.run(main)
