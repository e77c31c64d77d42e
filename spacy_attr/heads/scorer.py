"""Token accuracy, and span precision, recall and F as in CoNLL-2003."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.training import Example
from spacy.util import registry

from ..extensions import get_head_nouns
from .alignment import bio_tags, carry, gold_ranges
from .factory import SCORE_WEIGHTS


def head_score(examples: Iterable[Example], **kwargs: Any) -> dict[str, float | None]:
    """Score the annotated examples. A prediction that misses the gold tokens is wrong."""
    spans = PRFScore()
    n_right = n_tokens = 0
    for example in examples:
        gold = gold_ranges(example)
        if gold is None:
            continue
        doc, reference = example.predicted, example.reference
        heads = [(head.start, head.end) for head in get_head_nouns(doc)]
        carried = carry(heads, doc, reference)
        aligned = set(filter(None, carried))
        spans.score_set(aligned, set(gold))
        spans.fp += carried.count(None)
        right = bio_tags(len(reference), aligned) == bio_tags(len(reference), gold)
        for (start, end), new in zip(heads, carried):
            if new is None:
                for tokens in example.alignment.x2y[start:end]:
                    right[tokens] = False
        n_right += int(right.sum())
        n_tokens += len(reference)
    if not n_tokens:
        return dict.fromkeys(SCORE_WEIGHTS)
    return {
        "heads_f": spans.fscore,
        "heads_p": spans.precision,
        "heads_r": spans.recall,
        "heads_acc": n_right / n_tokens,
    }


@registry.scorers("spacy_attr.HeadScorer.v1")
def make_head_scorer() -> Callable:
    """The scorer of the tagger and of its baselines."""
    return head_score
