"""Of the values that the finder proposes, which overlap, the ones to keep."""

from collections.abc import Sequence

import numpy as np

from ..layers.packing import runs
from .finding import Links, Values
from .kinds import ADJECTIVE_KINDS, NAME_KINDS, OWN, PART, POLARITIES, POLARITY_COLUMNS, kind_mask
from .listed import Match
from .phrases import Ranked

# The least merit of a listed example.
_LISTED = 4
# The chance above which an unlabelled value is kept. Complaints are rarer than praise, so the
# finder is less sure of them, and a missed one costs more.
_SURE, _SURE_COMPLAINT = 0.5, 0.3
_NEGATIVE = POLARITIES.index("negative")
_ADJECTIVES, _NAMES = kind_mask(ADJECTIVE_KINDS), kind_mask(NAME_KINDS)


def choose(
    values: Values, links: Links, ranked: Ranked, matches: Sequence[Match], *, any_kind: bool
) -> np.ndarray:
    """The links of the values to keep, in text order.

    Of those that overlap, listed examples go first, then labelled values by their score, then the
    other sure values. Only the examples of different attributes may overlap. A type, or a word of
    one, is a value only if it has a label. Without `any_kind`, only adjectives are.
    """
    n = len(values.first)
    labelled = ranked.labelled[:n]
    is_value = 1 / (1 + np.exp(-values.value_logits.clip(-20, 20)))
    # A name that stands in for a missing type is its own noun, and still a value.
    in_noun = (links.first[:n] <= values.last) & (values.first <= links.last[:n])
    fields = values.fields.numpy()
    complains = fields[:, POLARITY_COLUMNS].argmax(axis=1) == _NEGATIVE
    sure = _pooled(values, is_value) > np.where(complains, _SURE_COMPLAINT, _SURE)
    sure &= ~in_noun | links.nameless[:n] | _NAMES[values.kinds]
    if any_kind:
        merit = np.where(labelled, 1 + ranked.scores[:n, 0] + is_value / 4, is_value * sure)
    else:
        merit = is_value * (sure & _ADJECTIVES[values.kinds])
    listed = [match.value for match in matches if match.certain and labelled[match.value]]
    merit[listed] = _LISTED + values.last[listed] - values.first[listed]
    order = np.argsort(-merit, kind="stable")[: np.count_nonzero(merit)]
    kept = _apart(values, order)
    if listed:
        examples = order[: len(set(listed))]
        columns = ranked.columns[examples, 0]
        for column in set(columns[~kept[examples]].tolist()):
            kept |= _apart(values, examples[columns == column])
    # The noun of a part's value is that part, and no value itself.
    of_part = np.flatnonzero(kept & (fields[:, PART] > 0) & (fields[:, OWN] <= 0))
    if len(of_part):
        kept &= ~np.isin(values.last, links.last[of_part]) | (merit >= _LISTED)
    chosen = np.flatnonzero(kept[links.values])
    return chosen[np.lexsort((links.first[chosen], links.values[chosen]))]


def _pooled(values: Values, chances: np.ndarray) -> np.ndarray:
    """The chance that a value lies here. Where its edges are unclear, several spans share that."""
    sizes = values.last - values.first + 1
    rows = runs(values.first, sizes)
    covered = np.bincount(rows, chances.repeat(sizes))
    return np.minimum.reduceat(covered[rows], sizes.cumsum() - sizes)


def _apart(values: Values, order: np.ndarray) -> np.ndarray:
    """A mask of the values that overlap none before them in this order."""
    taken, kept = bytearray(values.last.max() + 1), []
    columns = (order, values.first[order], values.last[order] + 1)
    for index, start, end in zip(*(column.tolist() for column in columns)):
        if taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            kept.append(index)
    mask = np.zeros(len(values.first), bool)
    mask[kept] = True
    return mask
