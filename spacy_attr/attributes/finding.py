"""Runs the finder over a batch, and reads values and their nouns off its scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from torch import Tensor

from ..layers.finder import ALSO, BEST, IMPOSSIBLE, LONGEST_SPAN, NOUN, TYPE, VALUE, Encoded, Finder
from ..layers.word_encoder import WordInputs
from ..words.cache import Reader, Words, standard_vectors
from ..words.pieces import Pieces
from .kinds import KIND_COLUMNS, KINDS, NAME_KINDS, OWN, PROSE_KINDS, kind_mask
from .passages import passage_lengths

# Logits above which a span goes to the ranker, and a further noun shares a value.
PROPOSED = -2.0
SHARES_VALUE = 0.5
# Down to this logit, a passage's best type serves as a noun, and a value stays out of one.
LIKELY = -1.5

NO_SPANS = np.zeros((0, 2), np.intp)

_NAMES, _PROSE = list(map(KINDS.index, NAME_KINDS)), kind_mask(PROSE_KINDS)


class Values(NamedTuple):
    """Distinct spans that may be values, in text order. They may overlap."""

    first: np.ndarray
    last: np.ndarray
    value_logits: np.ndarray
    type_logits: np.ndarray
    context: Tensor
    fields: Tensor
    forced: np.ndarray  # The index among them of each span that was asked for.

    @property
    def kinds(self) -> np.ndarray:
        """Each value's likeliest kind."""
        return self.fields.detach().numpy()[:, KIND_COLUMNS].argmax(axis=1)


class Links(NamedTuple):
    """Pairs: the index of each one's value, and its noun's first and last piece."""

    values: np.ndarray
    first: np.ndarray
    last: np.ndarray
    nameless: np.ndarray  # The noun is the whole passage, since it names no product.


def encode(finder: Finder, reader: Reader, docs: Sequence[Doc], pieces: Pieces) -> Encoded:
    """The finder's reading of one or more pieces. In prediction, each word's part is cached."""
    words = pieces.words
    if finder.training:
        ids, order = np.unique(pieces.ids, return_inverse=True)
        rows = finder.words(_word_inputs(words, ids), order)
    else:
        cached = words.rows(
            reader, pieces.ids, lambda ids: finder.words(_word_inputs(words, ids)).numpy()
        )
        rows = torch.from_numpy(cached)
    return finder(rows, pieces.joined, passage_lengths(docs, pieces))


def propose(finder: Finder, encoded: Encoded, forced: np.ndarray, *, search: bool) -> Values:
    """The spans in `forced`, as first and last piece, and if `search`, every likely one."""
    spans = encoded.spans.detach().numpy()
    size, codes = len(spans), forced[:, 0] * len(spans) + forced[:, 1]
    if search:
        last, extra = (np.maximum(spans[:, VALUE], spans[:, TYPE]) > PROPOSED).nonzero()
        codes = np.append(codes, (last - extra) * size + last)
    codes, places = np.unique(codes, return_inverse=True)
    first, last = np.divmod(codes, size)
    logits = spans[last, :NOUN, np.minimum(last - first, LONGEST_SPAN - 1)]
    logits[last - first >= LONGEST_SPAN] = IMPOSSIBLE
    context = finder.describe(encoded, first, last)
    fields = finder.fields(context)
    return Values(first, last, logits[:, 0], logits[:, 1], context, fields, places[: len(forced)])


