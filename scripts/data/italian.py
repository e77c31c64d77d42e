"""Italian text with its marks: food names, adjective-noun pairs, and MarkIT's sentences."""

from collections.abc import Iterator
from functools import cache

from spacy.tokens import Doc, Token

from spacy_attr.attributes.kinds import MODIFIER
from spacy_attr.formats.marks import Mark, MarkedText, Range
from spacy_attr.formats.pairs import LabelledPair, read_pair_rows

from .heldout import without_heldout
from .labels import WRITTEN, Labelled, read_labels
from .names import listed_names
from .reviews import read_treebank

_NEGATORS = frozenset({"non", "né", "mai"})
_SUBJECTS = ("nsubj", "nsubj:pass")


@cache
def real_names() -> list[Labelled]:
    """The model-labelled names of the optional list of Open Food Facts."""
    return list(read_labels("it-names", (" ".join(name.split()) for name in listed_names("it"))))


@cache
def labelled_pairs() -> list[LabelledPair]:
    """MarkIT's pairs and model-written ones, model-labelled in `general`."""
    real = [
        LabelledPair(adjective, noun, labels)
        for phrase, labels in _markit_labels().items()
        for adjective, noun in [phrase.split(" ", 1)]
    ]
    written = read_pair_rows(WRITTEN / "it-pairs.tsv")
    return without_heldout([*real, *written], lambda pair: " ".join(pair[:2]))


@cache
def treebank_prose() -> list[MarkedText]:
    """MarkIT's sentences with their pairs, both with "della" and, as treebanks have it, "di la"."""
    return [_marked(doc) for doc in (*_markit(merged=True), *_markit(merged=False))]


@cache
def _markit(*, merged: bool) -> list[Doc]:
    names = (f"ud-italian/it_markit-ud-{split}.conllu" for split in ("train", "dev", "test"))
    docs = (doc for name in names for doc in read_treebank(name, merged=merged))
    return without_heldout(docs, lambda doc: doc.text)


@cache
def _markit_labels() -> dict[str, tuple[str, ...]]:
    phrases = (_phrase(*pair) for doc in _markit(merged=False) for pair in _pairs(doc))
    return {item.text: item.marks[0].labels for item, _ in read_labels("it-pairs", phrases)}


def _marked(doc: Doc) -> MarkedText:
    marks = []
    for adjective, noun in _pairs(doc):
        first = _first_conjunct(adjective)
        details = {
            **{"own": False, "part": False, "kind": MODIFIER, "predicative": first.dep_ != "amod"},
            "negated": any(child.lower_ in _NEGATORS for child in adjective.children),
        }
        labels = _markit_labels().get(_phrase(adjective, noun), ())
        marks.append(Mark(*_characters(adjective), labels, None, _characters(noun), details))
    return MarkedText(doc.text, tuple(marks))


def _pairs(doc: Doc) -> Iterator[tuple[Token, Token]]:
    """Each adjective that modifies a noun or is said of one, with that noun."""
    for token in doc:
        if token.pos_ == "ADJ":
            first = _first_conjunct(token)
            subjects = [c for word in (token, first) for c in word.children if c.dep_ in _SUBJECTS]
            for noun in [first.head] if first.dep_ == "amod" else subjects[:1]:
                if noun.pos_ in ("NOUN", "PROPN"):
                    yield token, noun


def _first_conjunct(adjective: Token) -> Token:
    follows = adjective.dep_ == "conj" and adjective.head.pos_ == "ADJ"
    return adjective.head if follows else adjective


def _phrase(adjective: Token, noun: Token) -> str:
    return f"{adjective.lower_} {noun.lower_}"


def _characters(token: Token) -> Range:
    return token.idx, token.idx + len(token)
