"""Write the opposites that lie so close in the word table that they would pass for synonyms.

English ones are WordNet's antonyms. Italian ones are their translations in Shopify's values.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from spacy_attr.facets.lexicon import Forms, load
from spacy_attr.facets.phrases import split_words
from spacy_attr.words.sources import bundled_words

from ..paths import wordnet_folder
from .language_tables import italian_translations, write_table


def antonyms() -> Iterator[tuple[str, str]]:
    """The words of every two synsets that WordNet opposes."""
    for part in ("adj", "noun"):
        lines = (wordnet_folder() / f"data.{part}").read_text(encoding="utf8").splitlines()
        rows = [line.partition("|")[0].split() for line in lines if not line.startswith(" ")]
        words = {
            row[0]: [
                word.partition("(")[0].lower() for word in row[4 : 4 + 2 * int(row[3], 16) : 2]
            ]
            for row in rows
        }
        for row in rows:
            for mark, target in zip(row, row[1:]):
                if mark == "!":
                    yield from ((word, other) for word in words[row[0]] for other in words[target])


def close_pairs(pairs: Iterable[tuple[str, str]], lang: str) -> dict[str, str]:
    """For each word, its opposites that are nearly as close as a synonym must be."""
    table = bundled_words(lang)
    least_cosine = load(Forms, lang).synonym_cosine - 0.1
    opposites = defaultdict(set)
    for pair in pairs:
        if all(word.isalpha() and word in table for word in pair):
            first, second = table.lookup(pair).vectors
            if first @ second > least_cosine * np.linalg.norm(first) * np.linalg.norm(second):
                opposites[split_words(pair[0], lang)[0]].add(split_words(pair[1], lang)[0])
    return {word: " ".join(sorted(others)) for word, others in opposites.items()}


def main() -> None:
    pairs, italian = list(antonyms()), italian_translations()
    translated = [(italian[a], italian[b]) for a, b in pairs if a in italian and b in italian]
    write_table("opposites", "en", close_pairs(pairs, "en"))
    write_table("opposites", "it", close_pairs(translated, "it"))


if __name__ == "__main__":
    main()
