"""Follows the memory of `spacy-attr annotate` over millions of distinct titles. Linux only."""

import json
import subprocess
import tempfile
import time
from itertools import product
from pathlib import Path

import typer

from .catalogue import annotate_command, distinct_titles, write_catalogue

_MODIFIERS = ("red", "small", "oak", "striped", "used", "Acme", "kids", "mens")
_TYPES = ("chair", "shirt", "lamp", "mug", "cable", "rug", "boots")


def main(rows: int = 5_000_000, workers: int = 2) -> None:
    """Print the rows written, the seconds, and each process's resident MB, along the way."""
    names = map(" ".join, product(_MODIFIERS, _TYPES))
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.csv")
        write_catalogue(source, distinct_titles(names, rows))
        command = [*annotate_command(source, Path("-"), workers), "--to", "csv"]
        marks = {rows // part for part in (50, 20, 10, 5, 3, 2)} | {rows * 3 // 4, rows - 20_000}
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            for row, _ in enumerate(process.stdout or ()):
                if row in marks:
                    seconds = round(time.perf_counter() - start, 1)
                    sizes = _resident_megabytes(process.pid)
                    print(json.dumps({"rows": row, "seconds": seconds, "mb": sizes}), flush=True)
    raise typer.Exit(process.returncode)


def _resident_megabytes(pid: int) -> list[int]:
    """The process's size, and then its workers'."""
    status = Path(f"/proc/{pid}/status").read_text()
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    own = int(status.partition("VmRSS:")[2].split()[0]) // 1024
    return [own, *(size for child in children for size in _resident_megabytes(int(child)))]


if __name__ == "__main__":
    typer.run(main)
