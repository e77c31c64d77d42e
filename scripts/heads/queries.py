"""QueryNER's training queries, and new ones made from them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import torch

from spacy_attr.formats.heads import read_names
from spacy_attr.words.sources import bundled_words
from spacy_attr.words.spelling import fold

from ..data.heldout import without_heldout
from ..paths import CACHE, data_file
from . import sources
from .sources import Segment

TEACHER_LABELLED = CACHE / "heads" / "teacher-queries.txt"

_NEIGHBOURS = 12
_SWAPPED_COPIES = 2
_REWORDED_COPIES = 6

Query = list[Segment]


def training_queries() -> list[Query]:
    """The training split, less what is held out."""
    queries = sources.query_segments("train")
    kept = set(sources.trainable(map(sources.join_segments, queries)))
    return [query for query in queries if sources.join_segments(query) in kept]


def swap_segments(queries: Sequence[Query], random: Random) -> Iterator[Query]:
    """Each query with about half of its segments replaced by others of the same label."""
    pools = defaultdict(list)
    for query in queries:
        for segment in query:
            pools[segment.label].append(segment)
    for query in queries:
        yield [
            random.choice(pools[old.label]) if old.label and random.random() < 0.5 else old
            for old in query
        ]


def made_up(queries: Sequence[Query]) -> list[str]:
    """Unlabelled queries: the real ones recombined and reworded, and category names."""
    random = Random(0)
    real = [sources.join_segments(query).text for query in queries]
    texts = real + [
        name.lower() for name in read_names(data_file("names/en-bestbuy-categories.txt"))
    ]
    for _ in range(_SWAPPED_COPIES):
        texts += [sources.join_segments(query).text for query in swap_segments(queries, random)]
    near = _neighbours({word for text in real for word in text.split()})
    for text in real * _REWORDED_COPIES:
        words = text.split()
        for place in random.choices(range(len(words)), k=1 + len(words) // 2):
            words[place] = random.choice(near.get(words[place], [words[place]]))
        if len(words) > 2 and random.random() < 0.2:
            del words[random.randrange(len(words))]
        texts.append(" ".join(words))
    return without_heldout(dict.fromkeys(texts))


def _neighbours(words: set[str]) -> dict[str, list[str]]:
    """For each listed word, the most similar among common words and those of product names."""
    table = bundled_words("en")
    shop = {word for name in sources.own_names("en") for word in fold(name.text).split()}
    pool = sorted(w for w in {*table.words[:15_000], *shop, *words} if w.isalpha() and w in table)
    vectors = torch.from_numpy(table.lookup(pool).vectors)
    asked = [row for row, word in enumerate(pool) if word in words]
    nearest = (vectors[asked] @ vectors.T).topk(_NEIGHBOURS + 1).indices[:, 1:].tolist()
    return {pool[row]: [pool[other] for other in others] for row, others in zip(asked, nearest)}
