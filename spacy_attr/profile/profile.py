"""The profile of a corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pyarrow as pa

from .counts import Counts, Spellings
from .mentions import read_mention
from .ontology import DEFAULT_BASE, build_graph
from .report import report_page
from .rows import GROUP, read_rows, schema


class Profile:
    """Which values each attribute takes for each noun, in how many documents, and how it is judged.

    lang: the language whose plurals are merged.
    by: what the documents' groups are, such as "hotel". None for no groups.
    """

    def __init__(self, lang: str = "en", by: str | None = None) -> None:
        self.lang, self.by = lang, by
        self.whole, self.spellings = Counts(), Spellings()
        self._groups = defaultdict[str, Counts](Counts)

    def add(self, pairs: Iterable[Mapping[str, Any]], group: str | None = None) -> None:
        """Count one document's labelled pairs, given as rows of the long layout."""
        if (group is None) != (self.by is None):
            raise ValueError("Give every document a group if the profile has `by`, and else none.")
        mentions = [read_mention(pair, self.lang) for pair in pairs if pair["label"] is not None]
        for mention in mentions:
            self.spellings.add(mention)
        self.whole.add_document(mentions)
        if group is not None:
            self._groups[group.strip()].add_document(mentions)

    @property
    def groups(self) -> list[tuple[str, Counts]]:
        """Each group's name and counts, the largest first."""
        return sorted(self._groups.items(), key=lambda item: (-item[1].documents, item[0]))

    def schema(self, per: str = "value") -> pa.Schema:
        """The columns of `rows`."""
        return schema(per, grouped=self.by is not None)

    def rows(self, per: str = "value") -> Iterator[dict[str, Any]]:
        """A row for each "value", "noun" or "attribute", a group at a time."""
        names = self.schema(per).names
        return (
            {name: group if name == GROUP else row.get(name) for name in names}
            for group, counts in ([("", self.whole)] if self.by is None else self.groups)
            for row in read_rows(counts, self.spellings, per)
        )

    def to_html(self, name: str = "the texts") -> str:
        """A self-contained report with charts, under the heading "Profile of" and this name."""
        return report_page(name, self.whole, self.spellings, self.by, self.groups, self.lang)

    def to_graph(self, base: str = DEFAULT_BASE) -> Any:
        """An rdflib Graph of all the documents, whose own names start with `base`."""
        return build_graph(self.whole, self.spellings, self.lang, base)
