"""The factories of `head_noun_tagger` and `head_noun_baseline`.

spaCy imports every installed factory whenever it makes a pipeline. So a pipe's own code is imported
only when the pipe is added.
"""

from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import Pipe
from thinc.api import Model

MAX_NAME_TOKENS = 50_000
SCORE_WEIGHTS = {"heads_f": 1.0, "heads_p": 0.0, "heads_r": 0.0, "heads_acc": 0.0}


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
) -> Pipe:
    """Make a `head_noun_tagger`, whose default model is that of the bundled weights."""
    from .pipe import HeadNounTagger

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


@Language.factory(
    "head_noun_baseline",
    assigns=["doc.spans", "doc._.head_noun", "doc._.head_nouns", "span._.head_score"],
    default_config={
        "strategy": "root",
        "scope": "doc",
        "spans_key": None,
        "scorer": {"@scorers": "spacy_attr.HeadScorer.v1"},
    },
    default_score_weights=dict(SCORE_WEIGHTS),
)
def make_head_noun_baseline(
    nlp: Language,
    name: str,
    strategy: str,
    scope: str,
    spans_key: str | None,
    scorer: Callable | None,
) -> Pipe:
    """Make a `head_noun_baseline`."""
    from .baselines import HeadNounBaseline

    return HeadNounBaseline(
        name, strategy=strategy, scope=scope, spans_key=spans_key, scorer=scorer
    )
