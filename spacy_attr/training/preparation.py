"""What must follow `initialize`: readying sourced pipes, and fitting the steps to the corpus."""

import math
from collections.abc import Callable
from functools import cache, partial

from spacy.language import Language
from spacy.util import registry

from .corpus import read_corpus, trained_pipes

_EVALUATIONS = 4


@registry.callbacks("spacy_attr.Preparation.v1")
def make_preparation(
    passes: int, least_steps: int, most_steps: int
) -> Callable[[Language], Language]:
    """For `[initialize.after_init]`.

    A `max_steps` of 0 becomes enough for that many passes over the corpus, within the two bounds,
    and an `eval_frequency` of 0 a quarter of it. The learning rate falls over those steps.
    """
    return partial(_prepare, passes=passes, least=least_steps, most=most_steps)


def _prepare(nlp: Language, *, passes: int, least: int, most: int) -> Language:
    get_examples = cache(partial(read_corpus, nlp, "train"))
    config = nlp.config.interpolate()
    # spaCy disables a sourced pipe here, so it would not learn of new labels and lists.
    for name, pipe in trained_pipes(nlp).items():
        if name in nlp.disabled:
            settings = config["initialize"]["components"].get(name, {})
            pipe.initialize(get_examples, nlp=nlp, **settings)

    steps, epochs = config["training"]["max_steps"], config["training"]["max_epochs"]
    if not steps:
        batcher = registry.resolve({"batcher": config["training"]["batcher"]})["batcher"]
        n_batches = sum(1 for _ in batcher(get_examples()))
        steps = epochs * n_batches if epochs > 0 else min(max(passes * n_batches, least), most)
        steps = math.ceil(steps / _EVALUATIONS) * _EVALUATIONS
    training = nlp.config["training"]
    training["max_steps"] = steps
    training["eval_frequency"] = training["eval_frequency"] or math.ceil(steps / _EVALUATIONS)
    # As a variable it would fail wherever spaCy makes the optimizer alone, as in resume_training.
    schedule = training["optimizer"].get("learn_rate")
    if isinstance(schedule, dict) and "total_steps" in schedule:
        schedule["total_steps"] = steps
    return nlp
