"""Training episodes in the schemas of public data, where only some values are marked."""

from collections import defaultdict
from random import Random

from spacy_attr.formats.marks import Mark, MarkedText, mark_values, type_mark
from spacy_attr.gold import NONE

from ...data.heldout import without_heldout
from ...data.queryner import training_queries
from ...data.rewriting import recase
from ...data.schemas import read_offers
from ...data.titles import real_titles
from .schema import Episode
from .title_episodes import RETAIL, TITLES

_MEASURES = (
    "DIMENSIONS",
    "WEIGHT",
    "VOLUME",
    "SIZE",
    "CAPACITY",
    "POWER",
    "SPECIFICATION",
    "COUNT",
)
# The `retail` labels that each of QueryNER's may be. Its "modifier" and "content" are too loose.
_QUERY_LABELS = {
    "UoM": _MEASURES,
    "color": ("COLOR", "PATTERN"),
    "condition": ("CONDITION",),
    "creator": ("BRAND", "COMPATIBILITY"),
    "department": ("AUDIENCE",),
    "material": ("MATERIAL", "INGREDIENT"),
    "occasion": ("PURPOSE",),
    "origin": ("ORIGIN", "STYLE"),
    "price": (NONE,),
    "product_name": ("MODEL", "COMPATIBILITY"),
    "product_number": ("MODEL", "COMPATIBILITY"),
    "quantity": ("COUNT",),
    "shape": ("SHAPE", "SIZE", "FIT", "PATTERN", "FORM"),
}


class ShopSampler:
    """Draws episodes from OA-Mine, from QueryNER and from the shops' own columns."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._offers = without_heldout(
            read_offers("oa-mine/train.jsonl"), lambda offer: offer.title
        )
        self._marked: dict[str, list[MarkedText]] = defaultdict(list)
        self._values: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for offer in self._offers:
            self._marked[offer.category].append(offer.marked)
            for attribute, values in offer.values.items():
                self._values[offer.category][attribute] += values
        self._queries = list(map(_in_retail, training_queries()))
        filled = (title for source in ("esci", "thelook") for title in real_titles(source))
        columns = (
            mark_values(t.text, {a: [v] for a, v in t.columns.items() if v})[0] for t in filled
        )
        self._columns = [marked for marked in columns if marked.marks]

    def oa_mine(self) -> Episode:
        """One category's titles in its schema. Every value that it asks for is marked."""
        random = self._random
        category = random.choice(self._offers).category
        values, n_examples = self._values[category], random.choice((0, 0, 0, 5))
        inventory = {name: random.choices(values[name], k=n_examples) for name in values}
        texts = random.sample(self._marked[category], TITLES)
        return Episode(
            inventory, [recase(text, random)._replace(known=tuple(values)) for text in texts]
        )

    def queries(self) -> Episode:
        """Shop queries in `retail`."""
        return Episode(
            {label: [] for label in RETAIL}, self._random.sample(self._queries, 2 * TITLES)
        )

    def columns(self) -> Episode:
        """Titles with the brand and colour that their shop gives, in `retail`."""
        texts = (recase(text, self._random) for text in self._random.sample(self._columns, TITLES))
        return Episode({label: [] for label in RETAIL}, [text._replace(known=()) for text in texts])


def _in_retail(query: MarkedText) -> MarkedText:
    marks = [
        Mark(mark.start, mark.end, _QUERY_LABELS[mark.labels[0]], details={"own": True})
        for mark in query.marks
        if mark.labels[0] in _QUERY_LABELS
    ]
    marks += [type_mark(*head, ()) for head in query.heads]
    return query._replace(marks=tuple(marks), known=())
