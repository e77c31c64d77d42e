"""Calibrates each pipe's scores on the dev corpus, whenever the pipeline is saved."""

import random
from collections.abc import Callable

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..words.spelling import fold
from .corpus import read_corpus, trained_pipes

_MOST_EXAMPLES = 500


@registry.callbacks("spacy_attr.Calibration.v1")
def make_calibration() -> Callable[[Language], Language]:
    """For `[training.before_to_disk]`. Dev texts that are also trained on are left out."""
    return _Calibration()


class _Calibration:
    def __init__(self) -> None:
        self._examples: list[Example] | None = None
        self._first_temperatures: dict[str, float] = {}

    def __call__(self, nlp: Language) -> Language:
        if self._examples is None:
            seen = {fold(example.text) for example in read_corpus(nlp, "train")}
            unseen = [e for e in read_corpus(nlp, "dev") if fold(e.text) not in seen]
            self._examples = random.Random(0).sample(unseen, min(len(unseen), _MOST_EXAMPLES))
        for name, pipe in trained_pipes(nlp).items() if self._examples else ():
            # The result must not depend on how many checkpoints came before.
            pipe.cfg["temperature"] = self._first_temperatures.setdefault(name, pipe.temperature)
            pipe.calibrate(self._examples)
        return nlp
