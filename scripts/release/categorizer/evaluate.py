"""Score the bundled categorizers on the dev shops, and time them. Writes metrics/."""

import random
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np
import spacy
import srsly
import typer
from spacy.language import Language

from spacy_attr.categories.files import read_categories
from spacy_attr.categories.taxonomy import CategorySetting

from ...benchmark.__main__ import on_one_thread
from ...benchmark.peers import ENCODER
from ...benchmark.timing import rate
from ...data.names import LANGUAGES
from ...paths import METRICS, data_file, optional_file
from .dev import Row, bare_names, dev_shops

N_EXAMPLES, N_TIMED_CATEGORIES = 5, 10_000
THRESHOLDS = (0.0, 0.5, 0.7, 0.9)

_SEEDS = range(3)
_PEER_SAMPLE = 300


def judge(nlp: Language, categories: CategorySetting, rows: Sequence[Row]) -> np.ndarray:
    """For each row, its score and whether it is right."""
    categorizer: Any = nlp.get_pipe("product_categorizer")
    categorizer.set_categories(categories)
    docs = nlp.pipe(title for title, _ in rows)
    return np.array([(d._.category_score, d._.category == row[1]) for d, row in zip(docs, rows)])


def with_examples(rows: list[Row], seed: int) -> tuple[dict[str, list[str]], list[Row]]:
    """Five examples for each category that has more rows than that, and its other rows."""
    by_category = defaultdict(list)
    for row in random.Random(seed).sample(rows, len(rows)):
        by_category[row[1]].append(row)
    examples: dict[str, list[str]] = {name: [] for name in bare_names(rows)}
    rest = []
    for name, own in by_category.items():
        if len(own) > N_EXAMPLES:
            examples[name] = [title for title, _ in own[:N_EXAMPLES]]
            rest += own[N_EXAMPLES:]
    return examples, rest


def score_shop(alone: Language, tagged: Language, rows: list[Row]) -> dict[str, Any]:
    names = bare_names(rows)
    judged, splits = judge(alone, names, rows), [with_examples(rows, seed) for seed in _SEEDS]
    scores, right = judged.T
    return {
        "titles": len(rows),
        "categories": len(names),
        "alone": right.mean(),
        "tagged": judge(tagged, names, rows)[:, 1].mean(),
        "before": fmean(judge(alone, names, rest)[:, 1].mean() for _, rest in splits),
        "after": fmean(judge(alone, *split)[:, 1].mean() for split in splits),
        "thresholds": [
            [(scores >= bar).mean(), right[scores >= bar].mean(), scores[scores >= bar].mean()]
            for bar in THRESHOLDS
        ],
    }


def time_titles(titles: list[str], encoder: Any) -> list[float]:
    """Titles a second of process time: ours from a cold start, and the encoder's on a sample."""
    names = read_categories(data_file("shopify/en-categories.txt"))
    nlp = spacy.blank("en")
    nlp.add_pipe("product_categorizer", config={"categories": list(names)[:N_TIMED_CATEGORIES]})
    nlp("a zqxjy blorfish thing")
    sample = random.Random(0).sample(titles, _PEER_SAMPLE)
    return [
        rate(lambda: sum(doc._.category is None for doc in nlp.pipe(titles)), len(titles)),
        rate(lambda: encoder.encode(sample, batch_size=128), len(sample)),
    ]


def time_all() -> dict[str, list[float]]:
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer(ENCODER, device="cpu")
    encoder.encode(["warm"])
    paths = (optional_file(f"evaluation-only/{name}.txt") for name in ("en-names", "long-titles"))
    return {
        path.stem: time_titles(path.read_text(encoding="utf8").splitlines(), encoder)
        for path in filter(None, paths)
    }


def main(speed: bool = True) -> None:
    METRICS.mkdir(exist_ok=True)
    metrics = {}
    for lang in LANGUAGES:
        alone, tagged = spacy.blank(lang), spacy.blank(lang)
        tagged.add_pipe("head_noun_tagger")
        for nlp in (alone, tagged):
            nlp.add_pipe("product_categorizer")
        shops = dev_shops(lang)
        metrics[lang] = {name: score_shop(alone, tagged, rows) for name, rows in shops.items()}
    srsly.write_json(METRICS / "categories.json", metrics)
    if speed:
        srsly.write_json(METRICS / "categories-speed.json", on_one_thread(time_all))


if __name__ == "__main__":
    typer.run(main)
