"""How often the category is the gold one, or at least one above it."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from .extensions import get_category
from .factory import SCORE_WEIGHTS
from .taxonomy import lies_in, path_key


def gold_category(reference: Doc) -> str | None:
    """The category that `doc.cats` marks as right, if it marks one."""
    best = max(reference.cats, key=reference.cats.__getitem__, default=None)
    return best if best is not None and reference.cats[best] >= 0.5 else None


def category_score(examples: Iterable[Example], **kwargs: Any) -> dict[str, float | None]:
    """Exact accuracy; the share of answers that hold the gold category; the share answered."""
    rows = [
        (gold, get_category(example.predicted))
        for example in examples
        if (gold := gold_category(example.reference))
    ]
    if not rows:
        return dict.fromkeys(SCORE_WEIGHTS)
    answers = [(gold, answer) for gold, answer in rows if answer is not None]
    return {
        "category_acc": sum(path_key(a) == path_key(b) for a, b in answers) / len(rows),
        "category_p": sum(lies_in(*pair) for pair in answers) / max(len(answers), 1),
        "category_coverage": len(answers) / len(rows),
    }


@registry.scorers("spacy_attr.CategoryScorer.v1")
def make_category_scorer() -> Callable:
    """The categorizer's scorer."""
    return category_score
