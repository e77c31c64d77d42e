"""Run each job on one thread in a process of its own, and write metrics/speed.json."""

import json
import multiprocessing
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import numpy as np
import torch
import typer
from threadpoolctl import threadpool_limits

from ..paths import METRICS
from . import inputs, jobs, peers, tables
from .jobs import SELECTOR, TAGGER

RATIOS = {
    "records_long": "parser_long",
    "table_long": "parser_long",
    "tokenizer_long": "parser_long",
    "tagger_titles": "parser_titles",
    "tokenizer_titles": "parser_titles",
    "selector_prose": "parser_prose",
    "tokenizer_prose": "parser_prose",
    "records_singly": "parser_singly",
    "select_crossed": "encoder",
    "select_real": "encoder",
}


def all_jobs() -> dict[str, Callable[[], Any]]:
    """The peers are slow and have nothing to warm up, so they run on a sample."""
    titles, prose = inputs.names("en"), inputs.prose()
    real, crossed = inputs.real_pairs(), inputs.crossed_pairs()
    long = inputs.long_titles()
    few = long[:2000]
    return {
        "parser_long": partial(peers.parser, long[:3000]),
        "records_long": partial(jobs.whole_records, long),
        "table_long": partial(tables.table, long),
        "tokenizer_long": partial(jobs.ours, long),
        "classifier_long": partial(peers.token_classifier, long[:320]),
        "records_brands": partial(jobs.whole_records, long, inventory=inputs.with_many_brands),
        "records_5000_names": partial(jobs.whole_records, few, inventory=inputs.many_attributes),
        "facets_long": partial(tables.table, long, layout="facets"),
        "command_csv": partial(tables.command, long, "csv"),
        "command_xlsx": partial(tables.command, long, "xlsx"),
        "profile": partial(tables.profile, inputs.reviews(100_000)),
        "parser_titles": partial(peers.parser, titles[:6000]),
        "tagger_titles": partial(jobs.ours, titles, TAGGER),
        "tokenizer_titles": partial(jobs.ours, titles),
        "records_italian": partial(jobs.whole_records, inputs.names("it"), lang="it"),
        "parser_prose": partial(peers.parser, prose),
        "selector_prose": partial(jobs.ours, prose, SELECTOR),
        "tokenizer_prose": partial(jobs.ours, prose),
        "added_share": partial(jobs.added_share, prose),
        "parser_singly": partial(peers.parser, long[:800], singly=True),
        "records_singly": partial(jobs.whole_records, few, singly=True),
        "encoder": partial(peers.encoder, list(map(" ".join, crossed[:1500]))),
        "select_crossed": partial(jobs.select, crossed),
        "select_real": partial(jobs.select, real),
        "select_5000_names": partial(jobs.select, crossed[:20_000], large_inventory=True),
        "similarity_singly": partial(jobs.similarity, real[:1000], singly=True),
        "similarities": partial(jobs.similarity, crossed[:30_000]),
        "train_tagger": partial(jobs.training, TAGGER),
        "train_selector": partial(jobs.training, SELECTOR),
        "doc_100k_characters": partial(jobs.long_doc, 100_000),
        "doc_1m_characters": partial(jobs.long_doc, 1_000_000),
        "loading_seconds_mb": jobs.loading,
        "installed_seconds": jobs.installed,
    }


def on_one_thread(job: Callable[[], Any]) -> Any:
    torch.set_num_threads(1)
    with threadpool_limits(1):
        return job()


def main(only: Annotated[list[str] | None, typer.Argument()] = None, repeats: int = 3) -> None:
    """Time the jobs named, or all of them. Each figure is the median of the repeats."""
    chosen = {name: job for name, job in all_jobs().items() if not only or name in only}
    runs: dict[str, list] = {name: [] for name in chosen}
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        for _ in range(repeats):
            for name, job in chosen.items():
                runs[name].append(pool.apply(on_one_thread, [job]))
    figures = {name: np.median(values, axis=0).round(3).tolist() for name, values in runs.items()}
    for name, value in figures.items():
        peer = RATIOS.get(name)
        print(f"{name:22}{value}", f"({value / figures[peer]:.1f}x)" if peer in figures else "")
    if not only:
        METRICS.mkdir(exist_ok=True)
        (METRICS / "speed.json").write_text(json.dumps(figures, indent=2))


if __name__ == "__main__":
    typer.run(main)
