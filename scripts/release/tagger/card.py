"""Write the taggers' model cards from the templates in cards/ and from metrics/."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import srsly

from spacy_attr.lang import bundled_path

from ...data.names import LANGUAGES
from ...paths import METRICS

TEMPLATES = Path(__file__).parent / "cards"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table. Floats are shares, shown as percentages."""
    lines = [header, ["---"] * len(header), *rows]
    cells = ([f"{100 * c:.1f}" if isinstance(c, float) else str(c) for c in row] for row in lines)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def accuracy_tables(sets: dict[str, Any], best_heads: dict[str, Any]) -> dict[str, str]:
    """The tables of a card, from the sets with exact heads and those that judge the best head."""
    first = next(iter(sets.values()))
    calibrated = {**best_heads, **sets}
    calibrations = [result["calibration"] for result in calibrated.values()]
    return {
        "best_heads": table(
            ["Set", *first["subsets"]["all"]],
            ([name, *result["accuracy"].values()] for name, result in best_heads.items()),
        ),
        "scores": table(
            ["Names", "Token accuracy", "P", "R", "F1"],
            (
                [name, *(result["scores"][f"heads_{key}"] for key in ("acc", "p", "r", "f"))]
                for name, result in sets.items()
            ),
        ),
        "subsets": table(
            ["Set", "Subset", *first["subsets"]["all"]],
            (
                [name, subset, *values.values()]
                for name, result in sets.items()
                for subset, values in result["subsets"].items()
            ),
        ),
        "robustness": table(
            ["Typed with", *sets],
            ([way, *(r["robustness"][way] for r in sets.values())] for way in first["robustness"]),
        ),
        "calibration": table(
            ["Set", "Mean score", "Precision", "Calibration error"],
            (
                [name, found["mean score"], found["thresholds"][0]["precision"], found["error"]]
                for name, found in zip(calibrated, calibrations)
            ),
        ),
        "thresholds": table(
            ["Score at least", *(f"{name}: {x}" for name in calibrated for x in ("coverage", "P"))],
            (
                [
                    f"{row[0]['threshold']:g}",
                    *(r[x] for r in row for x in ("coverage", "precision")),
                ]
                for row in zip(*(found["thresholds"] for found in calibrations))
            ),
        ),
    }


def curve_section() -> str:
    """The learning curve, if it has been measured."""
    path = METRICS / "heads-curve.json"
    if not path.exists():
        print(f"Leaving out the learning curve, since {path} is missing.")
        return ""
    curve = srsly.read_json(path)
    assert isinstance(curve, dict)
    sizes = next(iter(curve["f1"].values()))
    rows = ([system, *scores.values()] for system, scores in curve["f1"].items())
    template = (TEMPLATES / "curve.md").read_text(encoding="utf8")
    return template.format(**curve, curve=table(["Training names", *sizes], rows)) + "\n"


def main() -> None:
    curve = curve_section()
    for lang in LANGUAGES:
        metrics = srsly.read_json(METRICS / f"heads-{lang}.json")
        assert isinstance(metrics, dict)
        if not metrics["sets"]:
            print(f"Keeping the card for {lang}, since none of its dev sets is present.")
            continue
        tables = accuracy_tables(metrics["sets"], metrics["best_heads"])
        fields = {**metrics, **tables, "curve": curve}
        template = (TEMPLATES / f"{lang}.md").read_text(encoding="utf8")
        results = (TEMPLATES / "results.md").read_text(encoding="utf8").strip()
        card = template.replace("{results}", results).format(**fields)
        bundled_path(lang, "heads").with_suffix(".md").write_text(card, encoding="utf8")


if __name__ == "__main__":
    main()
