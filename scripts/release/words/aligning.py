"""Places another language's words in the English table's space.

A model that reads such vectors can start from the English weights, and reads names in both
languages.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from spacy_attr.attributes.inventory import spoken
from spacy_attr.attributes.named import NAMED_INVENTORIES
from spacy_attr.words.sources import bundled_words
from spacy_attr.words.spelling import fold
from spacy_attr.words.table import KNOWN

from ...data.glossary import Entry
from ...data.pairs import other_names
from ...data.shopify import shopify_values
from ...teachers import unit

COMMON_ENGLISH = 8000
RIDGE = 1.0
# The weight of a word's later senses beside its first, and of the guess beside its glosses.
LATER_SENSES, GUESS = 0.7, 0.35


def english_words() -> list[str]:
    """The common English words, and those that name attributes."""
    english = bundled_words("en")
    names = [name for labels in NAMED_INVENTORIES.values() for name in labels]
    names += [attribute for attribute, _ in shopify_values("en")]
    for attributes in other_names().values():
        names += [name for label, others in attributes.items() for name in (label, *others)]
    wanted = {*english.words[:COMMON_ENGLISH], *" ".join(map(spoken, names)).split()}
    return [word for word in english.words if word in wanted and word.isalpha()]


def align(
    words: Sequence[str], features: np.ndarray, glossary: Mapping[str, Entry], ending: re.Pattern
) -> np.ndarray:
    """A vector for each folded word.

    It is that of the word's glosses, else of the English word that is spelt alike, else of the
    glossed words that differ only in `ending`. A linear map from `features` guesses the rest.
    """
    english, glossed = bundled_words("en"), _gloss_vectors(glossary)
    rows = [row for row, word in enumerate(words) if word in glossed]
    inputs, targets = features[rows], np.array([glossed[words[row]] for row in rows])
    gram = inputs.T @ inputs + RIDGE * np.eye(inputs.shape[1], dtype=np.float32)
    vectors = unit(features @ np.linalg.solve(gram, inputs.T @ targets))
    by_stem, borrowed = defaultdict(list), set(english_words())
    for word, vector in glossed.items():
        by_stem[ending.sub("", word)].append(vector)
    for row, word in enumerate(words):
        if word in glossed:
            vectors[row] = glossed[word] + GUESS * vectors[row]
        elif word in borrowed or word in english and not word.isalpha():
            vectors[row] = english.lookup([word]).vectors[0]
        elif kin := by_stem.get(ending.sub("", word)):
            vectors[row] = max(kin, key=vectors[row].dot) + 2 * GUESS * vectors[row]
    return unit(vectors)


def _gloss_vectors(glossary: Mapping[str, Entry]) -> dict[str, np.ndarray]:
    english, found = bundled_words("en"), {}
    for word, entry in glossary.items():
        vectors, trust = english.lookup(entry.english, last_weight=1.5)
        weights = (trust == KNOWN) * np.where(np.arange(len(trust)), LATER_SENSES, 1.0)
        # Of two words that differ in an accent, the plain one wins, as in the table.
        if weights.any() and (word == fold(word) or fold(word) not in found):
            found[fold(word)] = unit((weights @ unit(vectors))[None])[0].astype(np.float32)
    return found