@torch.no_grad()
def link(finder: Finder, encoded: Encoded, values: Values) -> Links:
    """Each value's nouns, the best first.

    A product's own value takes the nearest type of its passage, else the product's name, else the
    passage. A type is its own noun. Any other value takes the nouns that the pointer finds.
    """
    passages, kinds = encoded.passages[values.first], values.kinds
    first, last = encoded.edges[passages], encoded.edges[passages + 1] - 1
    is_type = values.type_logits > np.maximum(values.value_logits, PROPOSED)
    nouns = _nearest(_types(values, passages), values, passages)
    own = values.fields.numpy(force=True)[:, OWN] > 0
    pointing = ~is_type & (~own | (nouns < 0) & _PROSE[kinds])
    for kind in _NAMES[::-1] if (nouns < 0).any() else ():
        names = np.flatnonzero((kinds == kind) & (values.value_logits > 0))
        nouns = np.where(nouns < 0, _nearest(names, values, passages), nouns)
    nouns[is_type] = np.flatnonzero(is_type)
    named = nouns >= 0
    first[named], last[named] = values.first[nouns[named]], values.last[nouns[named]]
    links = Links(np.arange(len(first)), first, last, ~named)
    return _point(finder, encoded, values, np.flatnonzero(pointing), links)


def _types(values: Values, passages: np.ndarray) -> np.ndarray:
    """The values that are surely types, and each passage's best where it is likely."""
    likely = np.flatnonzero(values.type_logits > LIKELY)
    likely = likely[np.lexsort((-values.type_logits[likely], passages[likely]))]
    leads = np.diff(passages[likely], prepend=-1) != 0
    best = likely[leads][leads.cumsum() - 1]
    apart = (values.last[likely] < values.first[best]) | (values.last[best] < values.first[likely])
    return np.sort(likely[leads | apart & (values.type_logits[likely] > 0)])


def _nearest(options: np.ndarray, values: Values, passages: np.ndarray) -> np.ndarray:
    """For each value, the nearest of some others in its passage, or -1."""
    if not len(options):
        return np.full(len(passages), -1)
    after = options.searchsorted(np.arange(len(passages)))
    sides = options.take([after - 1, after], mode="clip")
    distances = np.abs(values.first[sides] - values.first).astype(float)
    distances[passages[sides] != passages] = np.inf
    nearest = np.where(distances[0] < distances[1], sides[0], sides[1])
    return np.where(distances.min(axis=0) < np.inf, nearest, -1)


def _point(
    finder: Finder, encoded: Encoded, values: Values, chosen: np.ndarray, links: Links
) -> Links:
    """The links, with the pointer's nouns for the chosen values."""
    if not len(chosen):
        return links
    first, last = values.first[chosen], values.last[chosen]
    scores, rows = finder.point(encoded, values.context[chosen], first, last)
    logits, each = scores.numpy(), np.arange(len(chosen))
    best = logits[:, :, BEST].argmax(axis=1)
    found = np.flatnonzero(logits[each, best, BEST] > IMPOSSIBLE)
    logits[each, best, ALSO] = IMPOSSIBLE
    sharing, places = (logits[:, :, ALSO] > SHARES_VALUE).nonzero()
    owners = np.append(found, sharing)
    ends = rows[owners, np.append(best[found], places)]
    # A noun begins after its own value, and after any other: the red of "a big red bus".
    others = np.append(-LONGEST_SPAN, np.sort(values.last[values.value_logits > LIKELY]))
    room = ends - others[others.searchsorted(ends) - 1]
    room = np.where(ends > last[owners], np.minimum(ends - last[owners], room), room)
    lengths = encoded.spans.numpy(force=True)[ends, NOUN]
    starts = ends - np.where(np.arange(LONGEST_SPAN) < room[:, None], lengths, -np.inf).argmax(1)
    main, n = chosen[found], len(found)
    links.first[main], links.last[main], links.nameless[main] = starts[:n], ends[:n], False
    further = chosen[sharing]
    apart = (ends[n:] < links.first[further]) | (links.last[further] < starts[n:])
    more = (further, starts[n:], ends[n:], np.zeros(len(further), bool))
    return Links(*(np.append(old, new[apart]) for old, new in zip(links, more)))


def _word_inputs(words: Words, ids: np.ndarray) -> WordInputs:
    return WordInputs(standard_vectors(words.vectors(ids), words.trust[ids]), words.hashes[ids])
