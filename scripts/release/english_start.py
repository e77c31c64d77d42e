"""A language whose word table is aligned with the English one starts from the English weights."""

from collections.abc import Callable
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import registry

FROM_ENGLISH = {"initialize.after_init": {"@callbacks": "start_from_english.v1"}}


@registry.callbacks("start_from_english.v1")
def make_english_start() -> Callable[[Language], Language]:
    """For `[initialize.after_init]`."""
    return _start_from_english


def _start_from_english(nlp: Language) -> Language:
    for name in nlp.pipe_names:
        english: Any = spacy.blank("en").add_pipe(name)
        own: Any = nlp.get_pipe(name)
        own.network.load_state_dict(english.network.state_dict())
    return nlp
