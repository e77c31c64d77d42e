"""The `product_categorizer` factory."""

from collections.abc import Callable

from spacy.language import Language
from thinc.api import Model

from . import model as _registers_the_architecture  # noqa: F401
from .pipe import ProductCategorizer
from .scorer import SCORE_WEIGHTS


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
) -> ProductCategorizer:
    """Make a `product_categorizer`."""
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
