"""Scores for the attribute selector."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Span
from spacy.training import Example
from spacy.util import registry

from ..extensions import get_attribute_pairs
from ..gold import NONE, get_gold_pairs


def attribute_score(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Score the annotated examples. A gold pair that was not found is wrong in every score.

    attr_acc: the label is right, abstentions included.
    attr_p_at_1, attr_p_at_5: a right attribute ranks that high, over pairs that have one.
    attr_per_type: P, R and F for each label.
    pair_p, pair_r, pair_f: both spans match, whatever the label.
    """
    found = PRFScore()
    per_type: dict[str, PRFScore] = defaultdict(PRFScore)
    hits: dict[str, list[bool]] = {"attr_acc": [], "attr_p_at_1": [], "attr_p_at_5": []}
    annotated = False
    for example in examples:
        gold = get_gold_pairs(example.reference)
        if gold is None:
            continue
        annotated = True
        predicted = {_place(p.adjective, p.noun): p for p in get_attribute_pairs(example.predicted)}
        found.score_set(set(predicted), {_place(pair.adjective, pair.noun) for pair in gold})
        for adjective, noun, labels in gold:
            if not labels:
                continue
            right = [label.upper() for label in labels]
            pair = predicted.get(_place(adjective, noun))
            label = (pair.label or NONE).upper() if pair else None
            hits["attr_acc"].append(label in right)
            if label in right:
                per_type[label].tp += 1
            else:
                per_type[right[0]].fn += 1
                if label:
                    per_type[label].fp += 1
            if right != [NONE]:
                ranked = [name.upper() in right for name, _ in pair.ranking] if pair else []
                hits["attr_p_at_1"].append(any(ranked[:1]))
                hits["attr_p_at_5"].append(any(ranked[:5]))
    return {
        **{key: sum(values) / len(values) if values else None for key, values in hits.items()},
        **{f"pair_{key}": value if annotated else None for key, value in found.to_dict().items()},
        "attr_per_type": {label: score.to_dict() for label, score in sorted(per_type.items())},
    }


def _place(adjective: Span, noun: Span) -> tuple[int, int, int, int]:
    return adjective.start_char, adjective.end_char, noun.start_char, noun.end_char


@registry.scorers("spacy_attr.attribute_scorer.v1")
def make_attribute_scorer() -> Callable[..., dict[str, Any]]:
    return attribute_score
