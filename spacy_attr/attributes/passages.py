"""Cuts Docs into the passages that the finder reads: paragraphs, or parts of a long one."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ..words.pieces import Pieces

# A longer paragraph is cut after a sentence, which bounds the work that one piece can cause.
LONGEST_PASSAGE = 160

_SENTENCE_ENDS = frozenset(".!?")


def passage_lengths(docs: Sequence[Doc], pieces: Pieces) -> np.ndarray:
    """The number of pieces in each passage. A single line break is a space like any other."""
    edges = np.unique(np.append(pieces.edges, _paragraph_starts(docs, pieces)))
    long = np.flatnonzero(np.diff(edges) > LONGEST_PASSAGE).tolist()
    if long:
        joined = pieces.joined
        cuts = [cut for i in long for cut in _cuts(pieces, joined, edges[i], edges[i + 1])]
        edges = np.union1d(edges, cuts)
    return np.diff(edges)


def _paragraph_starts(docs: Sequence[Doc], pieces: Pieces) -> np.ndarray:
    rows = np.flatnonzero(pieces.starts[1:] - pieces.ends[:-1] > 1) + 1
    if not len(rows):
        return rows
    owners = pieces.docs_of(rows)
    after = pieces.tokens[rows] - pieces.token_edges[owners]
    before = (pieces.tokens[rows - 1] - pieces.token_edges[owners]).clip(0)
    gaps = zip(owners.tolist(), before.tolist(), after.tolist())
    return rows[[docs[doc][start + 1 : end].text.count("\n") > 1 for doc, start, end in gaps]]


def _cuts(pieces: Pieces, joined: np.ndarray, start: int, end: int) -> list[int]:
    cuts, folded = [], pieces.words.folded
    while end - start > LONGEST_PASSAGE:
        rows = range(start + LONGEST_PASSAGE - 1, start + LONGEST_PASSAGE // 4, -1)
        stops = (i for i in rows if folded[pieces.ids[i]] in _SENTENCE_ENDS and not joined[i])
        start = next(stops, rows[0]) + 1
        cuts.append(start)
    return cuts
