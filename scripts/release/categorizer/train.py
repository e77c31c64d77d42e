"""Train a bundled categorizer with spaCy's trainer, and put its weights in the package."""

from pathlib import Path
from statistics import fmean
from typing import Any

import spacy
import torch
import typer
from spacy.cli.train import train

from ...paths import TRAINING
from ..bundling import bundle
from ..english_start import FROM_ENGLISH
from . import shops  # noqa: F401
from .dev import bare_names, dev_shops, make_examples

# What differs from the config, which is the English one. Italian has far less to learn from.
SETTINGS: dict[str, dict[str, Any]] = {"en": {}, "it": {"training.max_steps": 300, **FROM_ENGLISH}}
# About what suits the dev shops, for when they are not at hand.
USUAL_TEMPERATURE = 1.3


def main(lang: str, max_steps: int | None = None) -> None:
    # Matrices are multiplied in bfloat16 where the processor has it.
    torch.set_float32_matmul_precision("medium")
    output = TRAINING / "release" / f"categories-{lang}"
    overrides = {"nlp.lang": lang, **SETTINGS[lang]}
    overrides |= {"training.max_steps": max_steps} if max_steps else {}
    train(Path(__file__).with_suffix(".cfg"), output, overrides=overrides)
    nlp = spacy.load(output / "model-last")
    categorizer: Any = nlp.get_pipe("product_categorizer")
    temperatures = []
    for rows in dev_shops(lang).values():
        categorizer.set_categories(bare_names(rows))
        categorizer.calibrate(make_examples(nlp, rows))
        temperatures.append(categorizer.temperature)
    categorizer.cfg["temperature"] = round(fmean(temperatures or [USUAL_TEMPERATURE]), 2)
    categorizer.set_categories([])
    bundle(categorizer)


if __name__ == "__main__":
    typer.run(main)
