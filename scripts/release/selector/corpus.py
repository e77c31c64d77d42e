"""The endless stream of episodes that a bundled selector is trained on."""

import gc
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from random import Random
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from spacy_attr.attributes.kinds import TYPE_KIND
from spacy_attr.formats.marks import make_marked_doc
from spacy_attr.formats.pairs import make_gold_doc

from ...data.italian import real_names
from ...data.rewriting import join
from ...data.titles import labelled_titles
from .english import english_samplers
from .italian import italian_samplers
from .schema import Episode
from .title_episodes import is_for_calibration

# A step has this many episodes of ready-made pairs, and then this many of text.
PAIR_EPISODES, TEXT_EPISODES = 4, 10

_SAMPLERS: dict[str, Callable] = {
    "en": cache(english_samplers),
    "it": cache(italian_samplers),
    "en-finish": cache(partial(english_samplers, finishing=True)),
}
_REAL_TITLES = {"en": labelled_titles, "it": real_names}


@registry.readers("attribute_episodes.v1")
def make_episode_reader(seed: int, stage: str) -> Callable[[Language], Iterator[Example]]:
    return partial(_read_episodes, seed, stage)


@registry.readers("held_out_titles.v1")
def make_dev_reader() -> Callable[[Language], list[Example]]:
    return held_out_examples


@registry.callbacks("calibrate_on_titles.v1")
def make_calibration() -> Callable[[Language], Language]:
    """For `[training.before_to_disk]`."""
    return _calibrate


def held_out_examples(nlp: Language) -> list[Example]:
    """The real, model-labelled titles that training leaves out, in `retail`."""
    examples = []
    for marked, _ in filter(is_for_calibration, _REAL_TITLES[str(nlp.lang)]()):
        marks = tuple(mark for mark in marked.marks if TYPE_KIND not in mark.labels)
        gold = make_marked_doc(nlp, marked._replace(marks=marks))
        examples.append(Example(nlp.make_doc(marked.text), gold))
    return examples


def _calibrate(nlp: Language) -> Language:
    selector: Any = nlp.get_pipe("attribute_selector")
    selector.cfg["temperature"] = 1.0
    selector.calibrate(held_out_examples(nlp))
    return nlp


def episode_example(nlp: Language, episode: Episode) -> Example:
    """An episode as one Doc, with a paragraph for each text."""
    gold = make_marked_doc(nlp, join(episode.texts, "\n\n"), episode.inventory)
    return Example(nlp.make_doc(gold.text), gold)


def _read_episodes(seed: int, stage: str, nlp: Language) -> Iterator[Example]:
    pair_sampler, draws = _SAMPLERS[stage](seed)
    # Otherwise the collector spends a fifth of the time on the samplers' texts.
    gc.freeze()
    pair_episodes, random = iter(pair_sampler), Random(seed)
    while True:
        for inventory, pairs in islice(pair_episodes, PAIR_EPISODES):
            doc = make_gold_doc(nlp, pairs, inventory)
            yield Example(doc, doc)
        for draw in random.choices(list(draws), list(draws.values()), k=TEXT_EPISODES):
            yield episode_example(nlp, draw())
