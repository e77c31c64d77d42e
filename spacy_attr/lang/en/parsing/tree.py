"""A Doc's parse as plain lists, with English and UD labels reduced to one scheme."""

from collections.abc import Iterator
from itertools import compress, count

import numpy as np
from spacy.attrs import DEP, HEAD, ORTH, POS, SPACY, TAG
from spacy.strings import get_string_id
from spacy.tokens import Doc

from .syntax import NEGATORS, PRONOUNS

# No rule follows more arcs, or makes a longer span, than this. It keeps the time linear.
MAX_STEPS = 12


def _by_id(groups: dict[str, str]) -> dict[int, str]:
    return {get_string_id(label): name for name in groups for label in groups[name].split()}


_SAME_IN_BOTH = "acl acomp advcl advmod amod appos attr case cc ccomp conj cop det oprd pobj xcomp"
_RELATIONS = _by_id(
    {
        **{label: label for label in _SAME_IN_BOTH.split()},
        "agent": "agent obl:agent",
        "aux": "aux",
        "auxpass": "auxpass aux:pass",
        "compound": "compound nn",
        "flat": "flat flat:name",
        "neg": "neg preconj cc:preconj",
        "nmod": "nmod",
        "object": "dobj obj",
        "poss": "poss nmod:poss",
        "prep": "prep",
        "relcl": "relcl acl:relcl rcmod",
        "subject": "nsubj nsubjpass nsubj:pass",
    }
)
_WORD_CLASSES = _by_id(
    {
        "adjective": "ADJ JJ JJR JJS",
        "noun": "NOUN PROPN NN NNS NNP NNPS",
        "verb": "VERB AUX VB VBD VBG VBN VBP VBZ MD",
        "adverb": "ADV RB RBR RBS",
        "other": "ADP CCONJ DET INTJ NUM PART PRON PUNCT SCONJ SPACE SYM CC CD DT EX IN PRP WDT WP",
    }
)
_NEGATORS = frozenset(
    get_string_id(spelling) for word in NEGATORS for spelling in (word, word.title(), word.upper())
)
_LINKS = frozenset({"auxpass", "cop"})
HYPHENS = frozenset(map(get_string_id, "-‐‑"))


class Tree:
    """Tokens are indices. A relation or word class that no rule uses, or that is unset, is None."""

    def __init__(self, doc: Doc) -> None:
        columns = doc.to_array([HEAD, DEP, POS, TAG, ORTH, SPACY]).T
        _, relations, classes, tags, self._words, self._spaces = columns.tolist()
        self._strings = doc.vocab.strings
        self.heads: list[int] = (columns[0].view(np.int64) + np.arange(len(doc))).tolist()
        self.relations = list(map(_RELATIONS.get, relations))
        self.classes = list(map(_WORD_CLASSES.get, classes, map(_WORD_CLASSES.get, tags)))
        self._children = dict(zip(zip(self.heads, self.relations), count()))
        # The tokens that a form of "be" hangs on: passives, and UD's predicates.
        self.complements = set(compress(self.heads, map(_LINKS.__contains__, self.relations)))
        negators = compress(count(), map(_NEGATORS.__contains__, self._words))
        self.negators = {self.heads[i]: i for i in negators if self._negates(i)}

    def word(self, i: int) -> str:
        """The token in lower case, or "" if there is none."""
        return self._strings[self._words[i]].lower() if 0 <= i < len(self.heads) else ""

    def is_noun(self, i: int) -> bool:
        """Whether the token is a noun or, in a parse with no tags, could be one."""
        return self.classes[i] == "noun" or self.classes[i] is None and self.word(i) not in PRONOUNS

    def is_plural(self, i: int) -> bool:
        """Whether a noun is spelt as a plural, or is the first of several."""
        word = self.word(i)
        return word.endswith("s") and not word.endswith(("ss", "us")) or self.has(i, "conj")

    def child(self, i: int, relation: str) -> int | None:
        """The token's last child with this relation."""
        return self._children.get((i, relation))

    def has(self, i: int, *relations: str) -> bool:
        """Whether the token has a child with any of these relations."""
        return any((i, relation) in self._children for relation in relations)

    def conjuncts(self, i: int) -> Iterator[int]:
        """The token and those coordinated after it, whether chained or all hung on the first."""
        yield i
        if (i, "conj") in self._children:
            found = {i}
            for j in range(i + 1, min(i + 3 * MAX_STEPS, len(self.heads))):
                if self.relations[j] == "conj" and self.heads[j] in found:
                    found.add(j)
                    yield j

    def hyphenated(self, i: int) -> tuple[int, int]:
        """The range of the whole written word around a token: "brand-new" for "new"."""
        start = last = i
        while i - start < MAX_STEPS and self._is_joint(start - 1):
            start -= 2
        while last - i < MAX_STEPS and self._is_joint(last + 1):
            last += 2
        return start, last + 1

    def _is_joint(self, i: int) -> bool:
        inside = 0 < i < len(self.heads) - 1
        return inside and self._words[i] in HYPHENS and not any(self._spaces[i - 1 : i + 1])

    def _negates(self, i: int) -> bool:
        # "Nor" speaks for the conjunct after it, and "not only" affirms.
        return (
            self.relations[i] in ("neg", "det", "advmod", "case")
            and self.word(i + 1) not in ("only", "just", "merely")
            and not self._is_joint(i + 1)
        )
