"""Trees of categories with titles under them, from which training draws imaginary shops."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import pyarrow.parquet as pq

from spacy_attr.categories.files import read_categories
from spacy_attr.categories.taxonomy import levels
from spacy_attr.facets.inflection import singular
from spacy_attr.words.sources import bundled_words

from ...data.heldout import is_heldout
from ...data.labels import Labelled, read_with_text, read_written
from ...data.titles import labelled_titles, real_titles
from ...data.wordnet_attributes import read_synsets
from ...paths import CACHE, ROOT, data_file
from ...teachers import unit

Path = tuple[str, ...]

TAUGHT_TITLES = CACHE / "teacher" / "en-titles.jsonl"
CONJUNCTION = re.compile(r", (?:& |and )?| & | and | e |/")

_KINDS = ROOT / "scripts" / "release" / "categorizer" / "kinds.txt"
# The synsets of food (in both senses) and of artifact.
_WORDNET_ROOTS = ("00021265", "07555863", "00021939")


class Item(NamedTuple):
    """A title, and the characters of its heads."""

    text: str
    heads: tuple[tuple[int, int], ...] = ()


class Tree:
    """Categories by path, each with the titles that belong to it and to none of its children."""

    def __init__(self, items: Iterable[tuple[Path, Item]]) -> None:
        self.items: dict[Path, list[Item]] = defaultdict(list)
        self.children: dict[Path, list[Path]] = defaultdict(list)
        self.sizes: dict[Path, int] = defaultdict(int)
        for path, item in items:
            self.items[path].append(item)
            for end in range(1, len(path) + 1):
                if path[:end] not in self.sizes:
                    self.children[path[: end - 1]].append(path[:end])
                self.sizes[path[:end]] += 1
        self.filled = list(self.items)
        # The categories that have each word in their own name.
        self.with_word: dict[str, list[Path]] = defaultdict(list)
        for path in self.sizes:
            for word in name_words(path):
                self.with_word[word].append(path)


def name_words(path: Path) -> list[str]:
    """The words of a category's own name, cut so that singular and plural are mostly one."""
    return [word.rstrip("aeios") for word in re.findall(r"\w{3,}", path[-1].lower())]


class Source(NamedTuple):
    """A tree, its share of the shops, and whether they list categories that are easily confused."""

    tree: Tree
    share: float
    is_close: bool = False


@cache
def sources(lang: str) -> list[Source]:
    """All that a language's shops are drawn from."""
    marked = list(read_written(f"{lang}-titles"))
    if lang == "en":
        marked += [*labelled_titles(), *read_with_text(TAUGHT_TITLES)]
    names, titles = list(_own_names(_shopify(lang), lang)), list(_in_shopify(marked, lang))
    shared = [
        Source(Tree((path[:-1], item) for path, item in names if path[:-1]), 2),
        Source(Tree(titles), 4.5 if lang == "en" else 0.5),
        Source(Tree(titles + names), 3 if lang == "en" else 1, is_close=True),
        Source(Tree(_by_kind(marked)), 0.5),
    ]
    if lang != "en":
        return shared
    items = {item.text: item for _, item in _by_kind(marked)}
    return [
        *shared,
        Source(Tree(_wordnet()), 2),
        Source(Tree(_by_shop("wands", items)), 1),
        Source(Tree(_the_look(items)), 0.5),
    ]


def _shopify(lang: str) -> list[Path]:
    names = read_categories(data_file(f"shopify/{lang}-categories.txt"))
    return [tuple(levels(name)) for name in names]


def _conjuncts(name: str, lang: str) -> list[str]:
    """The parts of a name that stand alone: not "Cat" in "Cat & Dog Beds"."""
    parts = CONJUNCTION.split(name.lower())
    if " " in parts[0]:
        return [part for part in parts if " " in part]
    if " " in parts[-1]:
        return [part for part in parts if " " in part or singular(part, lang) != part]
    return parts


def _own_names(paths: list[Path], lang: str) -> Iterator[tuple[Path, Item]]:
    """A category's name serves as a title."""
    for path in paths:
        for name in _conjuncts(path[-1], lang):
            if not is_heldout(name):
                yield path, Item(singular(name, lang))


def _by_kind(titles: Iterable[Labelled]) -> Iterator[tuple[Path, Item]]:
    return (((kind,), Item(x.text, x.heads)) for x, kind in titles if kind and x.heads)


def _by_shop(source: str, items: dict[str, Item]) -> Iterator[tuple[Path, Item]]:
    for title in real_titles(source):
        if title.category:
            yield (title.category,), items.get(title.text, Item(title.text))


def _the_look(items: dict[str, Item]) -> Iterator[tuple[Path, Item]]:
    rows = pq.read_table(data_file("titles/thelook.parquet")).to_pylist()
    departments = {" ".join((row["name"] or "").split()): row["department"] for row in rows}
    return (((departments[x.text], *path), x) for path, x in _by_shop("thelook", items))


def _in_shopify(titles: list[Labelled], lang: str) -> Iterator[tuple[Path, Item]]:
    """Each title under the category that is named like its head or its kind, if there is one.

    Of several such categories, the one whose path is most like the title is taken.
    """
    paths, table = _shopify(lang), bundled_words(lang)
    placed = _placed_kinds(paths) if lang == "en" else {}
    yield from ((path, Item(kind)) for kind, path in placed.items() if not is_heldout(kind))
    named = defaultdict(list)
    for index, path in enumerate(paths):
        for name in _conjuncts(path[-1], lang):
            named[singular(name, lang)].append(index)
    vectors = unit(table.lookup([" ".join(path) for path in paths]).vectors)
    titles = [title for title in titles if title.marked.heads]
    meanings = unit(table.lookup([title.marked.text for title in titles]).vectors)
    for ((text, _, heads, _), kind), meaning in zip(titles, meanings):
        if kind in placed:
            yield placed[kind], Item(text, heads)
            continue
        names = [text[slice(*heads[0])].lower(), *([kind] if lang == "en" else [])]
        keys = (singular(name, lang) for name in sorted(names, key=len, reverse=True))
        if found := next(filter(None, map(named.get, keys)), None):
            likeness = vectors[found] @ meaning
            if likeness.max() > 0.3 and (likeness > likeness.max() - 0.05).sum() == 1:
                yield paths[found[likeness.argmax()]], Item(text, heads)


def _placed_kinds(paths: list[Path]) -> dict[str, Path]:
    """The common kinds of product that no category is named like, or that several are."""
    placed: dict[str, Path] = {}
    for line in _KINDS.read_text(encoding="utf8").splitlines()[1:]:
        name, kinds = line.split(": ")
        ending = tuple(levels(name))
        path = min((path for path in paths if path[-len(ending) :] == ending), key=len)
        placed |= dict.fromkeys(kinds.split(", "), path)
    return placed


def _wordnet() -> Iterator[tuple[Path, Item]]:
    """The nouns that the word table knows, each under its hypernyms."""
    synsets, table = read_synsets("noun"), bundled_words("en")
    waiting: list[tuple[Path, str]] = [((), root) for root in _WORDNET_ROOTS]
    while waiting:
        above, offset = waiting.pop()
        synset = synsets[offset]
        for word in synset.words[:2] if above else ():
            if all(part in table for part in word.split()) and not is_heldout(word):
                yield above, Item(word)
        path = (*above, synset.words[0])
        waiting += [(path, target) for kind, target in synset.pointers if kind == "~"]
