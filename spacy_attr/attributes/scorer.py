"""Scores for the attribute selector."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..doc.joined import Result
from ..extensions import get_attribute_pairs
from ..gold import NONE, GoldPair, get_gold_details, get_gold_pairs, get_known_attributes
from .kinds import TYPE_KIND


def attribute_score(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Score the annotated examples. A gold pair that was not found is wrong in every score.

    attr_acc: the label is right, abstentions included.
    attr_p_at_1, attr_p_at_5: a right attribute ranks that high, over pairs that have one.
    attr_per_type: P, R and F for each label.
    pair_p, pair_r, pair_f: the value and its noun match, whatever the label.
    value_p, value_r, value_f: the same with the right label, over the pairs that have one.

    A product's own value matches whatever its noun. Where only some attributes are marked, a value
    of another attribute is not judged.
    """
    found, labelled = PRFScore(), PRFScore()
    per_type: dict[str, PRFScore] = defaultdict(PRFScore)
    hits: dict[str, list[bool]] = {"attr_acc": [], "attr_p_at_1": [], "attr_p_at_5": []}
    annotated = False
    for example in examples:
        if get_gold_pairs(example.reference) is None:
            continue
        annotated = True
        results = [pair.result for pair in get_attribute_pairs(example.predicted)]
        for gold, result in match_pairs(results, example.reference):
            found.tp += bool(gold and result)
            found.fp += gold is None
            found.fn += result is None
            if gold and not gold.labels:
                continue
            right = [label.upper() for label in gold.labels] if gold else [NONE]
            label = (result["label"] or NONE).upper() if result else None
            if label in right:
                labelled.tp += label != NONE
                per_type[label].tp += gold is not None
            else:
                labelled.fp += label not in (None, NONE)
                labelled.fn += NONE not in right
                per_type[right[0]].fn += gold is not None
                if label:
                    per_type[label].fp += 1
            if gold:
                hits["attr_acc"].append(label in right)
            if right != [NONE]:
                ranked = [name.upper() in right for name, _ in result["ranking"]] if result else []
                hits["attr_p_at_1"].append(any(ranked[:1]))
                hits["attr_p_at_5"].append(any(ranked[:5]))
    totals = {
        f"{name}_{key}": value if annotated else None
        for name, score in (("pair", found), ("value", labelled))
        for key, value in score.to_dict().items()
    }
    return {
        **{key: sum(values) / len(values) if values else None for key, values in hits.items()},
        **totals,
        "attr_per_type": {
            label: score.to_dict() for label, score in sorted(per_type.items()) if len(score)
        },
    }


def match_pairs(
    results: Iterable[Result], reference: Doc
) -> Iterator[tuple[GoldPair | None, Result | None]]:
    """Each gold pair with the result that matches it, and then the other results that are wrong."""
    left = defaultdict(list)
    for result in results:
        left[result["start"], result["end"]].append(result)
    for gold, details in zip(get_gold_pairs(reference) or (), get_gold_details(reference)):
        options = left[gold.adjective.start_char, gold.adjective.end_char]
        noun = gold.noun.start_char, gold.noun.end_char
        matching = (
            result
            for result in options
            if details.get("own") or (result["noun_start"], result["noun_end"]) == noun
        )
        if (match := next(matching, None)) is not None:
            options.remove(match)
        # A type is a value only where the inventory asks for one.
        if match or details.get("kind") != TYPE_KIND or set(gold.labels) - {NONE}:
            yield gold, match
    known = get_known_attributes(reference)
    judged = {label.upper() for label in known or ()}
    for result in (result for results in left.values() for result in results):
        if known is None or (result["label"] or NONE).upper() in judged:
            yield None, result


def judge_pairs(results: Iterable[Result], reference: Doc) -> Iterator[tuple[float, bool]]:
    """The score of each label that the gold can judge, and whether it is right."""
    if get_gold_pairs(reference) is not None:
        for gold, result in match_pairs(results, reference):
            if result and result["label"] and (gold is None or gold.labels):
                right = [label.upper() for label in gold.labels] if gold else []
                yield result["score"], result["label"].upper() in right


@registry.scorers("spacy_attr.attribute_scorer.v1")
def make_attribute_scorer() -> Callable[..., dict[str, Any]]:
    return attribute_score
