"""Running many trainings side by side, and summing up their scores over seeds."""

import hashlib
import inspect
import random
import statistics
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from pathlib import Path
from typing import Any, TypeVar

import srsly
from joblib import Memory, Parallel, delayed, parallel_config
from tqdm import tqdm

import spacy_attr

from ..paths import CACHE
from . import training

Key = TypeVar("Key")
Item = TypeVar("Item")


class Size(Enum):
    """The experiments as reported, or cut down to check that they run."""

    full = "full"
    short = "short"


def seeds_for(size: Size, n_seeds: int) -> range:
    """The seeds of a trained row."""
    if n_seeds < 1:
        raise SystemExit(f"A trained row needs at least one seed, not {n_seeds}.")
    return range(n_seeds if size is Size.full else 1)


def run_all(
    function: Callable[..., Any], jobs: Mapping[Key, tuple], title: str, workers: int
) -> dict[Key, Any]:
    """Call a function with each job's arguments, on one thread in each of `workers` processes.

    Results are kept under cache/ by arguments and code, so an interrupted step resumes.
    """
    cached = Memory(CACHE / "paper" / _code_digest(function), verbose=0).cache(function)
    # joblib replaces a worker that has grown, between runs, and says so. Nothing is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")
    with parallel_config("loky", inner_max_num_threads=1):
        parallel = Parallel(workers, return_as="generator", batch_size=1)
        results = parallel(delayed(cached)(*arguments) for arguments in jobs.values())
        return dict(zip(jobs, list(tqdm(results, title, len(jobs), unit="run"))))


def split_folds(items: Sequence[Item], n_folds: int) -> list[tuple[list[Item], list[Item]]]:
    """A training and a test part for each fold. Every item is tested once."""
    if not 2 <= n_folds <= len(items):
        raise SystemExit(f"{len(items)} items cannot be cut into {n_folds} folds.")
    shuffled = random.Random(0).sample(items, len(items))
    return [
        ([item for i, item in enumerate(shuffled) if i % n_folds != fold], shuffled[fold::n_folds])
        for fold in range(n_folds)
    ]


def spread(runs: Iterable[Any]) -> Any:
    """The runs' common nest of dicts, with each score's mean, standard deviation and values."""
    runs = list(runs)
    if isinstance(runs[0], Mapping):
        return {key: spread(run[key] for run in runs) for key in runs[0]}
    if None in runs:
        return None
    return {
        "mean": round(statistics.mean(runs), 4),
        "sd": round(statistics.stdev(runs), 4) if len(runs) > 1 else None,
        "runs": [round(value, 4) for value in runs],
    }


def write_metrics(path: Path, metrics: Mapping[str, Any]) -> None:
    """Write a step's JSON file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(path, dict(metrics))
    print(f"Wrote {path}.")


def _code_digest(function: Callable[..., Any]) -> str:
    sources = sorted(Path(spacy_attr.__file__).parent.rglob("*.py"))
    sources += [Path(inspect.getfile(function)), Path(inspect.getfile(training))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
