"""Score the selector after `spacy-attr train` on a shop's columns, with the default settings."""

import csv
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import spacy
import srsly
import typer

from spacy_attr.gold import NONE

from ...data.schemas import Offer, read_offers
from ...paths import METRICS
from .score_titles import dev_offers, score_schema

DEV_SETS = ("ae-110k", "wdc-pave")
TEST_SET = "oa-mine"

_TITLE, _CATEGORY = "offer title", "offer category"


def write_table(path: Path, offers: Sequence[Offer]) -> list[str]:
    """Save the offers as a shop's export, and give its value columns."""
    names = {name.casefold(): name for offer in offers for name in offer.values}
    with path.open("w", encoding="utf8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([_TITLE, _CATEGORY, *names.values()])
        for title, category, values in offers:
            cells = {name.casefold(): "|".join(texts) or NONE for name, texts in values.items()}
            writer.writerow([title, category, *(cells.get(name, "") for name in names)])
    return list(names.values())


def score_trained(training: Sequence[Offer], scored: Sequence[Offer]) -> dict[str, float]:
    """The scores with bare names, and the command's processor time in seconds.

    The pipeline is the command's alone, so no head stands for WDC-PAVE's Product Type.
    """
    with tempfile.TemporaryDirectory() as folder:
        table, output = Path(folder, "products.csv"), Path(folder, "model")
        command = [sys.executable, "-m", "spacy_attr", "train", str(table), "--output", str(output)]
        command += ["--column", _TITLE, "--category-column", _CATEGORY]
        command += [f"--value-column={name}" for name in write_table(table, training)]
        started = sum(os.times()[2:4])
        subprocess.run(command, check=True)
        seconds = sum(os.times()[2:4]) - started
        nlp = spacy.load(output)
    return {**score_schema(nlp, training, scored, 0), "seconds": round(seconds, 1)}


def main(names: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Score ae-110k and wdc-pave on their dev titles. oa-mine, if named, is scored on its test."""
    METRICS.mkdir(exist_ok=True)
    for name in names or DEV_SETS:
        if name == TEST_SET:
            training, scored = (read_offers(f"{name}/{part}.jsonl") for part in ("train", "test"))
        else:
            training, scored = dev_offers(name)
        scores = score_trained(training, scored)
        srsly.write_json(METRICS / f"trained-{name}.json", scores)
        print(name, scores)


if __name__ == "__main__":
    typer.run(main)
