"""Shop titles and queries for the finder: labelled in full, labelled in part, and generated."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from spacy.tokens import Doc

from spacy_attr.attributes.finders import Candidate
from spacy_attr.attributes.finders.features import JOINT
from spacy_attr.attributes.finders.lexicon import DESCRIPTIVE_NOUNS, TWO_WORD_MODIFIERS

from ..heads.sources import PRODUCT_TYPE, own_names
from ..paths import ASSETS, data_file, read_rows
from .benchmarks import Query, Range, read_queries
from .examples import Example, spell, tokenize, tokenizer, words_of

_APPEARANCE = frozenset({"COLOR", "MATERIAL", "PATTERN", "SHAPE"})
_PREPOSITIONS = frozenset({"with", "w", "for", "in", "of", "on", "without", "to", "by", "from"})
_NEVER_MODIFIERS = (
    "content",
    "creator",
    "department",
    "product_number",
    "product_name",
    "quantity",
)
DEV_SHARE = 6


def labelled_titles(split: str) -> Iterator[Example]:
    """The rows of assets/pairs/titles.tsv: every sixth for "dev" and the rest for "train"."""
    for i, row in enumerate(read_rows(ASSETS / "pairs" / "titles.tsv")):
        if (i % DEV_SHARE == 0) != (split == "dev"):
            continue
        text, labels = row.values()
        doc = tokenizer(text)
        named = [label.split(">") for label in labels.split("; ") if label]
        pairs = [_locate(doc, modifier, noun) for modifier, noun in named]
        if None not in pairs:
            yield Example(words_of(doc), [pair for pair in pairs if pair])


def _locate(doc: Doc, modifier: str, noun: str) -> Candidate | None:
    """The closest occurrences of the two phrases, or None if one misses the token boundaries."""

    def ranges(phrase: str) -> list[Range]:
        spans = (doc.char_span(*hit.span()) for hit in re.finditer(re.escape(phrase), doc.text))
        return [(span.start, span.end) for span in spans if span is not None]

    options = [
        Candidate(*left, *right)
        for left in ranges(modifier)
        for right in ranges(noun)
        if left[1] <= right[0] or right[1] <= left[0]
    ]
    return min(options, key=lambda pair: abs(pair[0] - pair[2]), default=None)


class ShopWords:
    """The phrases that titles are made of. `adjectives` are those of prose."""

    def __init__(self, adjectives: frozenset[str]) -> None:
        self.adjectives = adjectives
        self.queries = list(read_queries("train"))
        self.names = list(_own_names())
        self.phrases: dict[str, list[str]] = defaultdict(list)
        for words, spans in (*self.queries, *self.names):
            for kind, ranges in spans.items():
                self.phrases[kind] += [spell(words[start:end]).lower() for start, end in ranges]
        rows = read_rows(ASSETS / "attributes" / "shop.tsv")
        looks = [row["adjective"] for row in rows if row["attributes"] in _APPEARANCE]
        values = read_rows(data_file("attribute-values/shopify-en.tsv"))
        looks += [
            row["value"].lower()
            for row in values
            if row["attribute"] in ("Color", "Pattern", "Fabric", "Material")
            and re.fullmatch(r"(?!Other)[\w-]+( [\w-]+)?", row["value"])
        ]
        looks = [phrase for phrase in looks if " and " not in phrase]
        self.looks = [*looks, *sorted(DESCRIPTIVE_NOUNS | TWO_WORD_MODIFIERS)]
        self.qualities = [row["adjective"] for row in rows if row["adjective"] in adjectives]
        self.qualities += [
            spell(words[start:end]).lower()
            for words, pairs, _ in labelled_titles("train")
            for start, end, *_ in pairs
        ]
        self._sure = adjectives | DESCRIPTIVE_NOUNS | TWO_WORD_MODIFIERS
        modifiers = {*self.looks, *self.qualities, *adjectives}
        modifiers |= {row["adjective"] for row in rows if row["attributes"] != "NONE"}
        self._possible = {tokenize(phrase)[-1] for phrase in modifiers} - _PREPOSITIONS
        self._listed = {phrase for phrase in modifiers if " " in phrase}
        compounds = [
            f"{row['adjective']} {row['noun']}"
            for row in rows
            if row["attributes"] == "NONE" and row["adjective"].isalpha()
        ]
        self.nouns = self._plain([*self.phrases[PRODUCT_TYPE], *compounds])
        self.brands = self._plain(self.phrases["creator"])

    def _plain(self, phrases: Iterable[str]) -> list[str]:
        """The phrases that hide no modifier."""
        return [
            phrase for phrase in phrases if self._sure.isdisjoint(phrase.split()[:-1] or [phrase])
        ]

    def partly_labelled(self, query: Query) -> Example:
        """Pair a name's head with its marked colours and materials, and its plain adjectives."""
        words, spans = query
        lower = [word.lower() for word in words]
        heads = spans.get(PRODUCT_TYPE) or spans.get("product_name") or []
        modifiers = [*spans.get("color", ()), *spans.get("material", ())]
        modifiers += [r for r in spans.get("shape", ()) if lower[r[1] - 1] in self._possible]
        modifiers = [r for r in modifiers if _PREPOSITIONS.isdisjoint(lower[r[0] : r[1]])]
        marked = _covered(modifiers)
        closed = _covered(r for kind in _NEVER_MODIFIERS for r in spans.get(kind, ()))
        closed |= {end - 1 for _, end in heads}
        closed |= {i for i in _covered(heads) if lower[i] in DESCRIPTIVE_NOUNS}
        unsure = {
            i
            for i, word in enumerate(lower)
            if word in self._possible or word.endswith(("ed", "ing", "less", "able", "proof"))
        } - (closed | marked)
        inside = _covered(heads)
        if len(heads) == 1:
            modifiers += self._beside_head(lower, heads[0], unsure - inside, marked)
        if not heads:
            return Example(words, [], frozenset(unsure | marked))
        pairs = [Candidate(a, b, *_next_head((a, b), heads)) for a, b in modifiers]
        return Example(words, pairs, frozenset(unsure - _covered(modifiers)))

    def _beside_head(
        self, words: list[str], head: Range, unsure: set[int], marked: set[int]
    ) -> Iterator[Range]:
        """The sure modifiers that only other modifiers part from the head, or from a pause."""
        for i in sorted(unsure):
            stop = i + 1
            while stop in unsure or stop in marked:
                stop += 1
            if i < head[0]:
                attached = stop == head[0]
            else:
                pauses = stop == len(words) or words[stop] in (",", "/") or words[stop][0].isdigit()
                attached = pauses and _PREPOSITIONS.isdisjoint(words[head[1] : i])
            if not attached or JOINT in words[max(i - 1, 0) : i + 2]:
                continue
            if i - 1 in unsure and " ".join(words[i - 1 : i + 1]) in self._listed:
                yield i - 1, i + 1
            elif words[i] in self._sure and " ".join(words[i : i + 2]) not in self._listed:
                yield i, i + 1

    def generate(self, rng: random.Random) -> Example:
        """A title put together at random: brand, modifiers, noun, more modifiers, a part."""
        words: list[str] = []
        pairs: list[Candidate] = []

        def add(phrase: str) -> Range:
            words.extend(tokenize(phrase))
            return len(words) - len(tokenize(phrase)), len(words)

        def maybe(chance: float, options: Sequence[str]) -> None:
            if rng.random() < chance:
                add(rng.choice(options))

        def modifier() -> Range:
            return add(rng.choice(self.looks if rng.random() < 0.6 else self.qualities))

        def noun_phrase(counts: Sequence[int]) -> Range:
            modifiers = [modifier() for _ in range(rng.choice(counts))]
            maybe(0.05, self.phrases["UoM"])
            maybe(0.05, self.brands)
            noun = add(rng.choice(self.nouns))
            pairs.extend(Candidate(*span, *noun) for span in modifiers)
            return noun

        maybe(0.35, self.brands)
        maybe(0.15, ["men", "women", "men's", "women's", "mens", "womens", "kids", "boys", "girls"])
        maybe(0.1, self.phrases["UoM"])
        head = noun_phrase([0, 0, 1, 1, 1, 2, 2, 3])
        separator = [rng.choice(["", "", "", ",", ",", "-", "|"])]
        tail = rng.random()
        if tail < 0.15:
            add(rng.choice(["with", "with", "with a", "for"]))
            noun_phrase([0, 1, 1, 2])
            separator = [","]
        elif tail < 0.25:
            add(rng.choice(self.phrases["department"] + self.phrases["UoM"]))
        for place in range(rng.choice([0, 0, 1, 1, 2])):
            words.extend(filter(None, separator))
            if not place:
                maybe(0.06, ["in"])
            pairs.append(Candidate(*modifier(), *head))
            if rng.random() < 0.08:
                add(rng.choice(["/", "and", "&"]))
                pairs.append(Candidate(*add(rng.choice(self.looks)), *head))
        if rng.random() < 0.2:
            words.extend(filter(None, separator))
            add(rng.choice(self.phrases["UoM"] + self.phrases["quantity"]))
        return Example(words, pairs)


def _next_head(modifier: Range, heads: Sequence[Range]) -> Range:
    return next((head for head in heads if head[0] >= modifier[1]), heads[-1])


def _covered(ranges: Iterable[Range]) -> set[int]:
    return {i for start, end in ranges for i in range(start, end)}


def _own_names() -> Iterator[Query]:
    for text, heads in own_names("en"):
        doc = tokenizer(text)
        spans = (doc.char_span(start, end, alignment_mode="expand") for start, end in heads)
        yield Query(words_of(doc), {PRODUCT_TYPE: [(s.start, s.end) for s in spans if s]})
