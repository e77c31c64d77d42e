"""The English prose that the teachers parse: corpora from NLTK's data, and our own reviews."""

import html
import os
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

from ..paths import ASSETS
from .heldout import without_heldout

SENTENCE_WORDS = range(2, 41)

_LINKS = frozenset({"is", "are", "was", "were", "be", "been", "seems", "looks", "feels", "not"})
_MODERN_BOOKS = ("chesterton-*", "bryant-*", "burgess-*", "carroll-*")
_SENTENCE_BREAK = re.compile(r"(?<=[a-z]{3}[.!?])\s+(?=[A-Z\"])")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")
_EXCERPT_CHARACTERS = 130
_STRAY_SPACE = re.compile(r" (?=[.,;:!?)%]|n't\b|'(?:s|m|d|re|ve|ll)\b)|(?<=[($]) ")


def read_prose(source: str, words: int) -> list[str]:
    """Distinct sentences of one of `SOURCES`, up to a number of words, favouring adjectives."""
    sentences = dict.fromkeys(" ".join(text.split()) for text in SOURCES[source]())
    kept = without_heldout(text for text in sentences if len(text.split()) in SENTENCE_WORDS)
    noise = random.Random(0)
    kept.sort(key=lambda text: -_richness(text) - 0.2 * noise.random())
    totals = accumulate(len(text.split()) for text in kept)
    return [text for text, total in zip(kept, totals) if total <= words]


def excerpts(text: str) -> Iterator[str]:
    """A text in runs of a sentence or a few."""
    cuts = [0]
    for match in _SENTENCE_END.finditer(text):
        if match.end() - cuts[-1] > _EXCERPT_CHARACTERS:
            cuts.append(match.end())
    return (text[start:end].strip() for start, end in pairwise([*cuts, len(text)]))


def _richness(text: str) -> float:
    """Adjectives a word. Those after a linking verb are rarer and harder, so they count more."""
    words = re.findall(r"[a-z]+", text.lower())
    places = [i for i, word in enumerate(words) if word in _adjectives()]
    linked = sum(not _LINKS.isdisjoint(words[max(i - 3, 0) : i]) for i in places)
    return (len(places) + 2 * linked) / (len(words) + 12)


@cache
def _adjectives() -> frozenset[str]:
    """The words that MASC's annotation mostly tags as adjectives."""
    lead: Counter[str] = Counter()
    for text in _texts("masc_tagged", "*/*.txt"):
        for word, _, tag in (token.rpartition("_") for token in text.split()):
            lead[word.lower()] += 1 if tag.startswith("JJ") else -1
    return frozenset(+lead)


def _detokenize(text: str) -> str:
    return _STRAY_SPACE.sub("", re.sub(r'" (.*?) "', r'"\1"', text))


def _texts(corpus: str, *patterns: str) -> Iterator[str]:
    folder = Path(os.environ.get("NLTK_DATA") or Path.home() / "nltk_data") / "corpora" / corpus
    if not folder.is_dir():
        raise SystemExit(f"{folder} is missing. Install nltk_data, and point NLTK_DATA at it.")
    for pattern in patterns:
        for path in sorted(folder.glob(pattern)):
            yield path.read_text(encoding="utf8", errors="ignore")


def _masc() -> Iterator[str]:
    for text in _texts("masc_tagged", "*/*.txt"):
        for sentence in re.split(r"(?<=_\.) |\n", text):
            words = (token.rpartition("_")[0] for token in sentence.split())
            yield _detokenize(" ".join(words).replace(" - ", "-"))


def _pros_and_cons() -> Iterator[str]:
    for text in _texts("pros_cons", "Integrated*.txt"):
        yield from re.sub(r"<[^<>\n]*>", " ", html.unescape(text)).splitlines()


def _films() -> Iterator[str]:
    for text in _texts("movie_reviews", "*/*.txt"):
        for line in text.splitlines():
            yield re.sub(r"\bi\b", "I", _detokenize(line).capitalize())


def _speeches_and_books() -> Iterator[str]:
    for text in (*_texts("state_union", "*.txt"), *_texts("gutenberg", *_MODERN_BOOKS)):
        yield from _SENTENCE_BREAK.split(text)


def _reviews() -> Iterator[str]:
    yield from (ASSETS / "pairs" / "reviews.txt").read_text(encoding="utf8").splitlines()


SOURCES: dict[str, Callable[[], Iterator[str]]] = {
    "masc": _masc,
    "pros_cons": _pros_and_cons,
    "films": _films,
    "formal": _speeches_and_books,
    "reviews": _reviews,
}
