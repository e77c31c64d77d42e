"""Times `spacy-attr annotate` on a large CSV file beside `nlp.pipe` with both pipes.

The command's wall time includes starting Python and loading the models. That of `nlp.pipe`
does not, but includes reading the results.
"""

import gc
import json
import subprocess
import tempfile
import time
from pathlib import Path

import spacy
import torch
import typer

from ..paths import data_file
from .catalogue import annotate_command, distinct_titles, write_catalogue


def measure(names: list[str], n_rows: int) -> dict[str, float]:
    """Rows a second for each way, and their ratios."""
    titles = list(distinct_titles(names, n_rows))
    rates = {"pipe": n_rows / _pipe_seconds(titles)}
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "in.csv"), Path(folder, "out.csv")
        write_catalogue(source, titles)
        for name, workers in (("command", 1), ("two_workers", 2)):
            start = time.perf_counter()
            subprocess.run(annotate_command(source, output, workers), check=True)
            rates[name] = n_rows / (time.perf_counter() - start)
    return {
        "rows": n_rows,
        **{name: round(rate) for name, rate in rates.items()},
        "command_to_pipe": round(rates["command"] / rates["pipe"], 2),
        "two_workers_to_one": round(rates["two_workers"] / rates["command"], 2),
    }


def _pipe_seconds(titles: list[str]) -> float:
    torch.set_num_threads(1)
    nlp = spacy.blank("en")
    nlp.add_pipe("head_noun_tagger")
    nlp.add_pipe("attribute_selector")
    nlp("a red car")
    gc.freeze()
    start = time.perf_counter()
    for doc in nlp.pipe(titles):
        _ = doc._.head_noun, doc._.attributes
    return time.perf_counter() - start


def main(rows: int = 300_000, names: Path | None = None) -> None:
    """Print the figures as JSON. `names` has a title on each line."""
    names = names or data_file("evaluation-only/en-names.txt")
    print(json.dumps(measure(names.read_text(encoding="utf-8").splitlines(), rows), indent=2))


if __name__ == "__main__":
    typer.run(main)
