"""Shopify's product taxonomy, in English and Italian."""

import re

from ..paths import data_file

_VALUE = re.compile(r"\S+\s+: (.+) \[(.+)\]")


def shopify_values(lang: str) -> list[tuple[str, str]]:
    """Each attribute with each of its values. The languages' lists are in the same order."""
    lines = (
        data_file(f"shopify/{lang}-attribute_values.txt").read_text(encoding="utf8").splitlines()
    )
    found = (_VALUE.fullmatch(line) for line in sorted(lines) if not line.startswith("#"))
    return [(match[2], match[1]) for match in found if match]
