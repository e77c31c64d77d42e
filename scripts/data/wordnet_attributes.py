"""WordNet 3.0's attribute, pertainym and hypernym links."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..paths import wordnet_folder


class Synset(NamedTuple):
    words: list[str]
    pointers: list[tuple[str, str]]
    satellite: bool
    examples: list[str]


@cache
def read_synsets(part: str) -> dict[str, Synset]:
    """The synsets of "adj" or "noun", by offset."""
    synsets = {}
    for line in (wordnet_folder() / f"data.{part}").read_text(encoding="utf8").splitlines():
        if line[0] == " ":
            continue
        data, _, gloss = line.partition(" | ")
        fields = data.split()
        end = 4 + 2 * int(fields[3], 16)
        words = [word.partition("(")[0].replace("_", " ") for word in fields[4:end:2]]
        links = fields[end + 1 : end + 1 + 4 * int(fields[end])]
        pointers = list(zip(links[::4], links[1::4]))
        examples = re.findall(r'"(.*?)"', gloss)
        synsets[fields[0]] = Synset(words, pointers, fields[2] == "s", examples)
    return synsets


class Sense(NamedTuple):
    """An adjective in one sense, the nouns that it is shown with, and its attributes' names."""

    adjective: str
    nouns: list[str]
    attributes: list[list[str]]
    relational: bool


def read_senses() -> Iterator[Sense]:
    """Every adjective sense. A satellite has the attributes of the synset that it is similar to."""
    adjectives, nouns = read_synsets("adj"), read_synsets("noun")
    lemmas = {word for synset in nouns.values() for word in synset.words if len(word) > 2}
    lemmas -= {word for synset in adjectives.values() for word in synset.words if len(word) < 5}
    lemmas -= {"are", "was", "has", "who", "why", "may", "can", "does", "have", "while"}
    for synset in adjectives.values():
        heads = [synset]
        if synset.satellite:
            heads = [adjectives[target] for kind, target in synset.pointers if kind == "&"]
        attributes = [
            nouns[target].words for head in heads for kind, target in head.pointers if kind == "="
        ]
        shown = []
        for example in synset.examples:
            tokens = re.findall(r"[\w-]+", example.lower())
            shown += [
                noun
                for word, noun in zip(tokens, tokens[1:])
                if word in synset.words and (noun in lemmas or noun.removesuffix("s") in lemmas)
            ]
        relational = any(kind == "\\" for kind, _ in synset.pointers)
        for word in synset.words:
            yield Sense(word, list(dict.fromkeys(shown)), attributes, relational)


def read_kinds() -> Iterator[tuple[str, list[list[str]]]]:
    """Each noun, and the names of all that it is a kind of in its commonest sense."""
    synsets = read_synsets("noun")

    @cache
    def ancestors(offset: str) -> tuple[str, ...]:
        parents = [target for kind, target in synsets[offset].pointers if kind == "@"]
        return (offset, *(above for parent in parents for above in ancestors(parent)))

    for line in (wordnet_folder() / "index.noun").read_text(encoding="utf8").splitlines():
        if line[0] != " ":
            fields = line.split()
            first_sense = fields[-int(fields[2])]
            kinds = [synsets[offset].words for offset in dict.fromkeys(ancestors(first_sense))]
            yield fields[0].replace("_", " "), kinds
