"""Train the bundled selector with spaCy's trainer, and put its weights in the package."""

import spacy
import typer
from spacy.cli.train import train

from spacy_attr.pretrained import bundled_path

from ..paths import CONFIGS, TRAINING, data_file
from . import corpus  # noqa: F401


def main(max_steps: int | None = None) -> None:
    output = TRAINING / "release" / "attributes"
    overrides: dict = {"paths.dev": str(data_file("evaluation-only/general-pairs.tsv"))}
    if max_steps:
        overrides["training.max_steps"] = max_steps
    train(CONFIGS / "attributes-release.cfg", output, overrides=overrides)
    selector = spacy.load(output / "model-last").get_pipe("attribute_selector")
    bundled_path("en", "attributes").write_bytes(selector.dump_model())  # type: ignore[attr-defined]


if __name__ == "__main__":
    typer.run(main)
