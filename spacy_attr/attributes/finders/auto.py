"""The default finder: the parse in ordinary sentences, and the trained network elsewhere."""

from collections.abc import Sequence
from itertools import pairwise

from spacy.attrs import ORTH, SENT_START
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ...pretrained import bundled_languages
from . import Candidate, lexicon
from .parse import read_pairs
from .trained import KIND, TrainedFinder
from .tree import Tree

# In longer sentences, the network is right more often than a small parser where they differ.
LONGEST_TRUSTED = 20

_SENTENCE_WORDS = frozenset(map(get_string_id, lexicon.SENTENCE_WORDS))


class AutoFinder:
    """Runs the trained finder, and lets a parse overrule it in short, ordinary sentences.

    In a language with no bundled network, a parse decides alone. `lang` is as in TrainedFinder.
    """

    def __init__(self, lang: str | None = None) -> None:
        self._trained = TrainedFinder(lang)
        self._languages = bundled_languages(KIND)

    def __call__(self, docs: Sequence[Doc]) -> list[list[Candidate]]:
        parsed = [doc.has_annotation("DEP") for doc in docs]
        if not any(parsed):
            return self._trained(docs)
        parse_only = [
            has_parse and self._trained.language(doc.vocab) not in self._languages
            for doc, has_parse in zip(docs, parsed)
        ]
        trained = iter(self._trained([doc for doc, skip in zip(docs, parse_only) if not skip]))
        found = []
        for doc, has_parse, skip in zip(docs, parsed, parse_only):
            if skip:
                found.append(read_pairs(Tree(doc)))
            else:
                found.append(_merge(doc, next(trained)) if has_parse else next(trained))
        return found


def _merge(doc: Doc, trained: list[Candidate]) -> list[Candidate]:
    """The parse's pairs where it is trusted, and the modifiers and nouns that they miss."""
    tree = Tree(doc)
    trusted = _trusted_tokens(doc, tree)
    if not any(trusted):
        return trained
    # A parser that takes an adjective for a noun pairs it with its neighbours: "bright red".
    modifiers = {pair.adjective_end for pair in trained}
    pairs = {
        _identity(pair): pair
        for pair in read_pairs(tree)
        if trusted[pair.adjective_start] and pair.noun_end not in modifiers
    }
    taken = {i for start, end, _ in pairs for i in range(start, end)}
    agreed = {key[:2]: pairs[key] for key in map(_identity, trained) if key in pairs}
    for pair in trained:
        if taken.isdisjoint(range(pair.adjective_start, pair.adjective_end)):
            pairs[_identity(pair)] = pair
        elif pair[:2] in agreed:
            pairs.setdefault(_identity(pair), Candidate(*pair[:4], *agreed[pair[:2]][4:]))
    return sorted(pairs.values())


def _identity(pair: Candidate) -> tuple[int, int, int]:
    return pair.adjective_start, pair.adjective_end, pair.noun_end


def _trusted_tokens(doc: Doc, tree: Tree) -> list[bool]:
    """For each token, whether its sentence is short, and of a kind that parsers know.

    Those are clauses with a function word or a full stop, and phrases that open with a
    determiner. Either is mostly in lower case, unlike "The North Face Jacket".
    """
    words, starts = doc.to_array([ORTH, SENT_START]).T.tolist()
    breaks = [i for i, start in enumerate(starts) if start == 1 and i]
    trusted = []
    for start, end in pairwise([0, *breaks, len(doc)]):
        is_clause = "subject" in tree.relations[start:end]
        is_ordinary = (is_clause and not _SENTENCE_WORDS.isdisjoint(words[start:end])) or tree.word(
            start
        ) in lexicon.PHRASE_OPENERS
        sample = range(start + 1, min(end, start + 6))
        is_lower = any(doc.vocab.strings[words[i]].islower() for i in sample)
        trusted += [is_ordinary and is_lower and end - start <= LONGEST_TRUSTED] * (end - start)
    return trusted
