"""Write the selectors' model cards from metrics/. Without its scores, a card stays as it is."""

import json
from pathlib import Path
from typing import Any

from spacy_attr.lang import bundled_path

from ...paths import METRICS
from .evaluate import results_path

_SCHEMAS = {"oa-mine": "OA-Mine | test", "ae-110k": "AE-110k | dev", "wdc-pave": "WDC-PAVE | dev"}


def _threshold_rows(rows: dict[str, Any]) -> str:
    return "\n".join(
        f"| {threshold} | {row['precision']:.3f} | {row['coverage']:.3f} |"
        for threshold, row in rows.items()
    )


def _schema_row(name: str, scores: dict[str, Any]) -> str:
    trained = json.loads((METRICS / f"trained-{name}.json").read_text())
    cells = (
        f"{100 * row['f']:.1f} ({100 * row['strict_f']:.1f})" for row in (*scores.values(), trained)
    )
    return f"| {_SCHEMAS[name]} | {' | '.join(cells)} |"


def _english_fields(metrics: dict[str, Any]) -> dict[str, Any]:
    general, wordnet, shopify, kinds, *domains = metrics["training_pairs"]
    sizes = {"general": general, "wordnet": wordnet, "shopify": shopify, "kinds": kinds}
    return dict(
        metrics,
        sizes={**sizes, "domains": sum(domains), "n_domains": len(domains)},
        schema_rows="\n".join(_schema_row(name, metrics["schemas"][name]) for name in _SCHEMAS),
        thresholds=_threshold_rows(metrics["confidence"]["thresholds"]),
        title_thresholds=_threshold_rows(metrics["calibration"]["thresholds"]),
        counts=" | ".join(metrics["examples"]),
        curve=" | ".join(f"{accuracy:.3f}" for accuracy in metrics["examples"].values()),
    )


def main() -> None:
    for lang, fields in (("en", _english_fields), ("it", dict)):
        if not results_path(lang).exists():
            print(f"Skipping a selector's card, since there is no {results_path(lang)}.")
            continue
        template = (Path(__file__).parent / "cards" / f"{lang}.md").read_text(encoding="utf8")
        card = template.format_map(fields(json.loads(results_path(lang).read_text())))
        bundled_path(lang, "attributes").with_suffix(".md").write_text(card, encoding="utf8")


if __name__ == "__main__":
    main()
