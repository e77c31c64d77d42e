"""The `head_noun_tagger` factory, whose default model is that of the bundled weights."""

from collections.abc import Callable

from spacy.language import Language
from thinc.api import Model

from . import model as _registers_the_architecture  # noqa: F401
from .names import MAX_NAME_TOKENS
from .pipe import HeadNounTagger
from .scorer import SCORE_WEIGHTS


@Language.factory(
    "head_noun_tagger",
    assigns=["doc.spans", "doc._.head_noun", "doc._.head_nouns", "span._.head_score"],
    retokenizes=True,
    default_config={
        "model": {"@architectures": "spacy_attr.BundledHeadBiLSTM.v1"},
        "weights": "bundled",
        "single_head": None,
        "scope": "doc",
        "spans_key": None,
        "max_length": MAX_NAME_TOKENS,
        "scorer": {"@scorers": "spacy_attr.HeadScorer.v1"},
    },
    default_score_weights=dict(SCORE_WEIGHTS),
)
def make_head_noun_tagger(
    nlp: Language,
    name: str,
    model: Model,
    weights: str,
    single_head: bool | None,
    scope: str,
    spans_key: str | None,
    max_length: int,
    scorer: Callable | None,
) -> HeadNounTagger:
    """Make a `head_noun_tagger`."""
    return HeadNounTagger(
        nlp.vocab,
        model,
        name,
        weights=weights,
        single_head=single_head,
        scope=scope,
        spans_key=spans_key,
        max_length=max_length,
        scorer=scorer,
    )
