"""Generate labelled names from a grammar in assets/heads/grammar/.

A rule lists alternatives between `|`. `3*` before one triples its chance. `{slot}` expands another
rule, `{slot?}` does so half of the time and `{slot??}` a quarter of it. Heads are in brackets.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

import srsly

from spacy_attr.formats.brackets import to_brackets
from spacy_attr.words.sources import bundled_words

from ...data.names import own_names
from ...paths import ASSETS

Rules = Mapping[str, Sequence[str]]

_POOL_SIZE = 5000
_SLOT = re.compile(r"\{(\w+)(\?*)\}")
_WEIGHTED = re.compile(r"(?:(\d+)\*)?(.*)")
_STRAY_SPACE = re.compile(r" (?=[ ,])|(?<=[ld]') (?=\[?[aeiouh])")


def read_rules(lang: str) -> dict[str, list[str]]:
    """Each rule's alternatives, repeated by their weights."""
    grammar = srsly.read_yaml(ASSETS / "heads" / "grammar" / f"{lang}.yml")
    assert isinstance(grammar, dict)
    return {
        slot: [
            text
            for option in rule.split("|")
            for weight, text in _WEIGHTED.findall(option.strip())[:1]
            for _ in range(int(weight or 1))
        ]
        for slot, rule in grammar.items()
    }


def written_types(rules: Rules) -> list[str]:
    """The product types that a grammar lists."""
    options = (text for slot in rules["type_slots"] for text in rules[slot])
    return sorted({text.lower() for text in options if "{" not in text})


def plain_words(lang: str) -> list[str]:
    """The word table's words of three or more letters, commonest first."""
    return [word for word in bundled_words(lang).words if word.isalpha() and len(word) > 2]


def data_slots(lang: str, random: Random) -> dict[str, list[str]]:
    """The slots that are filled from the model-written names and the word table, or at random."""
    slots = defaultdict(list)
    for file in sorted((ASSETS / "heads" / lang).glob("*.txt")):
        for text, _, heads, _ in own_names(lang, file.name):
            for start, end in heads:
                parts = {"before": text[:start], "head": text[start:end], "after": text[end:]}
                for part, value in parts.items():
                    slots[f"{part}_{file.stem}"].append(to_brackets(value.strip(), []))
    words = plain_words(lang)
    slots["word"], slots["rare"] = words[300:8000], words[20_000:]
    slots["count"] = list(map(str, [*range(1, 10), 2, 3, 4, 6, 10, 12]))
    for _ in range(_POOL_SIZE):
        slots["number"].append(str(int(10 ** random.uniform(1, 3))))
        slots["invented"].append(random.choice(words)[:4] + random.choice(words)[-4:])
    return slots


def generate(rules: Rules, random: Random) -> str:
    """One name in the bracket notation."""

    def expand(slot: re.Match) -> str:
        if random.random() >= 0.5 ** len(slot[2]):
            return ""
        return _SLOT.sub(expand, random.choice(rules[slot[1]]))

    return _STRAY_SPACE.sub("", _SLOT.sub(expand, "{name}")).strip(" ,")
