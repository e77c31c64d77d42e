"""Write the selector's model card from metrics/."""

import json
from pathlib import Path

from spacy_attr.lang import bundled_path

from ...paths import METRICS


def main() -> None:
    metrics = json.loads((METRICS / "attributes.json").read_text())
    closed = json.loads((METRICS / "attributes-closed.json").read_text())
    general, wordnet, shopify, kinds, *domains = metrics["training_pairs"]
    sizes = {"general": general, "wordnet": wordnet, "shopify": shopify, "kinds": kinds}
    thresholds = "\n".join(
        f"| {threshold} | {row['precision']:.3f} | {row['coverage']:.3f} |"
        for threshold, row in metrics["confidence"]["thresholds"].items()
    )
    card = (
        Path(__file__)
        .with_suffix(".md")
        .read_text(encoding="utf8")
        .format(
            **metrics,
            closed=closed,
            sizes={**sizes, "domains": sum(domains), "n_domains": len(domains)},
            thresholds=thresholds,
            counts=" | ".join(metrics["examples"]),
            curve=" | ".join(f"{accuracy:.3f}" for accuracy in metrics["examples"].values()),
        )
    )
    bundled_path("en", "attributes").with_suffix(".md").write_text(card, encoding="utf8")


if __name__ == "__main__":
    main()
