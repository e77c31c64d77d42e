"""The parse rules that lead from a predicate to its subject."""

from collections.abc import Sequence
from typing import NamedTuple

from . import syntax
from .tree import MAX_STEPS, Tree


class Link(NamedTuple):
    """The nouns that a modifier describes, and how."""

    nouns: Sequence[int] = ()
    negated: bool = False
    predicative: bool = False


NO_LINK = Link()


def predicative_link(tree: Tree, i: int, adjective: int | None = None) -> Link:
    """Climb from a predicate, through verbs that lack a subject, to what it is said of.

    `adjective` is given where it hangs under the predicate `i`.
    """
    negated, shared, node = False, True, i
    if tree.relations[i] == "pobj" and tree.word(tree.heads[tree.heads[i]]) in ("one", "some"):
        node = tree.heads[tree.heads[i]]
    elif tree.has(i, "det", "poss") and tree.relations[i] != "attr" and not tree.has(i, "cop"):
        return NO_LINK
    for _ in range(MAX_STEPS):
        relation, head = tree.relations[node], tree.heads[node]
        if shared and node in tree.negators and not is_praise(tree, node, i):
            negated = negated or _reaches(tree, tree.negators[node], adjective or i)
        subject = tree.child(node, "subject")
        if subject is not None:
            if relation == "ccomp" and head in tree.negators and head < subject < i:
                negated = negated or tree.word(head) in syntax.TRANSPARENT_VERBS
            if tree.word(subject) in ("it", "they") and not _is_impersonal(tree, i):
                subject = _antecedent(tree, subject, node)
            return _described(tree, subject, node, negated)
        if relation == "relcl":
            return _described(tree, head, node, negated)
        if relation in ("oprd", "xcomp") and (target := tree.child(head, "object")) is not None:
            return _described(tree, target, head, negated or head in tree.negators)
        if _shares_subject(tree, node, node == i):
            shared = False
        elif relation not in ("acomp", "advmod", "attr", "oprd", "xcomp"):
            break
        node = head
    return NO_LINK


def _shares_subject(tree: Tree, node: int, is_adjective: bool) -> bool:
    """Whether a conjunct, or an aside such as "though not soft", takes its head's subject."""
    if tree.relations[node] == "advcl":
        return is_adjective and tree.word(node - 1) not in ("as", "if", "when")
    after_noun = is_adjective and tree.classes[tree.heads[node]] == "noun"
    return tree.relations[node] == "conj" and (not after_noun or tree.has(node, "cop"))


def is_praise(tree: Tree, verb: int, adjective: int) -> bool:
    """Whether a negated comparative affirms: "could not be better", "never had better food"."""
    word = tree.word(adjective)
    comparative = word.endswith("er") or word == "worse" or tree.word(adjective - 1) == "more"
    negator = tree.negators[verb]
    never_before = tree.word(negator) == "never" and tree.word(negator + 1) in ("been", "had")
    return comparative and (never_before or tree.word(negator - 1) == "could")


def _reaches(tree: Tree, negator: int, adjective: int) -> bool:
    """In "is not hot but salty" and "is not rude, just slow", the first adjective uses it up."""
    nearby = range(max(negator, adjective - MAX_STEPS), adjective)
    return negator < adjective and not any(
        tree.word(j) in ("but", ",") and tree.classes[j - 1] in ("adjective", "verb", None)
        for j in nearby
    )


def _is_impersonal(tree: Tree, adjective: int) -> bool:
    """Whether "it" may stand for a clause, as in "it is hard to park" or "it is clear that"."""
    following = {tree.word(adjective + step) for step in (1, 2, 3)}
    return not following.isdisjoint(("to", "that", "if", "when", "how", "whether", "because"))


def _antecedent(tree: Tree, pronoun: int, clause: int) -> int:
    """The one noun that "it" or "they" can mean in "I had the soup and it was hot"."""
    if tree.relations[clause] == "acomp":
        clause = tree.heads[clause]
    clauses = [tree.child(clause, "advcl"), tree.child(clause, "ccomp")]
    if tree.relations[clause] in ("conj", "advcl"):
        clauses.append(tree.heads[clause])
    earlier = next((other for other in clauses if other is not None and other < pronoun), None)
    if earlier is None:
        return pronoun
    roles = (tree.child(earlier, role) for role in ("subject", "object"))
    nouns = [
        noun
        for noun in roles
        if noun is not None
        and noun < pronoun
        and tree.classes[noun] == "noun"
        and tree.is_plural(noun) == (tree.word(pronoun) == "they")
    ]
    if len(nouns) == 1 or nouns and tree.word(earlier) in syntax.ACQUIRING_VERBS:
        return nouns[-1]
    return pronoun


def _described(tree: Tree, subject: int, clause: int, negated: bool) -> Link:
    """The nouns that a subject stands for."""
    if tree.word(subject) in syntax.RELATIVE_PRONOUNS:
        for _ in range(MAX_STEPS):
            if tree.relations[clause] == "conj":
                clause = tree.heads[clause]
        if tree.relations[clause] != "relcl":
            return NO_LINK
        subject = tree.heads[clause]
        return Link([subject] if _can_be_subject(tree, subject) else [], negated, True)
    negated = negated or subject in tree.negators or tree.word(subject) in syntax.NEGATORS
    stands_in = tree.word(subject) in syntax.PARTITIVES | syntax.ATTRIBUTE_NOUNS
    if stands_in and tree.word(subject + 1) == "of":
        whole = tree.child(subject + 1, "pobj") or tree.child(subject, "nmod")
        subject = subject if whole is None else whole
    return Link(
        [noun for noun in tree.conjuncts(subject) if _can_be_subject(tree, noun)], negated, True
    )


def _can_be_subject(tree: Tree, i: int) -> bool:
    """A noun, or a word in a noun's place: "the special", "the lighting"."""
    return tree.is_noun(i) or tree.classes[i] != "other" and tree.has(i, "det", "poss", "compound")
