"""The Italian tagger's corpus: real and written food names, a grammar's, and lines with no head."""

import re
import unicodedata
from random import Random

from spacy_attr.formats.marks import MarkedText
from spacy_attr.words.spelling import fold

from ...data.italian import real_names
from ...data.labels import read_written
from ...data.names import from_brackets, listed_names, own_names
from ...data.rewriting import Recombiner, recase, rewrite, typo
from ...data.wording import ITALIAN
from .grammar import data_slots, generate, plain_words, read_rules, written_types
from .mixing import Corpus, listed_heads

# How often each name of a source is used, each time retyped afresh.
COPIES = {"marked": 6, "own": 8}
GENERATED = 65_000
_COMMON_WORDS = 6000
_FINAL_ACCENT = re.compile(r"[àèéìòù](?!\w)", re.IGNORECASE)


def italian_corpus(random: Random) -> Corpus:
    """The real names are used if their optional list is present."""
    listed, own = listed_names("it"), own_names("it")
    labelled = [*real_names(), *read_written("it-titles")]
    marked, recombiner = [item.marked for item in labelled], Recombiner(labelled, {}, ITALIAN)
    foods = [name.text for name in own + marked if name.heads]
    food_words = {word for name in foods + listed for word in re.findall(r"\w+", fold(name))}
    others = [word for word in plain_words("it")[:_COMMON_WORDS] if word not in food_words]
    rules = {**data_slots("it", random), "no_food": others, **read_rules("it")}
    names = [recombiner.swap(name, random, 0.2) for name in marked * COPIES["marked"]]
    names += own * COPIES["own"]
    names += [from_brackets(generate(rules, random)) for _ in range(GENERATED)]
    lexicon = (
        listed_heads(own, random, 0.7) + listed_heads(marked, random, 0) + written_types(rules)
    )
    return Corpus([_retype(name, random) for name in names], listed or foods, lexicon)


def with_typed_accents(name: MarkedText, sign: str = "'") -> MarkedText:
    """With each final accent typed as a sign after its vowel: ragu'."""
    found = _FINAL_ACCENT.finditer(name.text)
    return rewrite(name, [(*m.span(), unicodedata.normalize("NFD", m[0])[0] + sign) for m in found])


def _retype(name: MarkedText, random: Random) -> MarkedText:
    if random.random() < 0.15:
        name = rewrite(name, typo(name.text, random))
    if random.random() < 0.3:
        name = with_typed_accents(name, random.choice("'''’`"))
    if random.random() < 0.03:
        name = name._replace(text=name.text + random.choice([".", "!", " *", " -"]))
    return recase(name, random)
