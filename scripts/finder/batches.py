"""Examples as arrays, and shuffled batches of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from spacy_attr.attributes.finders import network as net
from spacy_attr.attributes.finders.features import (
    EDGE,
    JOINT,
    SUFFIX_LENGTH,
    WordLists,
    spelling_key,
)

from .corpus import Source
from .examples import Example

UNKNOWN = -1
# The columns of a batch's targets. NOUNS holds a bit for each of the network's offsets.
NOUNS, JOINS_MODIFIER, JOINS_NOUN, NEGATED, PREDICATIVE = range(5)

# How often an example keeps its case, or is put in lower, title or upper case.
_CASES = (str, str.lower, str.capitalize, str.upper)
_PROSE_CASES = (0.85, 0.08, 0.04, 0.03)
_TITLE_CASES = (0.35, 0.25, 0.33, 0.07)
_ENDINGS = frozenset({".", "!", "?", "\n"})


class Batch(NamedTuple):
    """A flat run of tokens, as indices into `Batcher.texts`, and then the edge."""

    words: np.ndarray
    targets: np.ndarray
    layout: net.Layout


class Batcher:
    """Deals out examples in random order and case, running sentences together into texts."""

    def __init__(self, sources: Sequence[Source]) -> None:
        examples = [example for source in sources for example in source.examples]
        sizes = [len(source.examples) for source in sources]
        self._counts = Counter(word for example in examples for word in example.words)
        self._modifiers = Counter(
            words[pair.adjective_end - 1].lower() for words, pairs, _ in examples for pair in pairs
        )
        ids = {EDGE: 0}
        self._cased = np.array(
            [
                [ids.setdefault(word if word == JOINT else case(word), len(ids)) for case in _CASES]
                for word in self._counts
            ]
        )
        self.texts = list(ids)
        places = {word: i for i, word in enumerate(self._counts)}
        self._words = np.array([places[word] for example in examples for word in example.words])
        self._targets = np.concatenate(list(map(_targets, examples)))
        self._lengths = np.array([len(example.words) for example in examples])
        self._starts = self._lengths.cumsum() - self._lengths
        self._is_prose = np.repeat([source.is_prose for source in sources], sizes)
        self._runs_on = np.array([example.words[-1] in _ENDINGS for example in examples])
        repeats = np.repeat([source.repeats for source in sources], sizes)
        self._epoch = np.arange(len(examples)).repeat(repeats)

    def word_lists(self, n_words: int, n_suffixes: int, n_modifiers: int) -> WordLists:
        """The commonest words, suffixes and modifiers."""
        keys: Counter[str] = Counter()
        for word, count in self._counts.items():
            keys[spelling_key(word)] += count
        suffixes = Counter(key[-SUFFIX_LENGTH:] for key in keys)
        words = [EDGE, *(key for key, _ in keys.most_common(n_words - 1))]
        modifiers = [
            word
            for word, count in self._modifiers.most_common()
            if word.isalpha() and count > keys[word] / 2
        ]
        common_suffixes = [suffix for suffix, _ in suffixes.most_common(n_suffixes)]
        return WordLists(words, common_suffixes, modifiers[:n_modifiers])

    def batches(self, size: int, rng: np.random.Generator) -> Iterator[Batch]:
        """Batches of `size` examples, without end."""
        size = min(size, len(self._epoch))
        while True:
            order = rng.permutation(self._epoch)
            for chosen in order[: len(order) // size * size].reshape(-1, size):
                yield self._batch(chosen[np.argsort(self._is_prose[chosen], kind="stable")], rng)

    def _batch(self, chosen: np.ndarray, rng: np.random.Generator) -> Batch:
        lengths = self._lengths[chosen]
        ends = lengths.cumsum()
        starts = ends - lengths
        tokens = np.arange(ends[-1]) + (self._starts[chosen] - starts).repeat(lengths)
        prose, titles = (rng.choice(4, len(chosen), p=p) for p in (_PROSE_CASES, _TITLE_CASES))
        cases = np.where(self._is_prose[chosen], prose, titles).repeat(lengths)
        closes = ~self._runs_on[chosen] | (rng.random(len(chosen)) < 0.5)
        closes[-1] = True
        words = np.append(self._cased[self._words[tokens], cases], 0)
        return Batch(words, self._targets[tokens], net.Layout.between(np.append(0, ends[closes])))


def _targets(example: Example) -> np.ndarray:
    targets = np.full((len(example.words), 5), UNKNOWN, dtype=np.int32)
    targets[:, NOUNS] = 0
    targets[list(example.unsure), NOUNS] = UNKNOWN
    for start, end, noun_start, noun_end, negated, predicative in example.pairs:
        targets[start:end, JOINS_MODIFIER] = np.arange(end - start) > 0
        targets[noun_start:noun_end, JOINS_NOUN] = np.arange(noun_end - noun_start) > 0
        row, place = targets[end - 1], noun_end - end + net.SELF
        row[NEGATED], row[PREDICATIVE] = negated, predicative
        if 0 <= place < len(net.OFFSETS):
            row[NOUNS] = max(row[NOUNS], 0) | 1 << place
    return targets
