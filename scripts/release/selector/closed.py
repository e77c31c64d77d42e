"""HeiPLAS's closed track: HeiPLAS-dev and general-purpose encoders, with no WordNet or own labels.

The test words are only encoded, as any input would be. Means and axes come from the other words.
"""

import json
from statistics import mean, stdev

import numpy as np

from spacy_attr.attributes.inventory import spoken
from spacy_attr.attributes.named import NAMED_INVENTORIES
from spacy_attr.formats.pairs import LabelledPair, read_pair_rows
from spacy_attr.words.table import WordTable

from ...paper.selection import Task, run_selector
from ...paper.training import SEED, WORDS, configure
from ...paper.vectors import pin
from ...paths import CONFIGS, METRICS, data_file
from ...teachers import MPNET, encode, join, pipeline_words, principal_axes, unit

WIDTH = 640
SEEDS = range(3)
SUBSETS = ("core", "property")
# Each encoder, and whether it reads a word in a short frame.
ENCODERS = {
    MPNET: True,
    "sentence-transformers/paraphrase-mpnet-base-v2": False,
    "sentence-transformers/sentence-t5-base": True,
}


def build_table(dev: list[LabelledPair], test: list[LabelledPair]) -> WordTable:
    """Names, adjectives and nouns are centred apart, which brings adjectives near their names."""
    names = {spoken(label) for name in ("heiplas", *SUBSETS) for label in NAMED_INVENTORIES[name]}
    adjectives = {pair.adjective for pair in dev + test} - names
    nouns = {pair.noun for pair in dev + test} - names - adjectives
    known = names | {word for pair in dev for word in pair[:2]}
    words, blocks = [], []
    for role, frame in ((names, "its {}"), (adjectives, "it is {}"), (nouns, "{}")):
        listed = sorted(role)
        teachers = [pipeline_words("en_core_web_lg").lookup(listed).vectors]
        for model, framed in ENCODERS.items():
            teachers.append(encode(model, list(map(frame.format, listed)) if framed else listed))
        words += listed
        blocks.append(join(teachers, np.isin(listed, list(known))))
    joined = np.vstack(blocks)
    axes = principal_axes(joined[np.isin(words, list(known))], WIDTH)
    return WordTable.build(words, unit(joined @ axes), subwords=0)


def task(labels: list[str], triples: list[LabelledPair]) -> Task:
    return Task(labels, [triple for triple in triples if triple.labels[0] in labels])


def main() -> None:
    dev = list(read_pair_rows(data_file("heiplas/HeiPLAS-dev.txt")))
    test = list(read_pair_rows(data_file("heiplas/HeiPLAS-test.txt")))
    table = pin(build_table(dev, test))
    every, seen = list(NAMED_INVENTORIES["heiplas"]), {triple.adjective for triple in dev}
    unseen = [triple for triple in test if triple.adjective not in seen]
    experiments = [(task(every, dev), {"all": task(every, test), "unseen": task(every, unseen)})]
    for name in SUBSETS:
        subset = list(NAMED_INVENTORIES[name])
        others = [label for label in every if label not in subset]
        experiments.append((task(others, dev), {f"zero_shot_{name}": task(subset, test)}))
    metrics = {}
    for training, tests in experiments:
        configs = [
            configure(CONFIGS / "attributes-closed.cfg", {WORDS: table, SEED: seed})
            for seed in SEEDS
        ]
        runs = [run_selector(config, training, tests, {}) for config in configs]
        for name, scored in tests.items():
            metrics[name] = {"n": float(len(scored.triples))}
            for key in ("p_at_1", "p_at_5"):
                values = [run[name][key] for run in runs]
                metrics[name] |= {key: mean(values), f"{key}_sd": stdev(values)}
            print(name, metrics[name], flush=True)
    METRICS.mkdir(exist_ok=True)
    (METRICS / "attributes-closed.json").write_text(json.dumps(metrics, indent=2))


if __name__ == "__main__":
    main()
