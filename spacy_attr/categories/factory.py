"""The `product_categorizer` factory, which imports the pipe only when one is added."""

from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import Pipe
from thinc.api import Model

SCORE_WEIGHTS = {"category_acc": 1.0, "category_p": 0.0, "category_coverage": 0.0}


@Language.factory(
    "product_categorizer",
    assigns=["doc._.category", "doc._.category_score", "doc.spans"],
    default_config={
        "categories": None,
        "threshold": 0.0,
        "parents": True,
        "weights": "bundled",
        "model": {"@architectures": "spacy_attr.CategoryMatcher.v1"},
        "scorer": {"@scorers": "spacy_attr.CategoryScorer.v1"},
    },
    default_score_weights=dict(SCORE_WEIGHTS),
)
def make_product_categorizer(
    nlp: Language,
    name: str,
    categories: str | list[str] | dict[str, list[str]] | None,
    threshold: float,
    parents: bool,
    weights: str,
    model: Model,
    scorer: Callable | None,
) -> Pipe:
    """Make a `product_categorizer`."""
    from .pipe import ProductCategorizer

    return ProductCategorizer(
        nlp.vocab,
        model,
        name,
        categories=categories or (),
        threshold=threshold,
        parents=parents,
        weights=weights,
        scorer=scorer,
    )
