"""Titles with values in a shop's own schema: OA-Mine, AE-110k and WDC-PAVE."""

from typing import NamedTuple

from spacy_attr.formats.marks import MarkedText, mark_values

from .titles import read_jsonl

ABSENT = "n/a"


class Offer(NamedTuple):
    """A title, and the values in it of each attribute that its gold lists. Some have none."""

    title: str
    category: str
    values: dict[str, list[str]]

    @property
    def marked(self) -> MarkedText:
        """The title as `spacy-attr train` would read it from columns."""
        return mark_values(self.title, self.values)[0]


def read_offers(name: str) -> list[Offer]:
    """The rows of one file. A value that WDC-PAVE finds only in the description is absent."""
    return [
        Offer(
            row.get("input") or row["input_title"],
            row["category"],
            {
                attribute: [
                    value
                    for value, source in values.items()
                    if value != ABSENT and (not isinstance(source, dict) or 0 in source["pid"])
                ]
                for attribute, values in row["target_scores"].items()
            },
        )
        for row in read_jsonl(name)
    ]
