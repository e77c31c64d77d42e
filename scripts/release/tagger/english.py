"""The English tagger's corpus: real titles, queries and ingredient lines, each rewritten."""

from collections.abc import Iterator
from random import Random

from spacy_attr.formats.brackets import to_brackets
from spacy_attr.formats.marks import MarkedText

from ...data.heldout import without_heldout
from ...data.labels import Labelled, read_with_text, read_written
from ...data.names import category_names, from_brackets, listed_names, own_names
from ...data.queryner import training_queries
from ...data.rewriting import retype_title, rewrite, typo
from ...data.tasteset import ingredient_lines
from ...data.titles import labelled_titles
from ...paths import ASSETS, CACHE
from .grammar import Rules, data_slots, generate, read_rules, written_types
from .mixing import Corpus, head_texts, listed_heads
from .variation import TitleVariation, food_lists, headings, varied_lines, with_other_heads

# How often each name of a source is used, each time rewritten afresh.
COPIES = {"short": 4, "long": 12, "hard": 4, "own": 6, "ingredients": 5, "queries": 3}
LONG_TITLE_WORDS = 12
# The share of the teacher's titles that is used, unless they are long.
TAUGHT_SHARE = 0.4
GENERATED, HEADINGS = 55_000, 800
# The second training is mostly on names as they were labelled, with these many others.
REHEARSED, LISTS = 45_000, 1200


def english_corpus(random: Random) -> Corpus:
    """It needs what the two teachers have labelled."""
    marked = labelled_titles() + list(read_written("en-titles"))
    # These were written to be hard: other products' nouns stand around the head.
    hard = _from_teacher("long-titles")
    known = {title.marked.text for title in marked}
    taught = _from_teacher("titles")
    taught += [title for title in _from_teacher("titles-unsure") if title.marked.heads]
    taught = [t for t in taught if len(t.marked.heads) <= 1 and t.marked.text not in known]
    queries, lines = training_queries(), ingredient_lines()
    own = [own_names("en", file.name) for file in sorted((ASSETS / "heads" / "en").glob("*.txt"))]
    rules = _rules(marked, queries, random)
    types = without_heldout(written_types(rules))
    by_hand = [item.marked for item in marked + hard + lines] + [
        name for group in own for name in group
    ]
    all_types = sorted({*head_texts(by_hand), *types})

    titles = [t for t in marked for _ in range(COPIES["long" if _is_long(t) else "short"])]
    titles += hard * COPIES["hard"]
    titles += [t for t in taught if _is_long(t) or random.random() < TAUGHT_SHARE]
    variation = TitleVariation(marked + taught, all_types + types * 2, random)
    names = [variation.vary(*title) for title in titles]
    for group in own:
        names += group + list(_with_other_types(group * (COPIES["own"] - 1), types, random))
    names += [from_brackets(generate(rules, random)) for _ in range(GENERATED)]
    names += varied_lines(lines, COPIES["ingredients"], random)
    names += headings(head_texts(own_names("en", "food.txt")), HEADINGS, random)
    names = [retype_title(name, random) for name in names]
    for query in queries * COPIES["queries"] + [q.marked for q in _from_teacher("queries")]:
        names.append(rewrite(query, typo(query.text, random)) if random.random() < 0.1 else query)

    lexicon = listed_heads(by_hand, random, 0.5) + types
    lexicon += listed_heads((title.marked for title in taught), random, 0)
    gazetteer = listed_names("en") + category_names("en") + listed_heads(queries, random, 0)
    finishing = random.sample(names, REHEARSED) + [title.marked for title in marked] + queries
    finishing += [line.marked for line in lines] + food_lists(lines, LISTS, random)
    # English menus keep Italian dishes' names.
    finishing += own_names("it", "recipes.txt")
    return Corpus(names, gazetteer, _both_numbers(lexicon), finishing)


def _rules(titles: list[Labelled], queries: list[MarkedText], random: Random) -> Rules:
    """The grammar, with a slot for each of QueryNER's labels, and real codes and dishes' tails."""
    slots = data_slots("en", random)
    for text in queries + [title.marked for title in titles]:
        for start, end, labels, name, *_ in text.marks:
            value = to_brackets(text.text[start:end], [])
            slots["code" if name == "model number" else labels[0]].append(value)
    dishes = [name.text for name in own_names("en", "food.txt")] + listed_names("en")
    slots["usda_tail"] = [to_brackets(d.partition(", ")[2], []) for d in dishes if ", " in d]
    slots["adjective"] = slots["FEATURE"]
    return {**slots, **read_rules("en")}


def _from_teacher(name: str) -> list[Labelled]:
    return list(read_with_text(CACHE / "teacher" / f"en-{name}.jsonl"))


def _is_long(title: Labelled) -> bool:
    return len(title.marked.text.split()) >= LONG_TITLE_WORDS


def _with_other_types(
    names: list[MarkedText], types: list[str], random: Random
) -> Iterator[MarkedText]:
    """Some names take other heads of their own source, and some take any type."""
    heads = head_texts(names)
    for name in names:
        pool = random.choices([[], heads, types], [4, 3, 3])[0]
        yield with_other_heads(name, pool, random) if pool else name


def _both_numbers(nouns: list[str]) -> list[str]:
    """Nouns with and without a plural s. A form that does not exist does no harm."""
    return nouns + [noun[:-1] if noun.endswith("s") else f"{noun}s" for noun in nouns]
