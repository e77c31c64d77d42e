"""The English tagger's corpus: real titles, queries and ingredient lines, each rewritten."""

from collections.abc import Iterator, Sequence
from random import Random

from spacy_attr.attributes.kinds import TYPE_KIND
from spacy_attr.formats.marks import MarkedText

from ...data.labels import Labelled, read_with_text, read_written
from ...data.names import category_names, listed_names, own_names
from ...data.queryner import training_queries
from ...data.rewriting import Recombiner, retype_title, rewrite, typo
from ...data.tasteset import ingredient_lines
from ...data.titles import labelled_titles
from ...paths import ASSETS, CACHE
from .mixing import Corpus, head_texts, listed_heads

# How often each name of a source is used, each time rewritten afresh.
COPIES = {"labelled": 6, "written": 8, "own": 4, "ingredients": 3, "queries": 4}
HEADINGS = 800


def english_corpus(random: Random) -> Corpus:
    """It needs what the teacher has marked."""
    labelled, written = labelled_titles(), list(read_written("en-titles"))
    sure, unsure, made_up = (
        list(read_with_text(CACHE / "teacher" / f"en-{name}.jsonl"))
        for name in ("titles", "titles-unsure", "queries")
    )
    known = {title.marked.text for title in labelled}
    taught = [t for t in sure if len(t.marked.heads) <= 1]
    taught += [t for t in unsure if len(t.marked.heads) == 1]
    taught = [title for title in taught if title.marked.text not in known]
    queries, lines = training_queries(), [line.marked for line in ingredient_lines()]
    own = [own_names("en", file.name) for file in sorted((ASSETS / "heads" / "en").glob("*.txt"))]

    titles = labelled * COPIES["labelled"] + written * COPIES["written"] + taught
    names = list(_rewritten_titles(titles, Recombiner(labelled + written, {}), random))
    for group, copies in [*((g, COPIES["own"]) for g in own), (lines, COPIES["ingredients"])]:
        heads = head_texts(group)
        varied = group + [_with_other_heads(name, heads, random) for name in group * (copies - 1)]
        names += [retype_title(name, random) for name in varied]
    for query in queries * COPIES["queries"] + [query.marked for query in made_up]:
        names.append(rewrite(query, typo(query.text, random)) if random.random() < 0.1 else query)
    names += _headings(head_texts(own_names("en", "food.txt")), random)

    by_hand = [t.marked for t in labelled + written] + lines + [n for group in own for n in group]
    lexicon = listed_heads(by_hand, random, 0.6) + listed_heads((t.marked for t in sure), random, 0)
    gazetteer = listed_names("en") + category_names("en") + listed_heads(queries, random, 0)
    return Corpus(names, gazetteer, _both_numbers(lexicon))


def _rewritten_titles(
    titles: Sequence[Labelled], recombiner: Recombiner, random: Random
) -> Iterator[MarkedText]:
    for title, category in titles:
        if random.random() < 0.3:
            title = recombiner.swap(title, random, 0.4)
        if random.random() < 0.15:
            title = recombiner.stuff(title, category, random)
        if random.random() < 0.08:
            title = _unspaced(title, random)
        yield retype_title(title, random)


def _unspaced(title: MarkedText, random: Random) -> MarkedText:
    """With a sign and no space before each value that follows the head."""
    sign, done, edits = random.choice("-,|/_;"), title.heads[0][1] if title.heads else 0, []
    for start, end, labels, *_ in sorted(title.marks, key=lambda mark: mark[:2]):
        if start > done and not title.text[done:start].strip(" ,-|") and TYPE_KIND not in labels:
            edits.append((done, start, sign))
        done = max(done, end)
    return rewrite(title, edits)


def _with_other_heads(name: MarkedText, heads: list[str], random: Random) -> MarkedText:
    """Half of the time, with other heads of the same source."""
    edits = [(start, end, random.choice(heads)) for start, end in name.heads]
    return rewrite(name, edits) if random.random() < 0.5 else name


def _headings(foods: list[str], random: Random) -> list[MarkedText]:
    """Lines that name a section of a list, and so have no head."""
    openings = random.choices(["", "For the ", "For "], [4, 3, 1], k=HEADINGS)
    return [MarkedText(f"{opening}{random.choice(foods)}:", ()) for opening in openings]


def _both_numbers(nouns: list[str]) -> list[str]:
    """Nouns with and without a plural s. A form that does not exist does no harm."""
    return nouns + [noun[:-1] if noun.endswith("s") else f"{noun}s" for noun in nouns]
