"""Runs a pipeline over any number of texts in flat memory."""

import re
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..attributes.inventory import Inventory
from ..heads.names import NameTooLongError
from .inventories import CategoryInventories
from .pipeline import CATEGORIZER, SELECTOR, TAGGER, find_names, find_pipe

# spaCy's tokenizer takes time quadratic in the length of a run without spaces.
MAX_WORD_CHARACTERS = 2_000
# Runs of punctuation are its worst case, as it takes their marks off one at a time.
LONG_RUN_MARKS = 100
MAX_LONG_RUN_MARKS = 5_000

_LONG_RUN = re.compile(rf"(?<![^\w\s])(?<!_)(?:[^\w\s]|_){{{LONG_RUN_MARKS + 1},}}")
_ZONE_TEXTS = 1_000
_ZONE_CHARACTERS = 200_000
_KEPT_WORDS = 50_000
_KEPT_WORD_CHARACTERS = 40
_KEPT_INVENTORIES = 256

_T = TypeVar("_T")


class Refusal(NamedTuple):
    """Why a text was not annotated."""

    reason: str


class Runner:
    """Owns a pipeline and its memory zones. Threads may share it, and take turns."""

    def __init__(self, nlp: Language, inventories: CategoryInventories | None = None) -> None:
        self.nlp, self.inventories = nlp, inventories
        self.lang = str(nlp.lang)
        self.tagger, self.selector = find_pipe(nlp, TAGGER), find_pipe(nlp, SELECTOR)
        self.categorizer = find_pipe(nlp, CATEGORIZER)
        selectors: list[Any] = list(map(nlp.get_pipe, find_names(nlp, SELECTOR)))
        self.labels = tuple(dict.fromkeys(label for pipe in selectors for label in pipe.labels))
        self._title_pipes = find_names(nlp, TAGGER) + find_names(nlp, CATEGORIZER)
        self._prepared = lru_cache(_KEPT_INVENTORIES)(self._prepare)
        self._lock = threading.Lock()
        self._refused: dict[int, Refusal] = {}
        self._kept: set[str] = set()
        self._seen_once: set[str] = set()
        if self.tagger is not None:
            self.tagger.set_error_handler(self._note_refusal)
        if isinstance(nlp.tokenizer, Tokenizer):
            nlp.tokenizer.max_cache_size = _KEPT_WORDS

    def run(
        self,
        texts: Sequence[str],
        read: Callable[[Doc], _T],
        category: str | None = None,
        *,
        only_pairs: bool = False,
    ) -> list[_T | Refusal]:
        """What `read` makes of each text's Doc. It must return plain values: the Doc is freed.

        category: a key of `inventories`, whose attributes then replace the selector's own.
        """
        results: list[_T | Refusal] = []
        for group in _zones(texts):
            with self._lock, self._choosing_for(category):
                self._keep_frequent_words(group)
                with self.nlp.memory_zone():
                    docs = self._docs(group, self._title_pipes if only_pairs else [])
                    results += [doc if type(doc) is Refusal else read(doc) for doc in docs]
        return results

    def _choosing_for(self, category: str | None) -> AbstractContextManager:
        """A category that is not listed has the shared attributes, or else all."""
        if (
            category is None
            or self.inventories is None
            or not (category or self.inventories.shared)
        ):
            return nullcontext()
        return self.selector.choosing_from(self._prepared(category))

    def _prepare(self, category: str) -> Any:
        assert self.inventories is not None
        return self.selector.prepare(Inventory(self.inventories.entries(category)))

    def _docs(self, texts: Sequence[str], skipped: list[str]) -> Iterator[Any]:
        self._refused.clear()
        inputs = list(map(self._tokenize, texts))
        docs = [doc for doc in inputs if isinstance(doc, Doc)]
        outputs = iter(list(self.nlp.pipe(docs, disable=skipped)))
        for item in inputs:
            yield item if type(item) is Refusal else self._refused.get(id(item)) or next(outputs)

    def _tokenize(self, text: str) -> Doc | Refusal:
        if len(text) > self.nlp.max_length:
            return Refusal(f"{len(text):,} characters; the limit is {self.nlp.max_length:,}")
        if len(text) > MAX_WORD_CHARACTERS < max(map(len, text.split()), default=0):
            return Refusal(f"over {MAX_WORD_CHARACTERS:,} characters without a space")
        if len(text) > MAX_LONG_RUN_MARKS < sum(map(len, _LONG_RUN.findall(text))):
            return Refusal(
                f"over {MAX_LONG_RUN_MARKS:,} punctuation marks in runs of over {LONG_RUN_MARKS}"
            )
        return self.nlp.make_doc(text)

    def _note_refusal(self, name: str, pipe: Any, docs: list[Doc], error: Exception) -> None:
        if not isinstance(error, NameTooLongError):
            raise error
        for doc in docs:
            self._refused[id(doc)] = Refusal(f"a name of over {pipe.max_length:,} tokens")

    def _keep_frequent_words(self, texts: Sequence[str]) -> None:
        """Tokenize recurring words outside the zone, up to a limit.

        Inside one, the tokenizer caches nothing and each word's lexeme is built anew, which
        would cost more than both pipes.
        """
        if len(self._kept) >= _KEPT_WORDS:
            return
        if len(self._seen_once) > _KEPT_WORDS:
            self._seen_once.clear()
        for word, count in Counter(" ".join(texts).split()).items():
            if word in self._kept or len(word) > _KEPT_WORD_CHARACTERS:
                continue
            if count > 1 or word in self._seen_once:
                self._kept.add(word)
                self.nlp.make_doc(word)
            else:
                self._seen_once.add(word)


def _zones(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    """Runs of texts that are few and short enough to hold as Docs at once."""
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size >= _ZONE_CHARACTERS or end - start == _ZONE_TEXTS or end == len(texts):
            yield texts[start:end]
            start, size = end, 0
