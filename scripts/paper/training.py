"""Training from a spaCy config on examples in memory, for a fixed number of epochs."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example
from spacy.training.loop import create_train_batches
from spacy.util import fix_random_seed, load_config, load_model_from_config, registry
from thinc.api import Config

EPOCHS = "training.max_epochs"
BATCH_SIZE = "training.batcher.size"
LEARN_RATE = "training.optimizer.learn_rate"
SEED = "system.seed"
WORDS = "paths.words"


def configure(path: Path, overrides: Mapping[str, Any]) -> str:
    """A config's text with these settings changed."""
    return load_config(path, overrides=dict(overrides)).to_str(interpolate=False)


def train(
    config: str,
    get_examples: Callable[[Language], list[Example]],
    *,
    decay: bool = False,
    **init: Any,
) -> Language:
    """The pipeline after its last epoch: no checkpoint is chosen, so no dev set is read.

    With `decay`, the learning rate falls linearly to zero, so that the last weights have settled.
    `init` adds to the `initialize` settings of the config's one pipe.
    """
    nlp = load_model_from_config(Config().from_str(config, interpolate=False), auto_fill=True)
    filled = nlp.config.interpolate()
    settings = registry.resolve(filled["training"], schema=ConfigSchemaTraining)
    fix_random_seed(settings["seed"])
    examples, optimizer = get_examples(nlp), settings["optimizer"]
    ((name, pipe),) = nlp.pipeline
    init = {**filled["initialize"]["components"][name], **init}
    pipe.initialize(lambda: examples, nlp=nlp, **init)  # type: ignore[attr-defined]
    batcher, epochs = settings["batcher"], settings["max_epochs"]
    rate, n_steps = optimizer.learn_rate, epochs * sum(1 for _ in batcher(examples))
    batches = create_train_batches(nlp, lambda nlp: examples, batcher, epochs)
    for step, (_, batch) in enumerate(batches):
        if decay:
            optimizer.learn_rate = rate * (1 - step / n_steps)
        nlp.update(batch, sgd=optimizer)
        optimizer.step_schedules()
    return nlp
