"""Training episodes of titles: in `retail`, in `general`, and in schemas that are made up."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random

import numpy as np

from spacy_attr.attributes.kinds import MODIFIER, TYPE_KIND
from spacy_attr.attributes.named import NAMED_INVENTORIES
from spacy_attr.formats.marks import Mark, MarkedText, title_mark, type_mark
from spacy_attr.gold import NONE
from spacy_attr.words.cache import PIECE
from spacy_attr.words.table import WordTable

from ...data.labels import Labelled, text_hash
from ...data.rewriting import Recombiner, insert, retype_title
from ...data.wording import Wording
from ...teachers import unit
from .schema import Attribute, Episode, Schemas, names_of

TITLES = 16
RETAIL = NAMED_INVENTORIES["retail"]
GENERAL = NAMED_INVENTORIES["general"]

# What `general` makes of a `retail` label. Of the labels not here, the adjective decides.
_IN_GENERAL = {
    **{label: (label,) for label in ("COLOR", "PATTERN", "MATERIAL", "SHAPE", "SIZE", "WEIGHT")},
    **{label: (label, NONE) for label in ("STYLE", "ORIGIN", "CONDITION")},
    **dict.fromkeys(("BRAND", "MODEL", "AUDIENCE", "COMPATIBILITY", TYPE_KIND), (NONE,)),
    "DIET": (NONE, "HEALTH"),
    "FLAVOR": ("TASTE", NONE),
    "SCENT": ("SMELL", NONE),
    "COUNT": ("QUANTITY",),
    "VOLUME": ("SIZE", "QUANTITY", NONE),
    "DIMENSIONS": ("SIZE", "LENGTH", "WIDTH", "HEIGHT", "DEPTH", "THICKNESS"),
}
_NEIGHBOURS = 12


def is_for_calibration(item: Labelled) -> bool:
    """Whether a real title is one of the few that training leaves out."""
    return int(text_hash(item.marked.text), 16) % 32 == 0


class TitleSampler:
    """Draws episodes from model-labelled titles, and from those that the teacher marked."""

    def __init__(
        self,
        labelled: Sequence[Labelled],
        taught: Sequence[Labelled],
        *,
        synonyms: Mapping[str, Sequence[str]],
        adjectives: Mapping[str, str],
        more_values: dict[str, list[str]],
        named_values: Sequence[tuple[str, str]],
        words: WordTable,
        wording: Wording,
        random: Random,
    ) -> None:
        """`adjectives` gives the `general` label of words that nearly always have the same.

        `more_values` has values for some labels, and `named_values` attribute names with a value.
        """
        self._pools = [labelled, taught or labelled]
        self._adjectives, self._named_values, self._random = adjectives, named_values, random
        self._schemas = Schemas((item.marked for item in labelled), synonyms, words)
        self._recombiner = Recombiner(labelled, more_values, wording)
        self._wording = wording
        self._by_category: list[dict[str, list[Labelled]]] = [defaultdict(list), defaultdict(list)]
        for pool, groups in zip(self._pools, self._by_category):
            for item in pool:
                groups[item.category].append(item)
        self._categories = sorted({item.category for pool in self._pools for item in pool})
        self._vectors = unit(words.lookup(self._categories, last_weight=1.5).vectors)
        self._places = {category: i for i, category in enumerate(self._categories)}
        self._near = cache(self._nearest_categories)

    def retail(self) -> Episode:
        """All of `retail`, or a part of it, at times under other names."""
        random, labels, chance = self._random, list(RETAIL), 0.0
        if random.random() < 0.35:
            common = ["BRAND", "COLOR", "MATERIAL", "SIZE", "AUDIENCE"] * 4
            labels, chance = random.sample(labels + common, random.choice((1, 2, 3, 5, 8, 14))), 0.4
        attributes = {a: self._schemas.rename(a, random, chance) for a in map(Attribute, labels)}
        return self._finish(self._schemas.episode(self._any_titles(), attributes, random))

    def general(self) -> Episode:
        """Titles in `general`, where names, codes and claims have no label."""
        texts = []
        for marked in self._any_titles():
            marks = (mark._replace(labels=self._in_general(marked, mark)) for mark in marked.marks)
            texts.append(marked._replace(marks=tuple(marks)))
        return self._finish(Episode({label: [] for label in GENERAL}, texts))

    def shop(self) -> Episode:
        """Titles of like products, with some of the names that their values have, and others."""
        random = self._random
        category = random.choice(random.choice(self._pools)).category
        items, category = self._like(category, TITLES + 6), category or "product"
        texts = [self._with_named_value(self._vary(item)) for item in items[:TITLES]]
        marks = [
            mark
            for marked in [*texts, *(i.marked for i in items[TITLES:])]
            for mark in marked.marks
        ]
        marks = [mark for mark in marks if mark.labels not in ((TYPE_KIND,), (NONE,))]
        attributes, specific = {}, random.choice((0.5, 0.8, 0.95))
        for mark in random.sample(marks, min(len(marks), random.choice((4, 10, 20, 30, 45)))):
            names = names_of(mark) if random.random() < specific or not mark.labels else []
            label = random.choice(mark.labels or ("",))
            attribute = Attribute(label, random.choice(names) if names else None)
            attributes[attribute] = self._reword(
                self._schemas.rename(attribute, random, 0.5), category
            )
        if random.random() < 0.35:
            kind = Attribute(TYPE_KIND)
            own = _filled(self._wording.type_names, category)
            attributes[kind] = random.choice(
                [*own, *(self._schemas.rename(kind, random, 0.8) for _ in own)]
            )
        return self._finish(self._schemas.episode(texts, attributes, random))

    def _finish(self, episode: Episode) -> Episode:
        return episode._replace(
            texts=[retype_title(marked, self._random) for marked in episode.texts]
        )

    def _any_titles(self) -> list[MarkedText]:
        return [
            self._vary(self._random.choice(self._random.choice(self._pools))) for _ in range(TITLES)
        ]

    def _like(self, category: str, size: int) -> list[Labelled]:
        random, found = self._random, list[Labelled]()
        for near in self._near(category):
            for groups in self._by_category:
                found += random.sample(groups[near], min(len(groups[near]), size // 3))
            if len(found) >= size:
                break
        return random.sample(found, min(size, len(found)))

    def _nearest_categories(self, category: str) -> list[str]:
        order = np.argsort(-self._vectors @ self._vectors[self._places[category]], kind="stable")
        return [category, *(self._categories[i] for i in order[1:_NEIGHBOURS])]

    def _vary(self, item: Labelled) -> MarkedText:
        """A title, perhaps with other and further values. Its type and adjectives become marks."""
        random, marked = self._random, item.marked
        if random.random() < 0.12:
            marked = self._recombiner.stuff(marked, item.category, random)
        if random.random() < 0.35:
            marked = self._recombiner.swap(marked, random, 0.4)
        if len(marked.text) < 60 and random.random() < 0.1:
            marked = self._recombiner.add_part(marked, random)
        if random.random() < 0.05:
            marked = self._recombiner.add_count(marked, random)
        if random.random() < 0.1:
            marked = self._recombiner.add_alternative(marked, random)
        if len(marked.text) < 60 and random.random() < 0.12:
            marked = self._recombiner.add_variant(marked, random)
        marks = [mark for mark in marked.marks if TYPE_KIND not in mark.labels]
        marks += [type_mark(*head, (TYPE_KIND,)) for head in marked.heads]
        taken = [mark[:2] for mark in marked.marks] + list(marked.heads)
        for match in PIECE.finditer(marked.text):
            is_free = match[0].lower() in self._adjectives and not any(
                start <= match.start() < end for start, end in taken
            )
            if is_free and marked.heads and 0 < marked.heads[0][0] - match.end() < 20:
                mark = title_mark(*match.span(), (NONE,))
                marks.append(mark._replace(details={"own": True, "kind": MODIFIER}))
        return marked._replace(marks=tuple(marks))

    def _with_named_value(self, marked: MarkedText) -> MarkedText:
        """At times, with a value of some further attribute beside the type or at the end."""
        random = self._random
        if not marked.heads or not self._named_values or random.random() > 0.15:
            return marked
        name, value = random.choice(self._named_values)
        mark = title_mark(0, 0, (), name.lower().replace("/", " "))
        if random.random() < 0.7:
            if random.random() < self._wording.adjective_follows:
                return insert(marked, marked.heads[0][1], " ", value, "", mark)
            return insert(marked, marked.heads[0][0], "", value, " ", mark)
        return insert(marked, len(marked.text), random.choice([", ", " ", " - "]), value, "", mark)

    def _reword(self, name: str, category: str) -> str:
        """A name with the filler words that column headings have."""
        if self._random.random() > 0.15:
            return name
        words = name.split()
        options = _filled(self._wording.longer_names, category, name)
        if len(words) > 1 and words[-1] in self._wording.fillers:
            options += [" ".join(words[:-1])] * 6
        return self._random.choice(options)

    def _in_general(self, marked: MarkedText, mark: Mark) -> tuple[str, ...]:
        label = self._adjectives.get(marked.text[mark.start : mark.end].lower())
        mapped = _IN_GENERAL.get(mark.labels[0])
        if label and mark.labels[0] not in (
            "BRAND",
            "MODEL",
            "DIET",
            "COLOR",
            "PATTERN",
            TYPE_KIND,
        ):
            return (label,)
        if mapped:
            return mapped
        # A single word may be an adjective that the table of pairs knows better.
        return () if marked.text[mark.start : mark.end].isalpha() else (NONE,)


def _filled(templates: Sequence[str], category: str, name: str = "") -> list[str]:
    return [text.format(kind=category, last=category.split()[-1], name=name) for text in templates]
