"""The bundled finder that needs no parse."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby
from pathlib import Path

import numpy as np
from spacy.attrs import ORTH, SPACY
from spacy.strings import StringStore, get_string_id
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...archive import load_archive, unpack_strings
from ...pretrained import bundled_languages, bundled_path
from ...words.cache import WordCache
from ...words.sources import bundled_words
from . import Candidate
from . import network as net
from .features import EDGE, JOINT, Speller, WordLists
from .tree import HYPHENS, MAX_STEPS

KIND = "finder"

# Tokens go through the network in blocks that bound its memory. A block's margin covers
# all that a pair can depend on, so where the cuts fall changes nothing.
BLOCK = 4096
MARGIN = int(np.abs(net.OFFSETS).max()) + sum(net.DILATIONS) + 2 * MAX_STEPS

# Logits above which a token is offered to the pointer, and a further noun shares a modifier.
MAY_MODIFY_LOGIT = -2.0
ALSO_LOGIT = 0.5

_TAG_LOGITS = np.array([MAY_MODIFY_LOGIT, 0, 0], dtype=np.float32)
_ATTRS: list[int | str] = [int(ORTH), int(SPACY)]
_CONJUNCTIONS = frozenset(map(get_string_id, ("and", "And", "AND", "or", "Or", "OR", "&")))
_Pair = tuple[int, int, int, int, bool, bool]


class TrainedFinder:
    """Finds pairs from the words alone, with the network bundled for a language.

    lang: whose network to use. By default that of the Doc's vocabulary.
    """

    def __init__(self, lang: str | None = None) -> None:
        self.lang = lang

    def language(self, vocab: Vocab) -> str:
        """The language that a vocabulary's Docs are read as. A bare `Vocab()` is English."""
        return self.lang or vocab.lang or "en"

    def __call__(self, docs: Sequence[Doc]) -> list[list[Candidate]]:
        found: list[list[Candidate]] = []
        for vocab, group in groupby(docs, lambda doc: doc.vocab):
            found += bundled_model(self.language(vocab)).find(list(group))
        return found


@cache
def bundled_model(lang: str) -> "FinderModel":
    """The package's own finder for a language, loaded once."""
    languages = bundled_languages(KIND)
    if lang not in languages:
        raise ValueError(
            f"spacy-attr finds pairs without a parse in {', '.join(languages)}, but not in "
            f"{lang!r}. Add a parser before this pipe, give it a `finder` of your own, or set the "
            "finder's `lang` if the text is in one of those languages."
        )
    return FinderModel(bundled_path(lang, KIND), lang)


class FinderModel:
    """A saved network, its word cache, and the decoding of its scores into pairs."""

    def __init__(self, path: Path, lang: str) -> None:
        header, arrays = load_archive(KIND, path)
        table = bundled_words(lang)
        if header["words"] != table.fingerprint:
            raise ValueError(f"{path} was trained on other word vectors. Reinstall spacy-attr.")
        lists = (unpack_strings(arrays.pop(f"list.{name}")) for name in WordLists._fields)
        self._speller = Speller(table, WordLists(*lists))
        self._network = net.Network({key: arrays[key].astype(np.float32) for key in arrays})
        self._cache = WordCache()
        self._edge, self._joint = self._embed([EDGE]), self._embed([JOINT])

    def find(self, docs: Sequence[Doc]) -> list[list[Candidate]]:
        """The pairs of each Doc, in text order. The Docs share a vocabulary."""
        found: list[list[Candidate]] = [[] for _ in docs]
        tokens = np.concatenate([doc.to_array(_ATTRS) for doc in docs])
        edges = [0, *accumulate(map(len, docs))]
        for first in range(0, len(tokens), BLOCK):
            left, right = max(first - MARGIN, 0), min(first + BLOCK + MARGIN, len(tokens))
            inner = edges[bisect_right(edges, left) : bisect_left(edges, right)]
            layout = net.Layout.between(np.array([left, *inner, right]) - left)
            rows = self._look_up(tokens[left:right], docs[0].vocab.strings)
            for a, b, c, d, negated, predicative in self._decode(rows, layout):
                if first < left + b <= first + BLOCK:
                    owner = bisect_right(edges, left + a) - 1
                    shift = left - edges[owner]
                    rest = (c + shift, d + shift, negated, predicative)
                    for start, end in _conjuncts(tokens[left:], a, b):
                        found[owner].append(Candidate(start + shift, end + shift, *rest))
        return [sorted(pairs) for pairs in found]

    def _embed(self, words: list[str]) -> np.ndarray:
        return self._network.embed(self._speller(words))

    def _look_up(self, tokens: np.ndarray, strings: StringStore) -> np.ndarray:
        rows = np.concatenate([self._cache.gather(tokens[:, 0], strings, self._embed), self._edge])
        for i in (tokens[:, 1] == 0).nonzero()[0].tolist():
            if tokens.item(i, 0) in HYPHENS:
                rows[i] = self._joint
        return rows

    def _decode(self, rows: np.ndarray, layout: net.Layout) -> Iterator[_Pair]:
        """The pairs of one block, in order, as ranges of its rows."""
        states = self._network.encode(rows, layout)
        tags = self._network.tag(states)[:-1] > _TAG_LOGITS
        offered = tags[:, net.MAY_MODIFY].nonzero()[0]
        if not len(offered):
            return
        nouns = layout.around(offered, net.OFFSETS)
        logits = self._network.point(states, offered, nouns)
        logits[nouns == len(tags)] = -np.inf
        best = logits[:, :, net.BEST].argmax(axis=1)
        flags = (logits[np.arange(len(best)), best, net.NEGATED :] > 0).tolist()
        sharers: dict[int, list[int]] = {}
        for place in np.flatnonzero(logits[:, :, net.ALSO] > ALSO_LOGIT).tolist():
            sharers.setdefault(place // len(net.OFFSETS), []).append(nouns.item(place))

        _, joins_modifier, joins_noun = tags.T.tolist()
        modifiers: list[tuple[int, int, int, int]] = []
        for i, (last, offset) in enumerate(zip(offered.tolist(), (best - net.SELF).tolist())):
            if offset:
                floor = last + offset + 1 if offset < 0 else layout.starts.item(last)
                start = _span_start(joins_modifier, last, floor)
                # Of "light" and "light blue", only the whole is a modifier.
                while modifiers and modifiers[-1][1] > start:
                    modifiers.pop()
                modifiers.append((start, last + 1, last + offset, i))
        for _, end, _, _ in modifiers:
            joins_noun[end : end + 1] = [False]
        for start, end, noun, i in modifiers:
            floor = layout.starts.item(start)
            others = (other for other in sharers.get(i, ()) if not start <= other < end)
            # Of two nouns with one start, the pointer's best wins, or else the longer.
            ends = {_span_start(joins_noun, last, floor): last + 1 for last in (*others, noun)}
            for noun_start in sorted(ends):
                yield start, end, noun_start, ends[noun_start], flags[i][0], flags[i][1]


def _conjuncts(tokens: np.ndarray, start: int, end: int) -> list[tuple[int, int]]:
    """Two modifiers for "red and blue", but one for "black-and-white"."""
    for i in range(start + 1, end - 1):
        if tokens.item(i, 0) in _CONJUNCTIONS and tokens.item(i, 1):
            return [(start, i), *_conjuncts(tokens, i + 1, end)]
    return [(start, end)]


def _span_start(joins: list[bool], last: int, floor: int) -> int:
    """Where the span that ends with a row starts, given which rows join the one before."""
    start = last
    while joins[start] and start > floor and last - start < MAX_STEPS:
        start -= 1
    return start
