"""Carrying spans between two tokenisations of one text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.attrs import ORTH
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.scope import scope_bounds
from ..extensions import HEADS_KEY
from ..gold import get_gold_heads
from ..words.pieces import Pieces
from .decoding import BEGIN, INSIDE
from .names import Bounds, Names, check_lengths, collect_names

Range = tuple[int, int]


class Supervision(NamedTuple):
    """The names that can be learnt from, a tag for each piece, and the heads that were lost."""

    names: Names
    tags: np.ndarray
    n_heads: int
    misaligned: list[str]


def carry(ranges: Iterable[Range], source: Doc, target: Doc) -> list[Range | None]:
    """Token ranges of `source` as ranges of `target`; None where one misses its boundaries."""
    if source.to_array(ORTH).tobytes() == target.to_array(ORTH).tobytes():
        return list(ranges)
    old, new = _edges(source), _edges(target)
    starts = {edge: token for token, edge in enumerate(new[:-1])}
    ends = {edge: token for token, edge in reversed(list(enumerate(new)))}
    return [
        (starts[old[start]], ends[old[end]])
        if old[start] < old[end] and old[start] in starts and old[end] in ends
        else None
        for start, end in ranges
    ]


def gold_ranges(example: Example) -> list[Range] | None:
    """The gold heads as ranges of the reference's tokens, or None if it is not annotated."""
    heads = get_gold_heads(example.reference)
    return None if heads is None else [(head.start, head.end) for head in heads]


def bio_tags(n_tokens: int, heads: Iterable[Range]) -> np.ndarray:
    """A tag for each token."""
    tags = np.zeros(n_tokens, np.int64)
    for start, end in heads:
        tags[start] = BEGIN
        tags[start + 1 : end] = INSIDE
    return tags


def supervise(
    examples: Sequence[Example], pieces: Pieces, scope: str, spans_key: str | None, max_length: int
) -> Supervision:
    """Line the gold heads up with the pieces of the predicted Docs.

    Unannotated examples are left out, as is a name whose head begins or ends inside a piece.
    """
    bounds: list[Bounds] = []
    heads, misaligned = [], []
    for index, example in enumerate(examples):
        gold = gold_ranges(example)
        ranges = [] if gold is None else _training_bounds(example, scope, spans_key)
        check_lengths(example.predicted, ranges, max_length)
        found = pieces.locate(index, example.reference, np.array(gold)).tolist() if gold else []
        heads += [(start, end) for start, end in found if 0 <= start < end]
        if lost := [old for old, (start, end) in zip(gold or (), found) if not 0 <= start < end]:
            misaligned += [example.reference[start:end].text for start, end in lost]
            offsets = np.take(_edges(example.reference), [start for start, _ in lost])
            before = offsets.searchsorted(_edges(example.predicted))
            ranges = [(start, end) for start, end in ranges if before[start] == before[end]]
        bounds.append(ranges)
    names = collect_names(pieces, bounds)
    tags = bio_tags(len(pieces.ids), heads)[names.rows]
    # A head that began before its name begins with it.
    tags[names.starts] = np.minimum(tags[names.starts], BEGIN)
    return Supervision(names, tags, len(heads) + len(misaligned), misaligned)


def require_gold(examples: Sequence[Example], name: str) -> None:
    """Refuse a corpus in which no example has a head."""
    if not any(example.reference.spans.get(HEADS_KEY) for example in examples):
        raise ValueError(
            f"{name} has nothing to learn from: none of the {len(examples)} training examples "
            f"has a head in doc.spans[{HEADS_KEY!r}]. Put the gold heads there, or mark them "
            "in a file, as in `oak [coffee table]`, and read it with spacy_attr.HeadCorpus.v1."
        )


def _training_bounds(example: Example, scope: str, spans_key: str | None) -> list[Range]:
    try:
        return scope_bounds(example.predicted, scope, spans_key)
    except ValueError:
        # In training, earlier pipes annotate only on request; the gold Doc may have the scope.
        ranges = scope_bounds(example.reference, scope, spans_key)
        return list(filter(None, carry(ranges, example.reference, example.predicted)))


def _edges(doc: Doc) -> list[int]:
    """Token boundaries, counted in characters other than whitespace."""
    return np.cumsum([0, *(len("".join(token.text.split())) for token in doc)]).tolist()
