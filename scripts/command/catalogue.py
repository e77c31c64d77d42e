"""Large catalogues for the checks, and the command that annotates them."""

import csv
import sys
from collections.abc import Iterable, Iterator
from itertools import cycle
from pathlib import Path


def distinct_titles(names: Iterable[str], n_rows: int) -> Iterator[str]:
    """The names over and over, each with a model number that is a word never seen before."""
    return (f"{name} X{row:07}" for row, name in zip(range(n_rows), cycle(names)))


def write_catalogue(path: Path, titles: Iterable[str]) -> None:
    """A CSV file of three columns."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["sku", "title", "price"])
        writer.writerows((f"{row:08}", title, "19.90") for row, title in enumerate(titles))


def annotate_command(source: Path, output: Path, workers: int) -> list[str]:
    """The arguments that annotate a catalogue in a new process."""
    options = ["--output", str(output), "--workers", str(workers)]
    return [sys.executable, "-m", "spacy_attr", "annotate", str(source), *options]
