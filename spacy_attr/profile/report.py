"""A profile as one page of charts. It shows the commonest of each thing, so its size is bounded."""

from collections.abc import Sequence
from typing import NamedTuple

from ..tables.templates import fill_page
from .counts import Counts, Spellings
from .mentions import NEGATIVE, POSITIVE
from .rows import list_values
from .tally import Tally

_ATTRIBUTES = 18
_NOUNS = 12
_LINES = 5
_VALUES = 4
_GROUPS = 40
_GROUP_COLUMNS = 8
# Nearly every long document has every attribute, so for those the charts count mentions.
_MENTIONS_IN_LONG_DOCUMENT = 30


class _Line(NamedTuple):
    """One attribute of one noun."""

    label: str
    noun: str
    tally: Tally


def report_page(
    name: str,
    counts: Counts,
    spellings: Spellings,
    by: str | None,
    groups: Sequence[tuple[str, Counts]],
    lang: str,
) -> str:
    """Self-contained HTML."""
    n_documents, n_mentioning, unit = counts.documents, counts.attributes.documents, "text"
    if counts.attributes.count > _MENTIONS_IN_LONG_DOCUMENT * n_mentioning:
        counts, unit = counts.per_mention(), "mention"
        groups = [(group, own.per_mention()) for group, own in groups]
    attributes, lines = counts.attributes.ranked(), _lines(counts)
    nouns = [item for item in counts.nouns.ranked() if item[0]]
    most_judged = sorted(attributes, key=lambda item: -item[1].positive - item[1].negative)

    def values(line: _Line, figure: str = "count") -> str:
        return list_values(line.label, line.tally, spellings, _VALUES, figure)

    def strongest(polarity: str) -> list[_Line]:
        judged = (line for line in lines if getattr(line.tally, polarity))
        return sorted(judged, key=lambda line: -getattr(line.tally, polarity))[:_LINES]

    return fill_page(
        "profile/report.html",
        name=name,
        lang=lang,
        unit=unit,
        n_documents=n_documents,
        n_mentioning=n_mentioning,
        total=counts.attributes,
        attributes=[
            (label, tally, [line for line in lines if line.label == label])
            for label, tally in attributes[:_ATTRIBUTES]
        ],
        n_attributes=len(attributes),
        nouns=[
            (noun, tally, [line for line in lines if line.noun == noun])
            for noun, tally in nouns[:_NOUNS]
        ],
        n_nouns=len(nouns),
        sides={polarity: strongest(polarity) for polarity in (NEGATIVE, POSITIVE)},
        by=by,
        groups=groups[:_GROUPS],
        n_groups=len(groups),
        whole=counts,
        compared=[label for label, _ in most_judged[:_GROUP_COLUMNS]],
        nothing=Tally(),
        values=values,
        n_lines=_LINES,
    )


def _lines(counts: Counts) -> list[_Line]:
    lines = (
        _Line(label, noun, tally)
        for label, attribute in counts.attributes.ranked()
        for noun, tally in attribute.ranked()
    )
    return sorted(lines, key=lambda line: (-line.tally.documents, -line.tally.count))
