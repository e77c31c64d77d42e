"""What the generators of the tables in a language's folder share."""

import re
from collections.abc import Mapping

from spacy_attr.facets.lexicon import LANGUAGES
from spacy_attr.facets.phrases import split_words

from ..paths import data_file


def write_table(name: str, lang: str, rows: Mapping[str, str]) -> None:
    """Save the rows in order, where `facets.lexicon.load_table` reads them."""
    path = LANGUAGES / lang / f"{name}.tsv"
    path.write_text("".join(f"{key}\t{rows[key]}\n" for key in sorted(rows)), encoding="utf8")
    print(f"{path.name} for {lang}: {len(rows)} rows")


def italian_translations() -> dict[str, str]:
    """The Italian for each of Shopify's values that is one word in both languages."""
    english, italian = _shopify_values("en"), _shopify_values("it")
    return {
        words[0]: italian[key][0]
        for key, words in english.items()
        if len(words) == len(italian[key]) == 1
    }


def _shopify_values(lang: str) -> dict[str, tuple[str, ...]]:
    text = data_file(f"shopify/{lang}-attribute_values.txt").read_text(encoding="utf8")
    rows = re.findall(r"^(gid\S+) *: (.*) \[", text, re.MULTILINE)
    return {key: split_words(value, lang) for key, value in rows}
