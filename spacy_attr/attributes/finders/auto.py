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

_SENTENCE_WORDS = frozenset(map(get_string_id, lexicon.SENTENCE_WORDS))


class AutoFinder:
    """Runs the trained finder, and lets a parse overrule it in ordinary sentences.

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
    """The parse's pairs where it is trusted, and the network's for the modifiers that they miss."""
    tree = Tree(doc)
    trusted = _ordinary_tokens(doc, tree)
    pairs = [pair for pair in read_pairs(tree) if trusted[pair[0]]] if any(trusted) else []
    taken = {i for pair in pairs for i in range(pair[0], pair[1])}
    return sorted(pairs + [pair for pair in trained if taken.isdisjoint(range(pair[0], pair[1]))])


def _ordinary_tokens(doc: Doc, tree: Tree) -> list[bool]:
    """For each token, whether its sentence is of the kind that parsers were trained on.

    That is a clause with a function word or a full stop, or a phrase that opens with a determiner.
    Either is mostly in lower case, unlike "The North Face Jacket".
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
        is_ordinary = is_ordinary and any(doc.vocab.strings[words[i]].islower() for i in sample)
        trusted += [is_ordinary] * (end - start)
    return trusted
