"""The bundled selector's training data, as families of attributes with their pairs."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from spacy_attr.attributes.named import NAMED_INVENTORIES
from spacy_attr.formats.pairs import LabelledPair, read_pair_rows
from spacy_attr.gold import NONE
from spacy_attr.words.sources import bundled_words

from ..paths import ASSETS, read_rows
from .heldout import without_heldout
from .queryner import training_queries
from .shopify import shopify_values
from .wordnet_attributes import read_kinds, read_senses


def phrase(pair: LabelledPair) -> str:
    return f"{pair.adjective} {pair.noun}"


@dataclass
class Family:
    """Attributes that belong in one inventory, each with its other names, and labelled pairs."""

    names: dict[str, list[str]]
    pairs: list[LabelledPair]
    by_label: dict[str, list[LabelledPair]] = field(init=False)

    def __post_init__(self) -> None:
        self.pairs = without_heldout(self.pairs, phrase)
        self.by_label = {label: [] for label in (*self.names, NONE)}
        for pair in self.pairs:
            for label in pair.labels:
                self.by_label[label].append(pair)


def general_family() -> Family:
    """assets/attributes, QueryNER's modifiers, and WordNet's relational adjectives as NONE."""
    paths = sorted((ASSETS / "attributes").glob("*.tsv"))
    pairs = [pair for path in paths for pair in read_pair_rows(path)]
    labelled = {pair.adjective for pair in pairs}
    patterns = {pair.adjective for pair in pairs if pair.labels == ("PATTERN",)}
    patterns -= {pair.adjective for pair in pairs if pair.labels == ("COLOR",)}
    nouns, rng, words = [pair.noun for pair in pairs], random.Random(0), bundled_words("en")
    senses = list(read_senses())
    describing = {sense.adjective for sense in senses if not sense.relational}
    pairs += [
        LabelledPair(sense.adjective, rng.choice(sense.nouns or nouns), (NONE,))
        for sense in senses
        if sense.adjective.islower()
        and sense.adjective in words
        and not (sense.adjective in labelled or sense.adjective in describing)
    ]
    return Family(other_names()["general"], pairs + list(_query_pairs(patterns)) * 2)


def _query_pairs(patterns: set[str]) -> Iterator[LabelledPair]:
    """Each colour and material of a training query, with the query's product type.

    QueryNER's colours take in patterns, which are told apart by our own labels.
    """
    for query in training_queries():
        for noun in [query.text[start:end] for start, end in query.heads[:1]]:
            for start, end, (kind,), *_ in query.marks:
                text = query.text[start:end]
                if kind == "color" and patterns.intersection([text, *text.split()]):
                    yield LabelledPair(text, noun, ("PATTERN",))
                elif kind in ("color", "material"):
                    yield LabelledPair(text, noun, (kind.upper(),))


def domain_families() -> dict[str, Family]:
    """assets/inventories: schemes like those that users bring."""
    pairs = defaultdict(list)
    for row in read_rows(ASSETS / "inventories" / "pairs.tsv"):
        labels = tuple(row["attributes"].split("|"))
        pairs[row["inventory"]].append(LabelledPair(row["adjective"], row["noun"], labels))
    names = other_names()
    return {name: Family(names[name], pairs[name]) for name in pairs}


def wordnet_family(curated: Iterable[LabelledPair]) -> Family:
    """WordNet's attribute links under HeiPLAS's labels, and HeiPLAS triples.

    Each sense gets three pairs or more. Where WordNet shows it with fewer nouns, it borrows those
    of other adjectives of its attribute.
    """
    heiplas = {label.split("_")[0]: label for label in NAMED_INVENTORIES["heiplas"]}
    names: dict[str, list[str]] = {label: [] for label in heiplas.values()}
    words, senses = bundled_words("en"), []
    for sense in read_senses():
        labels = []
        for lemmas in sense.attributes:
            first, *others = (lemma.upper() for lemma in lemmas)
            label = heiplas.get(first, first)
            if label in names or first in words:
                names[label] = [name for name in others if name not in heiplas and name in words]
                labels.append(label)
        adjective = sense.adjective.lower()
        if labels and not any(map(str.isdigit, adjective)):
            shown = [LabelledPair(adjective, noun, tuple(labels)) for noun in sense.nouns]
            senses.append(
                (LabelledPair(adjective, "thing", tuple(labels)), without_heldout(shown, phrase))
            )
    pairs = list(curated) * 2 + [pair for _, shown in senses for pair in shown]
    lenders, rng = Family(names, pairs).by_label, random.Random(0)
    for bare, shown in senses:
        for lender in rng.choices(lenders[bare.labels[0]] or [bare], k=max(0, 3 - len(shown))):
            pairs.append(bare._replace(noun=lender.noun))
    return Family(names, pairs)


def shopify_family(nouns: list[str]) -> Family:
    """Shopify's attributes and values. "Fastener material: brass" gives "brass fastener"."""
    words, rng = bundled_words("en"), random.Random(0)
    pairs = []
    for attribute, written in shopify_values("en"):
        name, value = attribute.lower().split(), written.lower()
        parts = value.replace("-", " ").split()
        known = all(part.isalpha() and part in words for part in (*name, *parts))
        if known and len(name) <= 3 and len(parts) <= 2 and value != "other":
            noun = " ".join(name[:-1]) or rng.choice(nouns)
            pairs.append(LabelledPair(value, noun, (" ".join(name).upper(),)))
    names = {pair.labels[0]: [pair.labels[0].split()[-1]] for pair in pairs}
    return Family(names, pairs)


def kinds_family() -> Family:
    """WordNet's nouns under their hypernyms, for aspects that the noun decides. No adjectives."""
    words = bundled_words("en")
    common = set(words.words[:30_000])
    kinds, names = {}, {}
    for noun, ancestors in read_kinds():
        if all(part in common and len(part) > 2 for part in noun.split()):
            named = [[name.upper() for name in a if name in common] for a in ancestors]
            kinds[noun] = dict.fromkeys(found[0] for found in named if found)
            for found in filter(None, named):
                plurals = [name + "S" for name in found if name + "S" in words]
                names[found[0]] = found[1:] + plurals
    sizes = Counter(kind for labels in kinds.values() for kind in labels)
    names = {
        kind: others
        for kind, others in names.items()
        if 8 <= sizes[kind] <= 1200 and kind not in NAMED_INVENTORIES["general"]
    }
    pairs = [
        LabelledPair("", noun, tuple(filter(names.__contains__, kinds[noun]))) for noun in kinds
    ]
    return Family(names, pairs)


def other_names() -> dict[str, dict[str, list[str]]]:
    """For each inventory and each of its attributes, the other names that it goes by."""
    names: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for row in read_rows(ASSETS / "inventories" / "names.tsv"):
        names[row["inventory"]][row["attribute"]] = row["names"].split("|")
    return names
