"""The evaluation sets, and the accuracy, robustness and calibration of a pipeline on them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from random import Random
from statistics import fmean

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_attr.formats.brackets import LabelledName, to_brackets
from spacy_attr.formats.heads import make_gold_doc
from spacy_attr.formats.marks import MarkedText
from spacy_attr.heads.scorer import head_score

from ...data.names import from_brackets, read_bracket_file
from ...data.queryner import read_queries
from ...data.rewriting import rewrite, typo
from ...paths import optional_file, read_rows
from .italian import with_typed_accents

THRESHOLDS = (0.0, 0.5, 0.7, 0.8, 0.9, 0.95)
_BINS = 10
_TYPO_DRAWS = 5

Names = Sequence[MarkedText]
# A text, and whether a best head (in lower case, or "none") is right for it.
Question = tuple[str, Callable[[str], bool]]
# A head's score, and whether it is right.
Verdict = tuple[float, bool]


@cache
def dev_sets(lang: str) -> dict[str, list[MarkedText]]:
    """The names with exact heads on which a language's settings are chosen, where present."""
    path = optional_file(f"evaluation-only/{lang}-heads.txt")
    sets = {path.name: read_bracket_file(path)} if path else {}
    if lang == "en":
        sets["QueryNER validation"] = read_queries("validation")
    return sets


@cache
def question_sets(lang: str) -> dict[str, list[Question]]:
    """The dev sets that judge only the best head, where present."""
    sets: dict[str, list[Question]] = {}
    if lang == "en" and (path := optional_file("evaluation-only/long-heads.tsv")):
        rows = read_rows(path)
        sets[path.name] = [(r["title"], r["heads"].lower().split(" | ").__contains__) for r in rows]
    if lang == "en" and (path := optional_file("evaluation-only/ingredient-lines.tsv")):
        sets[path.name] = [(r["line"], r["name"].lower().__contains__) for r in read_rows(path)]
    return sets


def answer(nlp: Language, questions: Sequence[Question]) -> tuple[float, list[Verdict]]:
    """The share of texts whose best head is right, and a verdict on each best head."""
    heads = [doc._.head_noun for doc in nlp.pipe(text for text, _ in questions)]
    right = [accepts(h.text.lower() if h else "none") for h, (_, accepts) in zip(heads, questions)]
    return fmean(right), [(head._.head_score, ok) for head, ok in zip(heads, right) if head]


def gold_doc(nlp: Language, name: MarkedText) -> Doc:
    """A Doc with the name's heads alone."""
    return make_gold_doc(nlp, LabelledName(name.text, name.heads))


def run(nlp: Language, names: Names) -> list[Example]:
    """Each name's prediction beside its gold heads."""
    gold = (gold_doc(nlp, name) for name in names)
    return list(map(Example, nlp.pipe(name.text for name in names), gold))


def f1(nlp: Language, names: Names) -> float:
    """Span F1."""
    return head_score(run(nlp, names))["heads_f"] or 0.0


def subsets(names: Names) -> dict[str, Names]:
    """All names, and those for which the first token cannot be right."""
    return {
        "all": names,
        "head not first": [n for n in names if n.heads and n.heads[0][0] > 0],
        "head of several words": [n for n in names if any(" " in n.text[a:b] for a, b in n.heads)],
    }


def robustness(nlp: Language, names: Names) -> dict[str, float]:
    """Span F1 on the names retyped in each way."""

    def retyped(change: Callable[[MarkedText], MarkedText]) -> float:
        return f1(nlp, list(map(change, names)))

    def recased(case: Callable[[str], str]) -> float:
        return retyped(lambda name: from_brackets(case(to_brackets(name.text, name.heads))))

    def mistyped(random: Random) -> float:
        return retyped(lambda name: rewrite(name, typo(name.text, random)))

    return {
        "as written": f1(nlp, names),
        "lower case": recased(str.lower),
        "upper case": recased(str.upper),
        "final accents as apostrophes": retyped(with_typed_accents),
        "final accents left out": retyped(partial(with_typed_accents, sign="")),
        "one typo a name": fmean(mistyped(Random(seed)) for seed in range(_TYPO_DRAWS)),
    }


def calibration(verdicts: Iterable[Verdict]) -> dict:
    """Expected calibration error of `head_score`, and precision and coverage by threshold.

    Coverage is the share of the predicted heads that reach the threshold.
    """
    scores, right = np.array(list(verdicts), float).T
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
