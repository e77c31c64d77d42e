"""The four experiments of Hartung et al. (2017)."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import typer

from spacy_attr.attributes.inventory import spoken
from spacy_attr.attributes.named import NAMED_INVENTORIES
from spacy_attr.formats.pairs import read_pair_rows
from spacy_attr.words.table import WordTable

from ..paths import CONFIGS
from . import data
from .runs import Size, run_all, seeds_for, spread, write_metrics
from .selection import CUTOFFS, Ratings, Task, above, make_task, read_ratings, run_selector
from .training import BATCH_SIZE, EPOCHS, LEARN_RATE, SEED, WORDS, configure
from .vectors import keep_words, pin

CONFIG = CONFIGS / "paper-attributes.cfg"
ALL = "heiplas"
SUBSETS = ("core", "selected", "measurable", "property")

_COMPOSITION = "components.attribute_selector.model.composition"


class Row(NamedTuple):
    """A composition, as changes to the config."""

    overrides: dict[str, Any]
    trained: bool
    unit_vectors: bool = False

    def changed(self, settings: Mapping[str, Any]) -> "Row":
        """The same row with other settings."""
        return self._replace(overrides={**self.overrides, **settings})


def _row(name: str, *, trained: bool = False, settings: Mapping[str, Any] | None = None) -> Row:
    overrides = {f"{_COMPOSITION}.@misc": f"spacy_attr.{name}.v1", **(settings or {})}
    return Row(overrides if trained else {**overrides, EPOCHS: 1}, trained)


TABLE_2 = {
    "adjective": _row("Adjective"),
    "noun": _row("Noun"),
    "addition": _row("Addition"),
    "weighted_addition": _row("WeightedAddition"),
    "multiplication": _row("Multiplication"),
    "adjective_dilation": _row("AdjectiveDilation"),
    "noun_dilation": _row("NounDilation"),
    "full_additive_noun": _row("FullAdditiveNoun", trained=True),
    "full_additive_adjective": _row("FullAdditiveAdjective", trained=True),
    "full_additive": _row("FullAdditive", trained=True),
    # The initial tensor gives (Σa)n, whose length grows with the square of the vectors'. On long
    # vectors it swamps what is learnt.
    "tensor_product": _row(
        "TensorProduct", trained=True, settings={BATCH_SIZE: 128, LEARN_RATE: 0.003}
    )._replace(unit_vectors=True),
}
# The closer the fit to the attributes in training, the worse for those left out of it.
ZERO_SHOT = {LEARN_RATE: 0.00025}
TABLE_3 = {
    **{name: TABLE_2[name] for name in ("multiplication", "addition", "weighted_addition")},
    "weighted_addition_60_40": _row(
        "WeightedAddition", settings={f"{_COMPOSITION}.alpha": 0.6, f"{_COMPOSITION}.beta": 0.4}
    ),
    "full_additive": TABLE_2["full_additive"],
}


@dataclass
class Benchmark:
    """The data that has vectors, by inventory, and an account of what has none."""

    words: str
    unit_words: str
    dev: dict[str, Task]
    test: dict[str, Task]
    ratings: Ratings
    counts: dict[str, Any]

    def without(self, subset: str) -> Task:
        """The training triples of every attribute outside a subset."""
        labels, triples = self.dev[ALL]
        return Task(labels, [t for t in triples if t.labels[0] not in self.dev[subset].labels])

    def job(
        self, row: Row, seed: int, training: Task, tests: Mapping[str, Task], rated: bool = False
    ) -> tuple:
        """The arguments of `run_selector`."""
        words = self.unit_words if row.unit_vectors else self.words
        config = configure(CONFIG, {WORDS: words, SEED: seed, **row.overrides})
        return config, training, tests, self.ratings if rated else {}


def load_benchmark(table: WordTable, dev: Path, test: Path, ratings: Path) -> Benchmark:
    """Read HeiPLAS and the similarity ratings."""
    triples = {"dev": list(read_pair_rows(dev)), "test": list(read_pair_rows(test))}
    rated = read_ratings(ratings)
    used = [word for triple in chain(*triples.values()) for word in triple[:2]]
    used += [*chain(*chain(*rated)), *map(spoken, chain(*NAMED_INVENTORIES.values()))]
    words = keep_words(table, used)
    tasks = {
        split: {name: make_task(name, rows, words) for name in (ALL, *SUBSETS)}
        for split, rows in triples.items()
    }
    for split, by_name in tasks.items():
        if empty := [name for name, task in by_name.items() if not task.triples]:
            raise SystemExit(f"The vectors cover no {split} triple of {', '.join(empty)}.")
    kept = {pair: rated[pair] for pair in rated if all(word in words for word in chain(*pair))}
    counts = {
        "width": words.width,
        "attributes": len(NAMED_INVENTORIES[ALL]),
        **{f"{split}_triples": len(rows) for split, rows in triples.items()},
        "with_vectors": {
            name: {
                "attributes": len(tasks["dev"][name].labels),
                **{f"{split}_triples": len(tasks[split][name].triples) for split in tasks},
            }
            for name in (ALL, *SUBSETS)
        },
        "phrase_pairs": len(kept),
        "ratings": sum(map(len, kept.values())),
        "ratings_above_cutoff": {str(cutoff): len(above(kept, cutoff)) for cutoff in CUTOFFS},
    }
    unit_words = keep_words(table, used, unit_length=True)
    return Benchmark(pin(words), pin(unit_words), tasks["dev"], tasks["test"], kept, counts)


def run_experiments(
    benchmark: Benchmark, seeds: range, workers: int, table_2: Mapping[str, Row] = TABLE_2
) -> dict[str, Any]:
    """The scores of each experiment, over the seeds where a row is trained."""
    dev, test, best = benchmark.dev, benchmark.test, table_2["full_additive"]
    plans: dict[tuple[str, str], tuple] = {}
    # The slowest row goes first, so that the workers finish together.
    for name, row in reversed(list(table_2.items())):
        plans["table_2", name] = (row, dev[ALL], test)
    for name in SUBSETS:
        plans["subset", name] = (best, dev[name], {name: test[name]})
        plans["zero_shot", name] = (
            best.changed(ZERO_SHOT),
            benchmark.without(name),
            {name: test[name]},
        )
    for name, row in TABLE_3.items():
        plans["similarity", name] = (row, Task(dev[ALL].labels, dev["core"].triples), {}, True)
    jobs = {
        (key, seed): benchmark.job(row, seed, *tasks)
        for key, (row, *tasks) in plans.items()
        for seed in (seeds if row.trained else seeds[:1])
    }
    runs = run_all(run_selector, jobs, "Hartung et al.", workers)
    scores = {key: spread(run for (of, _), run in runs.items() if of == key) for key in plans}
    return {
        "experiment_1": {name: scores["table_2", name][ALL] for name in table_2},
        "experiment_2": {
            name: {
                "all": scores["table_2", "full_additive"][name],
                "subset": scores["subset", name][name],
                "zero_shot": scores["zero_shot", name][name],
            }
            for name in SUBSETS
        },
        "experiment_3": {name: scores["similarity", name]["rho"] for name in TABLE_3},
        "experiment_4": {name: scores["similarity", name]["asta_5"] for name in TABLE_3},
    }


def main(
    words: Path, output: Path, name: str, size: Size = Size.full, seeds: int = 3, workers: int = 2
) -> None:
    """Run the experiments on the word table WORDS, which the report calls NAME."""
    table = WordTable.load(words)
    benchmark = load_benchmark(table, data.HEIPLAS_DEV, data.HEIPLAS_TEST, data.RATINGS)
    rows, chosen = dict(TABLE_2), seeds_for(size, seeds)
    if size is Size.short:
        rows["tensor_product"] = rows["tensor_product"].changed({EPOCHS: 1})
    covered = benchmark.counts["with_vectors"][ALL]
    for key in ("dev_triples", "test_triples", "attributes"):
        total = benchmark.counts[key]
        print(f"{total - covered[key]} of {total} {key.replace('_', ' ')} lack a vector.")
    about = {"size": size.value, "seeds": len(chosen), "vectors": Path(name).name}
    scores = run_experiments(benchmark, chosen, workers, rows)
    write_metrics(output, {**about, "data": benchmark.counts, **scores})


if __name__ == "__main__":
    typer.run(main)
