"""Unlabelled shop queries, made up for the teacher to label."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import torch

from spacy_attr.formats.marks import MarkedText
from spacy_attr.words.sources import bundled_words

from ...data.heldout import without_heldout
from ...data.names import category_names
from ...data.queryner import training_queries
from ...data.rewriting import rewrite
from ...data.titles import labelled_titles

NEIGHBOURS = 12
COMMON_WORDS = 15_000
# How many queries are made from each real one.
SWAPPED, REWORDED = 2, 5


def made_up_queries() -> dict[str, list[str]]:
    """Queries by the way in which they were made."""
    random, real = Random(0), training_queries()
    titles = [title.marked for title in labelled_titles()]
    made = {
        "swapped": _swapped(real * SWAPPED, random),
        "reworded": _reworded([query.text for query in real] * REWORDED, titles, random),
        "categories": iter(category_names("en")),
    }
    return {way: without_heldout(dict.fromkeys(texts)) for way, texts in made.items()}


def _swapped(queries: Sequence[MarkedText], random: Random) -> Iterator[str]:
    """Each query with about half of its spans replaced by others of the same label."""
    spans = [[*(m[:3] for m in q.marks), *((*head, ()) for head in q.heads)] for q in queries]
    pools = defaultdict(list)
    for query, found in zip(queries, spans):
        for start, end, labels in found:
            pools[labels].append(query.text[start:end])
    for query, found in zip(queries, spans):
        chosen = (span for span in found if random.random() < 0.5)
        yield rewrite(query, [(a, b, random.choice(pools[labels])) for a, b, labels in chosen]).text


def _reworded(queries: list[str], titles: list[MarkedText], random: Random) -> Iterator[str]:
    """Each query with some words replaced by similar ones, common or from titles."""
    table = bundled_words("en")
    asked = sorted({word for text in queries for word in text.split() if word in table})
    shop = {word for title in titles for word in title.text.lower().split()}
    pool = sorted(w for w in {*table.words[:COMMON_WORDS], *shop, *asked} if w in table)
    left, right = (torch.from_numpy(table.lookup(words).vectors) for words in (asked, pool))
    nearest = dict(zip(asked, (left @ right.T).topk(NEIGHBOURS + 1).indices[:, 1:].tolist()))
    for words in map(str.split, queries):
        for place in random.choices(range(len(words)), k=1 + len(words) // 2):
            if words[place] in nearest:
                words[place] = pool[random.choice(nearest[words[place]])]
        if len(words) > 2 and random.random() < 0.2:
            del words[random.randrange(len(words))]
        yield " ".join(words)
