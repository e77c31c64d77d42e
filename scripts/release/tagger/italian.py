"""The Italian tagger's corpus: real and written food names, a grammar's, and lines with no head."""

import re
import unicodedata
from collections import defaultdict
from random import Random

from spacy_attr.formats.brackets import to_brackets
from spacy_attr.formats.marks import MarkedText
from spacy_attr.words.sources import bundled_words
from spacy_attr.words.spelling import fold

from ...data.labels import read_labels, read_written
from ...data.names import from_brackets, listed_names, own_names
from ...data.rewriting import Recombiner, recase, rewrite, typo
from ...paths import ASSETS
from .grammar import Rules, generate, read_rules
from .mixing import Corpus, listed_heads

# How often each name of a source is used, each time retyped afresh.
COPIES = {"marked": 8, "own": 7}
GENERATED = 55_000
_POOL_SIZE = 5000
_FINAL_ACCENT = re.compile(r"[àèéìòù](?!\w)", re.IGNORECASE)


def italian_corpus(random: Random) -> Corpus:
    """The real names are used if their optional list is present."""
    listed, own = listed_names("it"), own_names("it")
    real = read_labels("it-names", (" ".join(name.split()) for name in listed))
    labelled = [*real, *read_written("it-titles")]
    marked, recombiner = [item.marked for item in labelled], Recombiner(labelled, {})
    foods = [name.text for name in own + marked if name.heads]
    rules = {**_slots(foods + listed, random), **read_rules("it")}
    names = [recombiner.swap(name, random, 0.2) for name in marked * COPIES["marked"]]
    names += own * COPIES["own"]
    names += [from_brackets(generate(rules, random)) for _ in range(GENERATED)]
    types = [
        text.lower() for slot in rules["type_slots"] for text in rules[slot] if "{" not in text
    ]
    lexicon = listed_heads(own + marked, random, 0.7) + types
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


def _slots(foods: list[str], random: Random) -> Rules:
    """The grammar's slots that are filled from data."""
    slots = defaultdict(list)
    for file in sorted((ASSETS / "heads" / "it").glob("*.txt")):
        for text, _, heads, _ in own_names("it", file.name):
            for start, end in heads:
                parts = {"before": text[:start], "head": text[start:end], "after": text[end:]}
                for part, value in parts.items():
                    slots[f"{part}_{file.stem}"].append(to_brackets(value.strip(), []))
    words = [word for word in bundled_words("it").words if word.isalpha() and len(word) > 2]
    food_words = {word for name in foods for word in re.findall(r"\w+", fold(name))}
    slots["word"], slots["rare"] = words[300:8000], words[20_000:]
    slots["no_food"] = [word for word in words[:6000] if word not in food_words]
    slots["count"] = list(map(str, [*range(1, 10), 2, 3, 4, 6, 10, 12]))
    for _ in range(_POOL_SIZE):
        slots["number"].append(str(int(10 ** random.uniform(1, 3))))
        slots["invented"].append(random.choice(words)[:4] + random.choice(words)[-4:])
    return slots
