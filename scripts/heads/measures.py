"""Accuracy, robustness and calibration of a pipeline that finds heads."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from statistics import fmean

import numpy as np
from spacy.language import Language
from spacy.training import Example

from spacy_attr.extensions import get_scored_heads
from spacy_attr.formats.brackets import LabelledName, parse_brackets, to_brackets
from spacy_attr.formats.heads import make_gold_doc
from spacy_attr.heads.scorer import head_score

from .noise import with_typed_accents, with_typo

THRESHOLDS = (0.0, 0.5, 0.7, 0.8, 0.9, 0.95)
_BINS = 10
_TYPO_DRAWS = 5


def run(nlp: Language, names: Sequence[LabelledName]) -> list[Example]:
    """Each name's prediction beside its gold heads."""
    docs = nlp.pipe(name.text for name in names)
    return [Example(doc, make_gold_doc(nlp, name)) for doc, name in zip(docs, names)]


def f1(nlp: Language, names: Sequence[LabelledName]) -> float:
    """Span F1."""
    return head_score(run(nlp, names))["heads_f"] or 0.0


def subsets(names: Sequence[LabelledName]) -> dict[str, Sequence[LabelledName]]:
    """All names, and those for which the first token cannot be right."""
    return {
        "all": names,
        "head not first": [n for n in names if n.heads and n.heads[0][0] > 0],
        "head of several words": [n for n in names if any(" " in n.text[a:b] for a, b in n.heads)],
    }


def robustness(nlp: Language, names: Sequence[LabelledName]) -> dict[str, float]:
    """Span F1 on the names retyped in each way."""

    def retyped(change: Callable[[str], str]) -> float:
        return f1(nlp, [parse_brackets(change(to_brackets(*name))) for name in names])

    typos = (partial(with_typo, random=Random(seed)) for seed in range(_TYPO_DRAWS))
    return {
        "as written": f1(nlp, names),
        "lower case": retyped(str.lower),
        "title case": retyped(str.title),
        "upper case": retyped(str.upper),
        "decomposed accents": retyped(partial(unicodedata.normalize, "NFD")),
        "final accents as apostrophes": retyped(with_typed_accents),
        "final accents left out": retyped(partial(with_typed_accents, mark="")),
        "one typo a name": fmean(map(retyped, typos)),
    }


def calibration(examples: Iterable[Example]) -> dict:
    """Expected calibration error of `head_score`, and precision and coverage by threshold.

    Coverage is the share of the predicted heads that reach the threshold.
    """
    rows = []
    for example in examples:
        gold = {(span.start_char, span.end_char) for span in example.reference.spans["head_nouns"]}
        for head, score in get_scored_heads(example.predicted):
            rows.append((score, (head.start_char, head.end_char) in gold))
    scores, right = np.array(rows, float).T
    bins = np.minimum(scores * _BINS, _BINS - 1).astype(int)
    return {
        "error": np.abs(np.bincount(bins, scores - right)).sum() / len(scores),
        "mean score": scores.mean(),
        "thresholds": [
            {
                "threshold": t,
                "coverage": (scores >= t).mean(),
                "precision": right[scores >= t].mean() if scores.max() >= t else None,
            }
            for t in THRESHOLDS
        ],
    }
