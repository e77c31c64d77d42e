"""The bundled finder that needs no parse."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
from spacy.attrs import ORTH, SPACY
from spacy.strings import StringStore
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...archive import load_archive, unpack_strings
from ...pretrained import bundled_languages, bundled_path
from ...words.cache import WordCache
from ...words.sources import bundled_words
from . import Candidate
from . import network as net
from .features import EDGE, JOINT, Speller
from .tree import HYPHENS, MAX_STEPS

KIND = "finder"

# Tokens go through the network in blocks that fit the processor's cache. A block's margin covers
# all that a pair can depend on, so where the cuts fall changes nothing.
BLOCK = 2048
MARGIN = int(np.abs(net.OFFSETS).max()) + sum(net.DILATIONS) + 2 * MAX_STEPS

# Logits above which a token is offered to the pointer, and a further noun shares a modifier.
MAY_MODIFY_LOGIT = -2.0
ALSO_LOGIT = 0.5

_ATTRS = [ORTH, SPACY]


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
        words, suffixes = (unpack_strings(arrays.pop(key)) for key in ("word_list", "suffix_list"))
        self._speller = Speller(table, words, suffixes)
        self._network = net.Network({key: arrays[key].astype(np.float32) for key in arrays})
        self._cache = WordCache()
        self._edge, self._joint = self._embed([EDGE, JOINT])

    def find(self, docs: Sequence[Doc]) -> list[list[Candidate]]:
        """The pairs of each Doc, in text order. The Docs share a vocabulary."""
        found: list[list[Candidate]] = [[] for _ in docs]
        tokens = np.concatenate([doc.to_array(_ATTRS) for doc in docs])
        lengths = np.fromiter(map(len, docs), np.intp, len(docs))
        ends = lengths.cumsum()
        starts = ends - lengths
        owners = np.arange(len(docs)).repeat(lengths)
        for first in range(0, len(tokens), BLOCK):
            left, right = max(first - MARGIN, 0), min(first + BLOCK + MARGIN, len(tokens))
            owner = owners[left:right]
            layout = net.Layout(*np.zeros((2, len(owner) + 1), dtype=np.intp))
            np.maximum(starts[owner] - left, 0, out=layout.starts[:-1])
            np.minimum(ends[owner] - left, len(owner), out=layout.ends[:-1])
            states = self._network.encode(
                self._look_up(tokens[left:right], docs[0].vocab.strings), layout
            )
            spans, flags = self._decode(states, layout)
            spans += left
            mine = (spans[:, 1] > first) & (spans[:, 1] <= first + BLOCK)
            spans, owner = spans[mine], owners[spans[mine, 0]]
            spans -= starts[owner, None]
            pairs: Iterator[Candidate] = map(Candidate, *spans.T.tolist(), *flags[mine].T.tolist())
            for i, pair in zip(owner.tolist(), pairs):
                found[i].append(pair)
        return found

    def _embed(self, words: list[str]) -> np.ndarray:
        return self._network.embed(self._speller(words))

    def _look_up(self, tokens: np.ndarray, strings: StringStore) -> np.ndarray:
        orths, spaces = tokens.T
        rows = np.concatenate([self._cache.gather(orths, strings, self._embed), self._edge[None]])
        unspaced = np.flatnonzero(spaces == 0)
        joints = [
            i for i, orth in zip(unspaced.tolist(), orths[unspaced].tolist()) if orth in HYPHENS
        ]
        if joints:
            rows[joints] = self._joint
        return rows

    def _decode(self, states: np.ndarray, layout: net.Layout) -> tuple[np.ndarray, np.ndarray]:
        """The four bounds and the two flags of each pair, as rows of two arrays."""
        tags = self._network.tag(states)
        modifiers = np.flatnonzero(tags[:-1, net.MAY_MODIFY] > MAY_MODIFY_LOGIT)
        nouns = layout.around(modifiers, net.OFFSETS)
        logits = self._network.point(states, modifiers, nouns)
        logits[nouns == len(states) - 1] = -np.inf
        best = logits[:, :, net.BEST].argmax(axis=1)
        kept = np.flatnonzero(best != net.SELF)

        # Of "light" and "light blue", only the whole is a modifier.
        starts = _span_starts(tags[:, net.JOINS_MODIFIER] > 0, layout)
        whole = np.ones(len(kept), dtype=bool)
        whole[:-1] = starts[modifiers[kept[1:]]] > modifiers[kept[:-1]]
        kept = kept[whole]
        joins_noun = tags[:, net.JOINS_NOUN] > 0
        joins_noun[modifiers[kept] + 1] = False
        noun_starts = _span_starts(joins_noun, layout)

        best, logits, nouns, each = best[kept], logits[kept], nouns[kept], np.arange(len(kept))
        chosen = logits[:, :, net.ALSO] > ALSO_LOGIT
        chosen &= noun_starts[nouns] != noun_starts[nouns[each, best], None]
        chosen[:, net.SELF] = False
        chosen[each, best] = True
        which, offsets = chosen.nonzero()
        modifier, noun = modifiers[kept[which]], nouns[which, offsets]
        start = np.maximum(starts[modifier], (noun + 1) * (noun < modifier))
        spans = np.array([start, modifier + 1, noun_starts[noun], noun + 1]).T
        return spans, logits[which, best[which], net.NEGATED :] > 0


def _span_starts(joins: np.ndarray, layout: net.Layout) -> np.ndarray:
    """For each row, where a span that ends there starts, given which rows join the one before."""
    rows = np.arange(len(joins))
    starts = np.maximum.accumulate(np.where(joins, layout.starts, rows))
    return np.maximum(starts, rows - MAX_STEPS)
