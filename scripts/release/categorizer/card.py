"""Write the categorizers' model cards from the templates in cards/ and from metrics/."""

from pathlib import Path
from typing import Any

import numpy as np
import srsly

from spacy_attr.lang import bundled_path

from ...paths import METRICS
from ..tagger.card import table
from .evaluate import THRESHOLDS

TEMPLATES = Path(__file__).parent / "cards"

_SHOWN = {
    "alone": "Bare names",
    "tagged": "After the tagger",
    "before": "Other rows, bare names",
    "after": "Other rows, five examples",
}


def results(shops: dict[str, Any]) -> str:
    """The part of a card that both languages have."""
    if not shops:
        return "It has not been scored, as its dev set was missing."
    scores = np.array([[shop[key] for key in _SHOWN] for shop in shops.values()])
    rows = [
        [name, f"{shop['titles']:,}", shop["categories"], *own]
        for (name, shop), own in zip(shops.items(), scores)
    ]
    mean = [["Mean", "", "", *scores.mean(axis=0)]] if len(shops) > 1 else []
    bars = np.mean([shop["thresholds"] for shop in shops.values()], axis=0)
    return _fill(
        "results",
        accuracy=table(["Shop", "Titles", "Categories", *_SHOWN.values()], rows + mean),
        thresholds=table(
            ["`threshold`", "Answered", "Right", "Mean score"],
            ([str(bar), *row] for bar, row in zip(THRESHOLDS, bars)),
        ),
    ).strip()


def main() -> None:
    metrics: Any = srsly.read_json(METRICS / "categories.json")
    rates: Any = srsly.read_json(METRICS / "categories-speed.json")
    speed = table(
        ["Titles", "A second", "all-MiniLM-L6-v2", "Ratio"],
        ([name, f"{a:,.0f}", f"{b:,.0f}", f"{a / b:.0f}x"] for name, (a, b) in rates.items()),
    )
    for lang, shops in metrics.items():
        weights = bundled_path(lang, "categories")
        card = _fill(lang, results=results(shops), speed=speed, size=weights.stat().st_size / 1e6)
        weights.with_suffix(".md").write_text(card, encoding="utf8")


def _fill(name: str, **fields: Any) -> str:
    return (TEMPLATES / f"{name}.md").read_text(encoding="utf8").format(**fields)


if __name__ == "__main__":
    main()
