"""Write the colour that each word suggests, counted over a list of colour names.

Names that end in a plain colour word teach which family a point of the colour space belongs to.
A word is kept if it occurs in several names, and most of those lie in one family.
"""

import colorsys
import csv
import re
from collections import Counter, defaultdict

import numpy as np
from scipy.spatial import KDTree

from spacy_attr.facets.families import COLORS
from spacy_attr.facets.phrases import split_words

from ..paths import data_file
from .language_tables import italian_translations, write_table
from .words.italian import monolingual_words

NEIGHBOURS = 25
LEAST_NAMES = 4
LEAST_SHARE = 0.6
SHORTEST_STEM = 6
ENGLISH_ENDING = re.compile("(?:e|an|on)$")
ITALIAN_ENDING = re.compile("i?[aeo]$")
# These are finishes, which a point of the colour space cannot tell from yellow and gray.
FINISHES = {"gold": "yellow", "silver": "gray"}


def position(code: str) -> tuple[float, float, float]:
    """A colour's lightness and two axes of hue, which weigh more."""
    lightness, first, second = colorsys.rgb_to_yiq(
        *(byte / 255 for byte in bytes.fromhex(code[1:]))
    )
    return lightness, 2.5 * first, 3.5 * second


def word_hues() -> dict[str, str]:
    """The words that suggest one colour family."""
    with data_file("lexicons/color-names.csv").open(encoding="utf8", newline="") as file:
        rows = list(csv.DictReader(file))
    names = [split_words(row["name"], "en") for row in rows]
    points = np.array([position(row["hex"]) for row in rows])
    plain = [i for i, name in enumerate(names) if name and name[-1] in COLORS]
    families = [FINISHES.get(names[i][-1], names[i][-1]) for i in plain]
    _, nearest = KDTree(points[plain]).query(points, NEIGHBOURS)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, neighbours in zip(names, nearest):
        family = Counter(families[i] for i in neighbours).most_common(1)[0][0]
        for word in set(name):
            counts[word][family] += 1
    hues = {}
    for word, seen in counts.items():
        family, count = seen.most_common(1)[0]
        if (
            word.isalpha()
            and len(word) > 2
            and count >= max(LEAST_NAMES, LEAST_SHARE * seen.total())
        ):
            hues[word] = family
    return hues


def italian_hues(english: dict[str, str]) -> dict[str, str]:
    """The English words, their translations in Shopify's values, and their likes: "cobalto"."""
    stems = {ENGLISH_ENDING.sub("", word): family for word, family in english.items()}
    alike = {
        word: stems[stem]
        for word in monolingual_words().words
        if len(stem := ITALIAN_ENDING.sub("", word)) >= SHORTEST_STEM and stem in stems
    }
    translations = italian_translations().items()
    translated = {italian: english[word] for word, italian in translations if word in english}
    return english | alike | translated


def main() -> None:
    english = word_hues()
    write_table("hues", "en", english)
    write_table("hues", "it", italian_hues(english))


if __name__ == "__main__":
    main()
