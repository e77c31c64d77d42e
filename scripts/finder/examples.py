"""A training example for the finder, and the variations made of one."""

import random
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import spacy
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_attr.attributes.finders import Candidate
from spacy_attr.attributes.finders.features import JOINT
from spacy_attr.attributes.finders.tree import HYPHENS

tokenizer = spacy.blank("en").tokenizer


class Example(NamedTuple):
    """Tokens and their pairs. Tokens in `unsure` may or may not be modifiers."""

    words: list[str]
    pairs: Sequence[Candidate]
    unsure: frozenset[int] = frozenset()

    @property
    def text(self) -> str:
        """The tokens as a line of text."""
        return spell(self.words)

    def to_doc(self, vocab: Vocab) -> Doc:
        """The tokens as a Doc with no annotation."""
        spaces = [JOINT not in self.words[i : i + 2] for i in range(len(self.words))]
        return Doc(vocab, [spell([word]) for word in self.words], spaces)


def words_of(doc: Doc) -> list[str]:
    """A Doc's tokens as the network sees them."""
    return [JOINT if t.orth in HYPHENS and not t.whitespace_ else t.text for t in doc]


@cache
def tokenize(text: str) -> list[str]:
    """A phrase as the network sees it."""
    return words_of(tokenizer(text))


def spell(words: Iterable[str]) -> str:
    """The inverse of `words_of`, but for the spaces around punctuation."""
    return " ".join(words).replace(f" {JOINT} ", "-").replace(JOINT, "-")


def replace(example: Example, start: int, end: int, words: list[str]) -> Example:
    """Put other words in a range's place. The range must not straddle the edge of a pair's span."""

    def move(i: int, is_end: bool = False) -> int:
        stays = i <= start if is_end or start < end else i < start
        return i if stays else i + len(words) - (end - start)

    pairs = [
        Candidate(move(a), move(b, True), move(c), move(d, True), negated, predicative)
        for a, b, c, d, negated, predicative in example.pairs
    ]
    unsure = frozenset(map(move, example.unsure))
    return Example([*example.words[:start], *words, *example.words[end:]], pairs, unsure)


def retype(example: Example, rng: random.Random) -> Example:
    """Now and then, tokenise hyphens another way or add stray white space."""
    if JOINT in example.words and rng.random() < 0.2:
        edges = {edge for pair in example.pairs for edge in pair[:4]}
        for i in reversed(range(1, len(example.words) - 1)):
            if example.words[i] == JOINT and edges.isdisjoint((i, i + 1)):
                example = replace(example, i - 1, i + 2, [spell(example.words[i - 1 : i + 2])])
    place = rng.randrange(len(example.words))
    if rng.random() < 0.06 and JOINT not in example.words[max(place - 1, 0) : place + 1]:
        example = replace(example, place, place, [rng.choice([" ", " ", "\n"])])
    if rng.random() < 0.06:
        example = example._replace(words=[*example.words, "\n"])
    return example


def substitute(
    example: Example,
    adjectives: Sequence[str],
    nouns: Sequence[str],
    rng: random.Random,
) -> Example:
    """The same sentence about other things."""
    choices = {pair[:2]: adjectives for pair in example.pairs}
    choices.update({pair[2:4]: nouns for pair in example.pairs})
    edges = {edge for span in choices for edge in span}
    for (start, end), options in sorted(choices.items(), key=lambda item: item[0], reverse=True):
        if rng.random() < 0.6 and edges.isdisjoint(range(start + 1, end)):
            example = replace(example, start, end, tokenize(rng.choice(options)))
    return example
