"""How a job is timed."""

import gc
import time
from collections.abc import Callable, Sequence
from typing import Any

from spacy.language import Language

# Loads the weights and builds the spelling index, and warms next to nothing.
WARM_UP = "a zqxjy blorfish thing"


def rate(work: Callable[[], Any], n_items: int) -> float:
    """Items per CPU second."""
    gc.collect()
    gc.freeze()
    start = time.process_time()
    work()
    return n_items / (time.process_time() - start)


def run_pipeline(nlp: Language, texts: Sequence[str], read: Callable, singly: bool) -> float:
    """Texts a second through `nlp.pipe`, or through `nlp(text)`, with each Doc read."""

    def work() -> None:
        for doc in map(nlp, texts) if singly else nlp.pipe(texts):
            read(doc)

    return rate(work, len(texts))
