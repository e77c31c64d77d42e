"""Distil a sentence encoder's phrase vectors into the linear map that `similarity` uses."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.util import registry

from spacy_attr.formats.pairs import read_pair_rows
from spacy_attr.words.table import WordTable

from ...data.heldout import without_heldout
from ...paths import ASSETS
from ...teachers import MPNET, encode, principal_axes, unit

N_PHRASES = 10_000
RIDGE = 3.0


@registry.callbacks("fit_phrase_meaning.v1")
def make_meaning_callback() -> Callable[[Language], Language]:
    """For `[initialize.after_init]`. The map depends on the word table alone."""
    return _set_meaning


def _set_meaning(nlp: Language) -> Language:
    selector: Any = nlp.get_pipe("attribute_selector")
    selector.network.composition.paraphrase[:] = torch.from_numpy(fit_meaning(selector.words))
    return nlp


def fit_meaning(words: WordTable) -> np.ndarray:
    """The matrix from an adjective's and a noun's vectors, side by side, to their phrase's."""
    paths = (ASSETS / "attributes" / f"{name}.tsv" for name in ("real", "lexicon"))
    phrases = without_heldout(
        sorted({p[:2] for path in paths for p in read_pair_rows(path)}), " ".join
    )
    random.Random(0).shuffle(phrases)
    phrases = phrases[:N_PHRASES]
    targets = encode(MPNET, list(map(" ".join, phrases)))
    targets -= targets.mean(axis=0)
    inputs = np.hstack([unit(words.lookup(side).vectors) for side in zip(*phrases)])
    matrix = np.linalg.solve(
        inputs.T @ inputs + RIDGE * np.eye(inputs.shape[1]), inputs.T @ targets
    )
    return (matrix @ principal_axes(inputs @ matrix, words.width)).astype(np.float32)
