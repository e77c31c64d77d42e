"""Imaginary shops: a cut through a tree, named in one style, with a batch of titles."""

import random
import re
from collections.abc import Callable, Iterator
from functools import partial

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_attr.doc.records import HEADS
from spacy_attr.facets.inflection import singular

from .trees import CONJUNCTION, Item, Path, Source, Tree, name_words, sources

# The config's batch size, so that each batch is one shop.
SHOP_TITLES = 96

_WORD = re.compile(r"[^\W\d]{3,}")
_MOST_CATEGORIES, _CLOSE_CATEGORIES = 120, 32
# The share of a shop's categories that are left off its list, so that their titles have none.
_UNLISTED = 0.04


@registry.readers("imaginary_shops.v1")
def make_shop_reader(seed: int, n_shops: int) -> Callable[[Language], Iterator[Example]]:
    """A stream of shops, each of them one batch."""
    return partial(_read_shops, seed, n_shops)


def _read_shops(seed: int, n_shops: int, nlp: Language) -> Iterator[Example]:
    assert nlp.lang
    chance = random.Random(seed)
    shares = [source.share for source in sources(nlp.lang)]
    for _ in range(n_shops):
        yield from draw_shop(nlp, chance.choices(sources(nlp.lang), shares)[0], chance)


def draw_shop(nlp: Language, source: Source, chance: random.Random) -> list[Example]:
    """The first example's `cats` lists all of the shop's categories."""
    assert nlp.lang
    tree = source.tree
    keeps_parents = chance.random() < (0.5 if source.is_close else 0.08)
    if source.is_close:
        cut, rivals = _close_cut(tree, chance)
        parents = [path[:-1] for path in cut if path[:-1]]
    else:
        (cut, parents), rivals = _cut(tree, chance), []
    names = _names(cut + rivals + parents * keeps_parents, nlp.lang, keeps_parents, chance)
    listed = dict.fromkeys((x for x in names.values() if chance.random() > _UNLISTED), 0.0)
    listed.setdefault(names[cut[0]], 0.0)
    examples = []
    for path in chance.choices(cut, [tree.sizes[x] ** 0.5 for x in cut], k=SHOP_TITLES):
        text, heads = _vary(_draw_item(tree, path, chance), chance)
        doc = nlp.make_doc(text)
        if heads and chance.random() < 0.5:
            score = chance.uniform(0.6, 1.0)
            HEADS.write(doc, "tagger", [{"start": a, "end": b, "score": score} for a, b in heads])
        gold = Doc(nlp.vocab)
        gold.cats = {names[path]: 1.0} if names[path] in listed else {names[cut[0]]: 0.0}
        examples.append(Example(doc, gold))
    examples[0].reference.cats = listed | examples[0].reference.cats
    return examples


def _cut(tree: Tree, chance: random.Random) -> tuple[list[Path], list[Path]]:
    """Categories of which none is below another, and those that were opened to reach them."""

    def larger(paths: list[Path]) -> Path:
        return chance.choices(paths, [tree.sizes[path] ** 0.7 for path in paths])[0]

    cut, parents = list(tree.children[()]), []
    if chance.random() < 0.8 and tree.children[trade := larger(cut)]:
        cut = [trade, *chance.sample(cut, chance.randint(0, 1))]
    cut, size = list(dict.fromkeys(cut)), chance.randint(10, _MOST_CATEGORIES)
    while len(cut) < size and (closed := [path for path in cut if tree.children[path]]):
        parents.append(larger(closed))
        cut.remove(parents[-1])
        cut += tree.children[parents[-1]]
    if len(cut) > _MOST_CATEGORIES:
        cut.sort(key=lambda path: chance.expovariate(tree.sizes[path] ** 0.7))
    return cut[:_MOST_CATEGORIES], parents


def _close_cut(tree: Tree, chance: random.Random) -> tuple[list[Path], list[Path]]:
    """Some categories, and their rivals: siblings, and those whose names share a word."""
    weights = [len(tree.items[path]) ** 0.7 for path in tree.filled]
    chosen = chance.choices(tree.filled, weights, k=_CLOSE_CATEGORIES)
    cut = [x for x in dict.fromkeys(chosen) if not any(y != x == y[: len(x)] for y in chosen)]
    rivals = []
    for path in cut:
        alike = [other for word in name_words(path) for other in tree.with_word[word]]
        rivals += chance.choices(tree.children[path[:-1]], k=2) + chance.choices(alike or cut, k=3)
    related = {path[:end] for path in cut for end in range(len(path))}
    return cut, [
        path
        for path in dict.fromkeys(rivals)
        if path not in related and not any(path[: len(own)] == own for own in cut)
    ]


def _names(paths: list[Path], lang: str, as_paths: bool, chance: random.Random) -> dict[Path, str]:
    """Shops write paths or names, in the singular or not, and some join two names in one."""
    depth = 6 if as_paths else chance.choice([1, 1, 1, 1, 2, 3])
    names = {path: " > ".join(path[-depth:]) for path in paths}
    if depth == 1 and chance.random() < 0.2:
        names = {path: singular(name.lower(), lang) for path, name in names.items()}
    if depth == 1 and chance.random() < 0.4:
        order = sorted(paths, key=lambda path: (path[:-1], chance.random()))
        for one, other in zip(order[::2], order[1::2]):
            if one[:-1] == other[:-1] != () and chance.random() < 0.5:
                names[one] = names[other] = f"{names[one]} & {names[other]}"
    if chance.random() < 0.3:
        names = {path: CONJUNCTION.sub(" ", name) for path, name in names.items()}
    return {path: name.lower() for path, name in names.items()}


def _draw_item(tree: Tree, path: Path, chance: random.Random) -> Item:
    """A title at or below a category. Large categories count for less than their size."""
    while True:
        children = tree.children[path]
        sizes = [len(tree.items[path]), *map(tree.sizes.__getitem__, children)]
        chosen = chance.choices([path, *children], [size**0.7 for size in sizes])[0]
        if chosen == path:
            return chance.choice(tree.items[path])
        path = chosen


def _vary(item: Item, chance: random.Random) -> Item:
    """Some titles leave out what the thing is, and a tagger sometimes takes another word for it."""
    text, heads = item
    words = [word.span() for word in _WORD.finditer(text)]
    luck = chance.random()
    if heads and luck < 0.12 and len(words) > 3:
        start, end = heads[0]
        return Item(f"{text[:start]}{text[end:]}".strip() or text)
    if heads and luck > 0.85 and words:
        return Item(text, (chance.choice(words),))
    return item
