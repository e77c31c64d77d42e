"""Everything that the finder trains on."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import spacy
from spacy.tokens import Doc

from spacy_attr.attributes.finders import Candidate
from spacy_attr.attributes.finders.parse import read_pairs
from spacy_attr.attributes.finders.tree import Tree

from ..data.heldout import is_heldout, without_heldout
from ..paths import ASSETS, read_rows
from .benchmarks import read_treebank
from .examples import Example, retype, spell, substitute, tokenize, words_of
from .parse import WORDS, teacher_parses
from .sentences import SentenceMaker
from .titles import ShopWords, labelled_titles

GENERATED_TITLES = 24_000
GENERATED_SENTENCES = 14_000
REVIEW_VARIANTS = 20
PHRASES_AN_ADJECTIVE = 8


class Source(NamedTuple):
    """Examples of one kind, and how often an epoch repeats them."""

    examples: list[Example]
    repeats: int = 1
    is_prose: bool = True


def build_corpus(seed: int) -> dict[str, Source]:
    """The examples of every source, without anything that is held out."""
    rng = random.Random(seed)
    vocab = spacy.blank("en").vocab
    parses = {source: list(teacher_parses(source, vocab)) for source in WORDS}
    adjectives = _adjectives(doc for docs in parses.values() for doc in docs)
    shop = ShopWords(adjectives)
    notes = [
        _distil_notes(doc, adjectives) for doc in parses.pop("pros_cons") if "&#" not in doc.text
    ]
    sources = {name: Source(list(map(_distil, docs))) for name, docs in parses.items()}
    sources["pros_cons"] = Source(notes)
    reviews = sources["reviews"].examples
    sources["reviews"] = Source(reviews, 6)
    sources["treebank"] = Source(list(map(_distil, read_treebank("dev"))), 2)

    rows = read_rows(ASSETS / "attributes" / "lexicon.tsv")
    qualities = [row["adjective"] for row in rows if row["attributes"] != "NONE"]
    qualities += [
        spell(words[a:b]).lower() for words, pairs, _ in notes for a, b, *_, said in pairs if said
    ]
    things = [*shop.nouns, *(row["noun"] for row in rows)]
    predicates = [note for note in notes if any(pair.predicative for pair in note.pairs)]
    variants = (
        substitute(example, qualities, things, rng)
        for example in reviews * REVIEW_VARIANTS + predicates
    )
    sources["variants"] = Source(list(_without_heldout_pairs(variants)))
    maker = SentenceMaker(qualities, things, rng)
    sentences = (maker.make() for _ in range(GENERATED_SENTENCES))
    sources["sentences"] = Source(list(_without_heldout_pairs(sentences)))
    generated = (shop.generate(rng) for _ in range(GENERATED_TITLES))
    sources["generated"] = Source(list(_without_heldout_pairs(generated)), 1, False)
    phrases = _without_heldout_pairs(_phrases(adjectives, rng))
    sources["phrases"] = Source(list(phrases), 1, False)
    sources["titles"] = Source(list(labelled_titles("train")), 5, False)
    sources["queries"] = Source(list(map(shop.partly_labelled, shop.queries)), 4, False)
    sources["names"] = Source(list(map(shop.partly_labelled, shop.names)), 1, False)
    return {
        name: source._replace(
            examples=[
                retype(example, rng)
                for example in without_heldout(source.examples, lambda example: example.text)
            ]
        )
        for name, source in sources.items()
    }


def _phrases(adjectives: frozenset[str], rng: random.Random) -> Iterator[Example]:
    """The selector's training pairs as bare phrases, less the compounds such as "tea set"."""
    nouns = defaultdict(list)
    for path in sorted((ASSETS / "attributes").glob("*.tsv")):
        for row in read_rows(path):
            if row["attributes"] != "NONE" or row["adjective"] in adjectives:
                nouns[row["adjective"]].append(row["noun"])
    for adjective, options in nouns.items():
        for noun in rng.sample(options, min(len(options), PHRASES_AN_ADJECTIVE)):
            lead = tokenize(rng.choice(["", "", "", "a", "the"]))
            words = [*lead, *tokenize(adjective), *tokenize(noun)]
            middle = len(words) - len(tokenize(noun))
            yield Example(words, [Candidate(len(lead), middle, middle, len(words))])


def _adjectives(docs: Iterable[Doc]) -> frozenset[str]:
    """The words that the teacher mostly tags as adjectives, and has seen more than once."""
    lead: Counter[str] = Counter()
    for doc in docs:
        for token in doc:
            lead[token.lower_] += {"ADJ": 3, "PROPN": -1}.get(token.pos_, -3)
    return frozenset(word for word, margin in lead.items() if margin > 3 and word.isalpha())


def _distil(doc: Doc) -> Example:
    return Example(words_of(doc), read_pairs(Tree(doc)))


def _distil_notes(doc: Doc, adjectives: frozenset[str]) -> Example:
    """In lists of pros and cons, the teacher pairs across items and takes adjectives for names."""
    words, pairs, _ = _distil(doc)
    unsure = {token.i for token in doc if token.pos_ == "PROPN" and token.lower_ in adjectives}
    crossing = {
        pair.adjective_end - 1
        for pair in pairs
        if not pair.predicative and "," in words[min(pair[:4]) : max(pair[:4])]
    }
    pairs = [pair for pair in pairs if pair.adjective_end - 1 not in crossing]
    return Example(words, pairs, frozenset(unsure | crossing))


def _without_heldout_pairs(examples: Iterable[Example]) -> Iterator[Example]:
    for example in examples:
        words = example.words
        phrases = (spell(words[a:b] + words[c:d]) for a, b, c, d, _, _ in example.pairs)
        if not any(map(is_heldout, phrases)):
            yield example
