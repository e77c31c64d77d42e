"""Write the plurals that a language's regular endings get wrong, and Italian's adjective forms.

English comes from WordNet. Italian comes from its own word vectors: a linear model, fitted to
MarkIT's nouns and adjectives, tells plural from singular, and a plural's singular is the nearest
common word that its ending allows. MarkIT's own lemmas overrule that guess.
"""

import math
import re

import numpy as np

from spacy_attr.facets.inflection import singular_by_ending
from spacy_attr.facets.lexicon import Forms, load
from spacy_attr.words.sources import bundled_words

from ..paths import data_file, wordnet_folder
from .language_tables import write_table
from .words.italian import monolingual_words

ITALIAN_ENDINGS = [
    *[("i", ending) for ending in ("o", "e", "a", "io")],
    *[("e", "a"), ("ce", "cia"), ("ge", "gia"), ("hi", "o")],
]
ADJECTIVE_SUFFIX = re.compile("...(?:at|it|ut|os|iv|ic|an)o$")
LEAST_COSINE = 0.45
LEAST_STEM_COSINE = 0.15


def english_singulars() -> dict[str, str]:
    """The singular of each word of the table that WordNet knows as a noun or a noun's plural."""
    index = (wordnet_folder() / "index.noun").read_text(encoding="utf8").splitlines()
    nouns = {line.split()[0] for line in index if not line.startswith(" ")}
    listed = (wordnet_folder() / "noun.exc").read_text(encoding="utf8").splitlines()
    irregular = dict(line.split()[:2] for line in listed)
    words = [word for word in bundled_words("en").words if word.isalpha() and len(word) > 2]
    rank = {word: i for i, word in enumerate(words)} | {"tv": 0, "pc": 0, "cd": 0}
    singulars = {}
    for word in words:
        stems = [re.sub(*rule, word) for rule in (("s$", ""), ("ies$", "y"), ("men$", "man"))]
        stems += [re.sub("(?<=[sxzho])es$", "", word), irregular.get(word, word)]
        known = [stem for stem in stems if stem != word and stem in nouns and stem in rank]
        # "Gas" and "boss" are nouns of their own, and far commoner than "ga" and "bos".
        if word in nouns and not word.endswith("men") and word not in irregular:
            known = [stem for stem in known if rank[stem] < 4 * rank[word] and word[-2:] != "ss"]
            known = [stem for stem in known if len(word) > 3]
        if known:
            singulars[word] = min(known, key=rank.__getitem__)
        elif word in nouns:
            singulars[word] = word
    return singulars


class ItalianWords:
    """The words of the Italian table, and how plural each looks."""

    def __init__(self) -> None:
        table = monolingual_words()
        words = [word for word in table.words if word.isalpha() and len(word) > 2]
        vectors = table.lookup(words).vectors
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        self.ranks = {word: rank for rank, word in enumerate(words, 100)}
        self.vectors = dict(zip(words, vectors))
        numbers = {
            word: 1.0 if is_plural else -1.0
            for word, _, _, is_plural in _markit_words()
            if word in self.vectors
        }
        X = np.array([self.vectors[word] for word in numbers])
        weights = np.linalg.solve(X.T @ X + 0.1 * np.eye(X.shape[1]), X.T @ list(numbers.values()))
        self.plurality = dict(zip(words, vectors @ weights))

    def cosine(self, word: str, other: str) -> float:
        """The similarity of two words, or 0 if the other is unknown."""
        return float(self.vectors[word] @ self.vectors[other]) if other in self.vectors else 0.0

    def singular(self, word: str) -> str | None:
        """A word's singular, or None if the table gives no evidence."""
        stems = [word.removesuffix(old) + new for old, new in ITALIAN_ENDINGS if word.endswith(old)]
        stems = [stem for stem in stems if self.cosine(word, stem) > LEAST_STEM_COSINE]
        if word.endswith(("che", "ghe")):
            return None
        if word.endswith("e"):
            # A singular in -e has a plural in -i, with no form in -o to explain it.
            stem = word[:-1]
            has_plural = self.cosine(word, stem + "i") > max(
                LEAST_STEM_COSINE, *(self.cosine(word, other) for other in [stem + "o", *stems])
            )
            if not stems or has_plural and stem + "o" not in self.vectors:
                return word if self.plurality[word] < 0 or has_plural else None
            is_rare = self.ranks[stems[0]] > 5 * self.ranks[word]
            if self.plurality[word] < (0 if is_rare else -0.6):
                return word
        elif word.endswith("i") and (masculine := word[:-1] + "o") in self.vectors:
            # Beside a form in -o, those in -a and -e are feminines or rarer words, unless the one
            # in -e stands alone and is the commoner: "peperone", "cane".
            other = word[:-1] + "e"
            is_feminine = word[:-1] + "a" in stems and self.plurality.get(other, 0) > -0.3
            if is_feminine or self.ranks.get(other, math.inf) > self.ranks[masculine]:
                stems = [masculine, *(stem for stem in stems if stem.endswith("io"))]

        def fit(stem: str) -> float:
            is_rare = word.endswith("i") and stem.endswith("a")
            return self.cosine(word, stem) - 0.1 * math.log(self.ranks[stem]) - 0.2 * is_rare

        return max(stems, key=fit, default=None)

    def adjectives(self) -> dict[str, str]:
        """The masculine singular of each word that has the four forms of an adjective."""
        masculine = {}
        for word in self.vectors:
            if not word.endswith("o"):
                continue
            stem = word[:-1]
            endings = [["a"], ["he"] if stem[-1] in "cg" else ["e"], ["i", "hi"]]
            endings[-1] += [""] * (stem[-1] == "i")
            forms = [
                max((stem + end for end in ends), key=lambda form: self.cosine(word, form))
                for ends in endings
            ]
            has_suffix = ADJECTIVE_SUFFIX.search(word)
            least = LEAST_STEM_COSINE if has_suffix else LEAST_COSINE
            close = [form for form in forms if self.cosine(word, form) > least]
            if len(close) == len(forms) or has_suffix and len(close) > 1:
                masculine.update(dict.fromkeys(close, word))
        return masculine


def _markit_words() -> list[tuple[str, str, str, bool]]:
    """Each noun and adjective, its lemma, its tag and whether it is plural."""
    lines = data_file("ud-italian/it_markit-ud-train.conllu").read_text("utf8").splitlines()
    return [
        (fields[1].lower(), fields[2].lower(), fields[3], "Number=Plur" in fields[5])
        for fields in (line.split("\t") for line in lines)
        if len(fields) > 5 and fields[3] in ("NOUN", "ADJ") and fields[1].isalpha()
        if "Number=" in fields[5]
    ]


def exceptions(singulars: dict[str, str], lang: str) -> dict[str, str]:
    """The entries that the language's regular endings do not give."""
    endings = load(Forms, lang).plural_endings
    return {
        word: stem for word, stem in singulars.items() if singular_by_ending(word, endings) != stem
    }


def main() -> None:
    write_table("plurals", "en", exceptions(english_singulars(), "en"))
    italian = ItalianWords()
    singulars = {word: stem for word in italian.vectors if (stem := italian.singular(word))}
    nouns = sorted((row for row in _markit_words() if row[2] == "NOUN"), key=lambda row: -row[3])
    # A word that is both, such as "latte", keeps its singular reading, which comes last.
    lemmas = {word: lemma if is_plural else word for word, lemma, _, is_plural in nouns}
    write_table("plurals", "it", exceptions(singulars | lemmas, "it"))
    write_table("adjectives", "it", italian.adjectives())


if __name__ == "__main__":
    main()
