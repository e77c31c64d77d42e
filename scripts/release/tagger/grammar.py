"""Generate labelled names from a grammar in assets/heads/grammar/.

A rule lists alternatives between `|`. `3*` before one triples its chance. `{slot}` expands another
rule, `{slot?}` does so half of the time and `{slot??}` a quarter of it. Heads are in brackets.
"""

import re
from collections.abc import Mapping, Sequence
from random import Random

import srsly

from ...paths import ASSETS

Rules = Mapping[str, Sequence[str]]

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


def generate(rules: Rules, random: Random) -> str:
    """One name in the bracket notation."""

    def expand(slot: re.Match) -> str:
        if random.random() >= 0.5 ** len(slot[2]):
            return ""
        return _SLOT.sub(expand, random.choice(rules[slot[1]]))

    return _STRAY_SPACE.sub("", _SLOT.sub(expand, "{name}")).strip(" ,")
