"""What `evaluate` compares a model with."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..categories.scorer import gold_category
from ..gold import get_gold_pairs
from ..lang import bundled_languages
from ..tables.pipeline import (
    CATEGORIZER,
    SELECTOR,
    find_pipe,
    load_base,
    load_pipeline,
    set_categories,
)
from .messages import say
from .reports import Scores, predict
from .tasks import CATEGORIES, HEADS, PAIRS, Task

_COMPOSITIONS = {"adjective's vector": "Adjective", "weighted addition": "WeightedAddition"}


def score_baselines(
    nlp: Language, task: Task, docs: Sequence[Doc], *, with_bundled: bool, parser: str | None
) -> dict[str, Scores]:
    """The scores of the untrained methods, and of the bundled model if asked."""
    if task is CATEGORIES:
        return _category_baselines(nlp, docs, with_bundled)
    inventory = None if task is HEADS else find_pipe(nlp, SELECTOR).label_data
    pipelines = {}
    if with_bundled and nlp.lang in bundled_languages(task.name):
        pipelines["bundled model"] = load_pipeline(None, nlp.lang, inventory)
    if inventory is None:
        pipelines.update(_head_baselines(str(nlp.lang), parser))
    elif task is PAIRS and nlp.lang in bundled_languages("words"):
        pipelines.update(_attribute_baselines(nlp.lang, inventory))
    scores: dict[str, Scores] = {
        name: task.score(
            predict(other, task, [Doc(other.vocab).from_bytes(d.to_bytes()) for d in docs])
        )
        for name, other in pipelines.items()
    }
    if task is PAIRS:
        labels = [pair.labels for doc in docs for pair in get_gold_pairs(doc) or () if pair.labels]
        counts = Counter(label for right in labels for label in {name.upper() for name in right})
        count, label = max((count, label) for label, count in counts.items())
        scores[f"always {label}"] = {"attr_acc": count / len(labels)}
    return scores


def _category_baselines(
    nlp: Language, docs: Sequence[Doc], with_bundled: bool
) -> dict[str, Scores]:
    scores: dict[str, Scores] = {}
    if with_bundled and nlp.lang in bundled_languages(CATEGORIES.name):
        other = load_pipeline(None, nlp.lang)
        set_categories(other, find_pipe(nlp, CATEGORIZER).label_data)
        scores["bundled model"] = CATEGORIES.score(predict(other, CATEGORIES, docs))
    ((name, count),) = Counter(map(gold_category, docs)).most_common(1)
    return {**scores, f"always {name}": {"category_acc": count / len(docs)}}


def _head_baselines(lang: str, parser: str | None) -> Iterator[tuple[str, Language]]:
    nlp = spacy.blank(lang)
    nlp.add_pipe("head_noun_baseline", config={"strategy": "first_token"})
    yield "first token", nlp
    names = (
        f"{lang}_core_{kind}_{size}" for size in ("sm", "md", "lg") for kind in ("web", "news")
    )
    parser = parser or next(filter(spacy.util.is_package, names), None)
    if parser is None:
        say("The root baseline is left out: it needs a spaCy pipeline with a parser (--parser).")
        return
    nlp = load_base(parser, lang)
    nlp.add_pipe("head_noun_baseline", config={"strategy": "root"})
    yield f"root ({parser})", nlp


def _attribute_baselines(
    lang: str, inventory: dict[str, list[str]]
) -> Iterator[tuple[str, Language]]:
    """The attribute nearest to the phrase's vector, with nothing learnt."""
    for name, composition in _COMPOSITIONS.items():
        model = {
            "@architectures": "spacy_attr.AttributeRanker.v1",
            "composition": {"@misc": f"spacy_attr.{composition}.v1"},
            "scale": 10.0,
            "key_hidden": 0,
        }
        nlp = spacy.blank(lang)
        selector: Any = nlp.add_pipe(SELECTOR, config={"weights": "scratch", "model": model})
        selector.set_inventory(inventory)
        nlp.initialize()
        yield name, nlp
