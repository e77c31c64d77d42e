"""Training episodes: a sampled inventory under varied names, and pairs labelled from it.

A model that never sees the same inventory twice has to read the names, so new names work.
"""

import random
import string
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from spacy_attr.formats.pairs import LabelledPair
from spacy_attr.gold import NONE

from ...data.heldout import without_heldout
from ...data.pairs import Family, phrase

# How often an adjective that has only one label is shown with a random noun.
_SWAP = 0.6
_CLASSIFYING = ((NONE,), ("ORIGIN",), ("MATERIAL",))


class Episode(NamedTuple):
    inventory: dict[str, list[str]]
    pairs: list[LabelledPair]


class PairSampler:
    """Draws the episodes of each training step."""

    def __init__(
        self,
        general: Family,
        wordnet: Family,
        shopify: Family,
        kinds: Family,
        domains: Sequence[Family],
        seed: int,
    ) -> None:
        self.general, self.wordnet, self.shopify, self.domains = general, wordnet, shopify, domains
        self.rng = random.Random(seed)
        self.kinds = kinds
        self.nouns = [pair.noun for family in (general, *domains) for pair in family.pairs]
        senses: dict[str, Counter] = defaultdict(Counter)
        for adjective, _, labels in general.pairs:
            senses[adjective].update(labels[:1])
        self.senses = senses
        self.steadiness = {word: max(n.values()) / n.total() for word, n in senses.items()}
        steady = [pair for pair in general.pairs if self.steadiness[pair.adjective] > 0.8]
        self.steady = Family(general.names, steady)
        # An adjective that classifies, or names a people or a material, sets none of WordNet's.
        linked = {pair.adjective for pair in wordnet.pairs}
        self.classifying = [
            pair._replace(labels=(NONE,))
            for pair in steady
            if pair.labels in _CLASSIFYING and pair.adjective not in linked
        ]
        self.kind_weights = list(accumulate(len(kinds.by_label[k]) ** 0.7 for k in kinds.names))

    def __iter__(self) -> Iterator[Episode]:
        kinds: list[Callable[[], Episode]] = [
            self.whole_general,
            self.whole_wordnet,
            self.domain,
            self.part_of_general,
            self.domain,
            self.part_of_shopify,
            self.aspects,
        ]
        while True:
            yield from (draw() for draw in kinds)

    def any_episode(self) -> Episode:
        """An episode whose pairs may stand in prose."""
        kinds = [
            self.whole_general,
            self.whole_wordnet,
            self.domain,
            self.part_of_general,
            self.aspects,
        ]
        return self.rng.choices(kinds, [4, 1, 4, 2, 1])[0]()

    def steady_labels(self) -> dict[str, str]:
        """The `general` label of each adjective that has been given the same nearly every time."""
        counts = Counter(pair.adjective for pair in self.general.pairs)
        return {
            adjective: labels[0]
            for adjective, _, labels in self.general.pairs
            if self.senses[adjective][labels[0]] > 0.9 * counts[adjective] and counts[adjective] > 2
        }

    def whole_general(self) -> Episode:
        pairs = [self._with_any_noun(pair) for pair in self.rng.sample(self.general.pairs, 384)]
        pairs += [LabelledPair(self._gibberish(), noun, (NONE,)) for _, noun, _ in pairs[:3]]
        return self._episode(self.general, list(self.general.names), pairs, rename=0.1)

    def whole_wordnet(self) -> Episode:
        pairs = self.rng.sample(self.wordnet.pairs, 320) + self.rng.sample(self.classifying, 48)
        return self._episode(self.wordnet, list(self.wordnet.names), pairs, rename=0.1)

    def part_of_general(self) -> Episode:
        """A few attributes, and pairs of which half lie outside them and so must abstain."""
        labels = self.rng.sample(list(self.general.names), self.rng.choice((1, 2, 2, 3, 5, 8, 14)))
        pairs = self._pairs_of(self.general, labels, 32) + self.rng.sample(self.general.pairs, 32)
        return self._episode(self.general, labels, pairs, rename=0.5)

    def domain(self) -> Episode:
        family = self.rng.choice(self.domains)
        labels = list(family.names)
        if self.rng.random() < 0.2:
            labels = self.rng.sample(labels, self.rng.randint(2, len(labels) - 1))
        # Real text for an aspect scheme seldom lies wholly outside it.
        pairs = self.rng.sample(family.pairs, 40)
        pairs = [pair for pair in pairs if NONE not in pair.labels or self.rng.random() < 0.4]
        return self._episode(family, labels, pairs, rename=0.6)

    def part_of_shopify(self) -> Episode:
        """Attributes whose last words differ, since each may go by its last word alone."""
        drawn = self.rng.sample(list(self.shopify.names), 24)
        labels = list({label.split()[-1]: label for label in drawn}.values())
        return self._episode(
            self.shopify, labels, self._pairs_of(self.shopify, labels, 32), rename=0.5, examples=0.6
        )

    def aspects(self) -> Episode:
        """Kinds of thing beside a few attributes. The noun decides unless the adjective does."""
        rng = self.rng
        attributes = rng.sample(list(self.general.names), rng.randint(0, 2))
        if rng.random() < 0.5:
            attributes.append("PRICE")
        size = rng.randint(2, 7)
        kinds = rng.choices(list(self.kinds.names), cum_weights=self.kind_weights, k=size)
        things = self._pairs_of(self.kinds, kinds, 46) + rng.sample(self.kinds.pairs, 2)
        opinions = self._pairs_of(self.steady, ["QUALITY"] * 4 + attributes, 24)
        opinions += rng.sample(self.steady.pairs, 24)
        rng.shuffle(opinions)
        pairs = []
        for opinion, thing in zip(opinions, things):
            labels = [x for x in opinion.labels if x in attributes]
            labels = labels or [x for x in thing.labels if x in kinds]
            pairs.append(LabelledPair(opinion.adjective, thing.noun, tuple(labels)))
        names = {kind: self.kinds.names[kind] for kind in kinds}
        names |= {label: self.general.names[label] for label in attributes}
        return self._episode(Family(names, []), list(names), pairs, rename=0.5)

    def _with_any_noun(self, pair: LabelledPair) -> LabelledPair:
        """An adjective that mostly has one label keeps it, whatever the noun."""
        if self.rng.random() < _SWAP * self.steadiness[pair.adjective] ** 2:
            return pair._replace(noun=self.rng.choice(self.nouns))
        return pair

    def _pairs_of(self, family: Family, labels: list[str], size: int) -> list[LabelledPair]:
        groups = [family.by_label[label] for label in labels if family.by_label[label]]
        return [self.rng.choice(group) for group in self.rng.choices(groups, k=size)]

    def _episode(
        self,
        family: Family,
        labels: list[str],
        pairs: list[LabelledPair],
        *,
        rename: float,
        examples: float = 0.3,
    ) -> Episode:
        rng, names, inventory = self.rng, {}, {}
        share_with_examples = rng.choice((0.5, 1.0)) if rng.random() < examples else 0.0
        taken = set(labels)
        for label in labels:
            name = label
            if family.names[label] and rng.random() < rename:
                other = rng.choice(family.names[label])
                name = label if other in taken else other
                taken.add(name)
            names[label] = name
            own = family.by_label[label]
            shown = own and rng.random() < share_with_examples
            values = rng.choices(own, k=rng.randint(1, 5)) if shown else []
            inventory[name] = [pair.adjective for pair in values]
        relabelled = [
            LabelledPair(adjective, noun, tuple(names[x] for x in gold if x in names) or (NONE,))
            for adjective, noun, gold in pairs
        ]
        return Episode(inventory, without_heldout(relabelled, phrase))

    def _gibberish(self) -> str:
        return "".join(self.rng.choices(string.ascii_lowercase, k=self.rng.randint(3, 10)))
