"""The `attribute_selector` factory, which imports the pipe only when one is added."""

import re
from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import Pipe
from thinc.api import Model

from .finders import OwnFinder

_NO_CONFIG_KEY = re.compile(r"[:=\n]|^[#;\[\s]")

DEFAULT_MODEL = {
    "@architectures": "spacy_attr.AttributeRanker.v1",
    "composition": {"@misc": "spacy_attr.Gated.v1"},
    "loss": "ranking",
    "scale": 10.0,
    "key_hidden": 256,
    "dropout": 0.25,
}


@Language.factory(
    "attribute_selector",
    assigns=["doc._.attribute_pairs", "doc._.attributes", "doc._.facets", "doc.spans"],
    retokenizes=True,
    default_config={
        "weights": "bundled",
        "inventory": None,
        "top_k": 5,
        "threshold": 0.0,
        "finder": {"@misc": "spacy_attr.AutoFinder.v1"},
        "scope": "doc",
        "spans_key": None,
        "model": DEFAULT_MODEL,
        "scorer": {"@scorers": "spacy_attr.attribute_scorer.v1"},
    },
    default_score_weights={
        "attr_acc": 1.0,
        "attr_p_at_1": 0.0,
        "attr_p_at_5": 0.0,
        "attr_per_type": None,
        "pair_p": None,
        "pair_r": None,
        "pair_f": 0.0,
        "value_p": None,
        "value_r": None,
        "value_f": 0.0,
    },
)
def make_attribute_selector(
    nlp: Language,
    name: str,
    weights: str,
    inventory: str | list[str] | dict[str, list[str] | dict[str, list[str]]] | None,
    top_k: int,
    threshold: float,
    finder: Callable | OwnFinder,
    scope: str,
    spans_key: str | None,
    model: Model,
    scorer: Callable | None,
) -> Pipe:
    """Make an `attribute_selector`, whose default model is that of the bundled weights."""
    from .pipe import AttributeSelector

    if isinstance(inventory, dict) and (names := list(filter(_NO_CONFIG_KEY.search, inventory))):
        raise ValueError(
            f"spaCy cannot save {names} as keys of a config. Rename them, or pass this inventory "
            "to the pipe's set_inventory, which saves any name."
        )
    return AttributeSelector(
        nlp.vocab,
        model,
        name,
        weights=weights,
        inventory=None if inventory == {} else inventory,
        top_k=top_k,
        threshold=threshold,
        finder=finder,
        scope=scope,
        spans_key=spans_key,
        scorer=scorer,
    )
