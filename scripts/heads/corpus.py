"""Write a bundled tagger's training corpus, gazetteer and lexicon under corpus/heads/LANG."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, cycle, islice
from pathlib import Path
from random import Random
from string import ascii_lowercase, digits

import typer

from spacy_attr.formats.brackets import LabelledName, parse_brackets, to_brackets
from spacy_attr.formats.heads import read_names
from spacy_attr.words.sources import bundled_words

from ..data.heldout import without_heldout
from ..paths import ASSETS, CORPUS, data_file
from . import queries, sources, wordnet
from .grammar import Rules, generate, read_rules
from .noise import vary, with_typo

# How many training names each source gives.
MIX = {
    "en": {
        "own": 27_000,
        "generated": 45_000,
        "queries": 23_500,
        "teacher": 68_000,
        "dishes": 3400,
    },
    "it": {"own": 45_000, "generated": 60_000},
}

_FIRST_PART = re.compile(r"([^,(]+)(?:, (.+)| \(.+)")
_POOL_SIZE = 5000


def main(lang: str, output: Path | None = None) -> None:
    """Mix the sources, each repeated or cut to its size, and retype every name at random."""
    random, folder = Random(0), output or CORPUS / "heads" / lang
    own = sources.own_names(lang)
    rules = {**_slots(lang, random), **read_rules(lang)}
    listed, types = sources.listed_names(lang), _listed_heads(own, random) + _written_types(rules)
    parts = {
        "own": own,
        "generated": [
            parse_brackets(generate(rules, random)) for _ in range(MIX[lang]["generated"])
        ],
    }
    if lang == "en":
        parts["queries"] = list(map(sources.join_segments, queries.training_queries()))
        parts["teacher"] = sources.read_labelled(queries.TEACHER_LABELLED)
        parts["dishes"] = list(_inverted_dishes(set(types)))
        goods = [noun for nouns in wordnet.department_nouns().values() for noun in nouns]
        listed += _both_numbers(goods + _listed_heads(parts["queries"], random, rare_share=0))
        types = _both_numbers(types)
    names = [
        parse_brackets(vary(to_brackets(*name), random))
        for source, size in MIX[lang].items()
        for name in islice(cycle(sources.trainable(parts[source])), size)
    ]
    sources.write_labelled(folder / "train.txt", without_heldout(names, lambda name: name.text))
    sources.write_labelled(folder / "dev.txt", chain(*sources.dev_sets(lang).values()))
    sources.write_lines(folder / "gazetteer.txt", without_heldout(listed))
    sources.write_lines(folder / "lexicon.txt", sorted(set(without_heldout(types))))
    print(f"Wrote {folder}")


def _listed_heads(
    names: Iterable[LabelledName], random: Random, rare_share: float = 0.7
) -> list[str]:
    """The heads, but only a share of those seen once, so that training meets unlisted heads."""
    counts = Counter(text[start:end].lower() for text, heads in names for start, end in heads)
    return [head for head, count in counts.items() if count > 1 or random.random() < rare_share]


def _written_types(rules: Rules) -> list[str]:
    slots = rules["type_slots"]
    return [text.lower() for slot in slots for text in rules[slot] if "{" not in text]


def _both_numbers(nouns: list[str]) -> list[str]:
    """English nouns with and without a plural s. A form that does not exist does no harm."""
    return nouns + [noun[:-1] if noun.endswith("s") else f"{noun}s" for noun in nouns]


def _slots(lang: str, random: Random) -> Rules:
    """The grammar's slots that are filled from data."""
    slots = defaultdict(list)
    for file in sorted((ASSETS / "heads" / lang).glob("*.txt")):
        for text, heads in sources.trainable(sources.read_labelled(file)):
            for start, end in heads:
                parts = {"before": text[:start], "head": text[start:end], "after": text[end:]}
                for part, value in parts.items():
                    slots[f"{part}_{file.stem}"].append(to_brackets(value.strip(), []))
    table = bundled_words(lang)
    words = [word for word in table.words if word.isalpha() and len(word) > 2]
    slots["word"], slots["rare"] = words[300:8000], words[20_000:]
    slots["count"] = list(map(str, [*range(1, 10), 2, 3, 4, 6, 10, 12]))
    for _ in range(_POOL_SIZE):
        slots["number"].append(str(int(10 ** random.uniform(1, 3))))
        slots["invented"].append(
            with_typo(random.choice(words)[:4] + random.choice(words)[-4:], random)
        )
        slots["code"].append(_model_number(random))
    if lang == "en":
        for query in queries.training_queries():
            for text, label in query:
                slots[label].append(to_brackets(text, []))
        for department, nouns in wordnet.department_nouns().items():
            slots[f"wordnet_{department}"] = [
                n for n in nouns if all(w in table for w in n.split())
            ]
        slots["adjective"] = sorted(set(wordnet.adjectives()) & set(words[:12_000]))
        slots["usda_tail"] = [parts[2] for parts in _dish_parts() if parts[2]]
    return slots


def _model_number(random: Random) -> str:
    runs = [ascii_lowercase, digits] * 3
    runs = runs[random.randrange(2) :][: random.randint(2, 4)]
    parts = ["".join(random.choices(run, k=random.randint(1, 4))) for run in runs]
    return "".join(part + random.choice(["", "", "", "", "-"]) for part in parts).rstrip("-")


def _dish_parts() -> list[re.Match]:
    dishes = without_heldout(read_names(data_file("names/en-usda-dishes.txt")))
    return list(filter(None, map(_FIRST_PART.fullmatch, dishes)))


def _inverted_dishes(types: set[str]) -> Iterator[LabelledName]:
    """Comma-inverted dishes whose first part is one word or a known type, and so is the head."""
    for parts in _dish_parts():
        if parts[1].isalpha() or parts[1].lower() in types:
            yield LabelledName(parts[0], (parts.span(1),))


if __name__ == "__main__":
    typer.run(main)
