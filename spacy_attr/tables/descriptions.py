"""What a description says of its product, apart from its praise, size charts and styling tips."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ..facets import canonical_type, kind_of_attribute
from ..facets.families import Materials
from ..lang import read_list
from .findings import Pair, own_pairs

# A description offers many more chances to be wrong than a title does.
_LEAST_SCORE = 0.5
# Prose mentions these in comparisons and in lists of other products.
_ONLY_WHEN_STATED = {"BRAND", "MODEL", "SIZE"}
_MEASURES = {"WEIGHT", "VOLUME", "COUNT", "DIMENSIONS", "CAPACITY"}
# A product has one of these, so a description that gives several is listing its variants.
_ONE_A_PRODUCT = {*_ONLY_WHEN_STATED, "WEIGHT", "VOLUME", "COUNT"}

_BREAK = re.compile(r"\n|[•✔✓●★]|(?<=\s)[—–|](?=\s+\D)|(?<=[.!?])\s(?=[^\sa-z]|\s)")
_ABBREVIATION = re.compile(r"\b(?:[^\W\d]|fl|no|approx)\.$", re.IGNORECASE)
_CHART = re.compile(r"(?<![\d.,-])\d[\d.,-]*(?:\s+\d[\d.,-]*){2}")
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_NAME = 40
_MOST_NUMBERS = 12
_OPTION_WORDS = 5
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


class Statement(NamedTuple):
    """A sentence, line or bullet point, and where it starts in its text."""

    start: int
    text: str
    lead: str = ""  # Words that the model reads before it.

    def own_part(self, pairs: list[Pair]) -> list[Pair]:
        """Of the pairs of the lead and the text, those of the text, which is then their noun."""
        if not (size := len(self.lead)):
            return pairs
        noun = {"noun": self.text, "noun_start": 0, "noun_end": len(self.text)}
        return [
            {**pair, **noun, "start": pair["start"] - size, "end": pair["end"] - size}
            for pair in pairs
            if pair["start"] >= size
        ]


def lead_in(statements: list[Statement], head: str | None) -> list[Statement]:
    """An option such as "Olive" or "M" means little alone, so it is read as the end of a title."""
    if head and len(statements) == 1:
        text = statements[0].text
        if ":" not in text and len(text.split()) <= _OPTION_WORDS:
            return [statements[0]._replace(lead=f"{head}, ")]
    return statements


def split_statements(text: str, lang: str) -> Iterator[Statement]:
    """The parts of a description, which are read one by one.

    Charts are left out, and a part ends where it turns to care or to other products.
    """
    start = 0
    for mark in (*_BREAK.finditer(text), None):
        end = mark.start() if mark else len(text)
        if mark and mark[0] == " " and _ABBREVIATION.search(text, max(end - 7, 0), end):
            continue
        part = text[start:end]
        kept = _asides(lang).split(part, 1)[0].strip()
        if any(map(str.isalnum, kept)) and not _is_chart(kept):
            yield Statement(end - len(part.lstrip()), kept)
        start = mark.end() if mark else end


def stated_pairs(statement: str, pairs: list[Pair], product: str, lang: str) -> Iterator[Pair]:
    """The pairs of a statement that are sure facts about a product of this type."""
    for pair in own_pairs(pairs):
        kind = pair["kind"]
        # In "Size: Small", the text itself says which attribute it is.
        is_named = ":" in statement[: pair["start"]] and _is_stated(pair, statement, lang)
        is_sure = is_named or pair["score"] >= _LEAST_SCORE
        if not is_sure or pair["polarity"] in ("positive", "negative"):
            continue
        # In "the fabric", the word names an attribute and is no value of it.
        if pair["value"].isalpha() and _names_attribute(pair["value"], pair, lang):
            continue
        lacks_number = kind in _MEASURES and not _NUMBER.search(pair["value"])
        is_vague = lacks_number or kind in _ONLY_WHEN_STATED
        if _is_stated(pair, statement, lang) or not is_vague and _is_of(product, pair, lang):
            yield pair


def fill_gaps(known: list[Pair], offered: Iterable[Pair], materials: Materials) -> list[Pair]:
    """The known pairs, and the offered values of each attribute on which they are silent.

    Lace or knit is a make, which leaves room for a stated share of a fibre, such as 95% cotton.
    """
    given = [pair for pair in own_pairs(known) if pair["canonical"]]
    settled = {pair["label"] for pair in given}
    lacking_fibres = settled - {
        pair["label"]
        for pair in given
        if pair["kind"] != "MATERIAL" or "%" in pair["value"] or materials.family(pair["value"])
    }
    mentioned = {(pair["label"], pair["canonical"]) for pair in known if pair["negated"]}
    mentioned.update((pair["label"], pair["canonical"]) for pair in given)
    new: dict[str, dict[str, Pair]] = {}
    for pair in offered:
        label, value = pair["label"], pair["canonical"]
        is_open = label not in settled or label in lacking_fibres and "%" in pair["value"]
        if value and is_open and (label, value) not in mentioned:
            new.setdefault(label, {}).setdefault(value, pair)
    added = [
        pair
        for values in new.values()
        for pair in values.values()
        if len(values) == 1 or pair["kind"] not in _ONE_A_PRODUCT
    ]
    return known + sorted(added, key=lambda pair: pair["start"])


@cache
def _asides(lang: str) -> re.Pattern[str]:
    phrases = "|".join(map(re.escape, read_list(lang, "asides"))) or "(?!)"
    return re.compile(rf"\b(?:{phrases})\b", re.IGNORECASE)


def _is_chart(statement: str) -> bool:
    return len(_NUMBER.findall(statement)) > _MOST_NUMBERS or bool(_CHART.search(statement))


def _is_stated(pair: Pair, statement: str, lang: str) -> bool:
    """Whether the value stands alone, or after its attribute's name: "Navy", "Color: Navy"."""
    if pair["start"] > _LONGEST_NAME:
        return False
    name, colon, _ = statement[: pair["start"]].partition(":")
    if colon:
        return _names_attribute(name, pair, lang)
    # Shops join options with a slash: "Navy / XL".
    before, after = name.rpartition("/")[2], statement[pair["end"] :].partition("/")[0]
    return not before.strip() and not after.strip(" .") and pair["kind"] != "MODEL"


def _is_of(product: str, pair: Pair, lang: str) -> bool:
    """Whether the noun is the product, the attribute ("cotton fabric"), or the whole statement."""
    return (
        pair["noun_start"] <= pair["start"]
        and pair["end"] <= pair["noun_end"]
        or _names_attribute(pair["noun"], pair, lang)
        or not _type_words(pair["noun"], lang).isdisjoint(_type_words(product, lang))
    )


def _names_attribute(name: str, pair: Pair, lang: str) -> bool:
    if name.strip().casefold() == pair["label"].casefold():
        return True
    kind = kind_of_attribute(name, lang) if len(name) <= _LONGEST_NAME else None
    return kind is not None and kind == pair["kind"]


@lru_cache(maxsize=256)
def _type_words(name: str, lang: str) -> frozenset[str]:
    return frozenset(_WORD.findall(canonical_type(name, lang)))
