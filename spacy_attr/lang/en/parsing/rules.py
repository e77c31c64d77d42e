"""Pairs read off a dependency parse, in spaCy's English labels or in Universal Dependencies."""

from ....attributes.finders import Candidate
from . import syntax
from .predicates import NO_LINK, Link, is_praise, predicative_link
from .spans import modifier_span, noun_span
from .tree import MAX_STEPS, Tree

_MAY_MODIFY = frozenset({"amod", "acomp", "attr", "compound", "nmod", "conj", "oprd", "advmod"})


def read_pairs(tree: Tree) -> list[Candidate]:
    """Every pair in a parse, in text order."""
    links: dict[int, Link] = {}
    for i, (relation, word_class) in enumerate(zip(tree.relations, tree.classes)):
        if word_class in ("adjective", None) or relation in _MAY_MODIFY or i in tree.complements:
            link = _link(tree, i, links)
            if link.nouns:
                links[i] = link
    pairs = {}
    for i, (nouns, negated, predicative) in links.items():
        start, end = modifier_span(tree, i)
        for noun in nouns:
            noun_start, noun_end = noun_span(tree, noun, links)
            if noun_end <= start or end <= noun_start:
                pairs[start, noun] = Candidate(
                    start, end, noun_start, noun_end, negated, predicative
                )
    return sorted(pairs.values())


def _link(tree: Tree, i: int, links: dict[int, Link]) -> Link:
    relation, head, word_class = tree.relations[i], tree.heads[i], tree.classes[i]
    if word_class == "adjective" and relation != "amod" and _opens_denial(tree, i):
        return NO_LINK
    if word_class == "adjective" and _opens_denial(tree, i - 2):
        denied = predicative_link(tree, i if tree.has(i, "cop") else _top(tree, i - 2, i + 1))
        if denied.nouns:
            return denied._replace(negated=True)
    if relation in ("amod", "compound", "nmod") and not tree.has(i, "cop", "case"):
        return _attributive(tree, i) if _modifies(tree, i) else NO_LINK
    if relation == "advmod":
        describes = word_class == "adjective" or tree.word(i) in syntax.FLAT_ADVERBS
        linked = describes and tree.word(head) in syntax.LINKING_VERBS
        return predicative_link(tree, i) if linked else NO_LINK
    if relation == "conj" and head in links and not tree.has(i, "subject", "cop", "auxpass"):
        return _coordinated(tree, i, links[head])
    if not (_is_adjective(tree, i) or _is_state(tree, i)):
        return NO_LINK
    if relation in ("appos", "acl") and tree.is_noun(head) and not tree.has(i, "det", "subject"):
        return Link([head], i in tree.negators, tree.word(head + 1) == ":")
    return predicative_link(tree, i)


def _opens_denial(tree: Tree, i: int) -> bool:
    word = tree.word(i)
    return word in syntax.DENYING_PHRASES and syntax.DENYING_PHRASES[word] == tree.word(i + 1)


def _top(tree: Tree, start: int, end: int) -> int:
    """The last token of a range whose head lies outside it."""
    return next((i for i in reversed(range(start, end)) if not start <= tree.heads[i] < end), start)


def _is_adjective(tree: Tree, i: int) -> bool:
    if tree.relations[i] == "acomp":
        return tree.classes[i] not in ("other", "adverb")
    if tree.classes[i] is None:
        is_predicate = tree.has(i, "cop") or tree.relations[i] == "oprd"
        return is_predicate and not tree.has(i, "det", "case", "poss", "amod", "compound")
    if tree.classes[i] == "noun" and (tree.relations[i] == "attr" or tree.has(i, "cop")):
        return tree.word(i) in syntax.DESCRIPTIVE_NOUNS and not tree.has(i, "det", "case")
    return tree.classes[i] == "adjective"


def _is_state(tree: Tree, i: int) -> bool:
    """Whether a participle after "be" describes its subject, as in "the hinge is broken"."""
    if i not in tree.complements and tree.relations[i] not in ("conj", "oprd"):
        return False
    if tree.classes[i] not in ("verb", None) or tree.has(i, "agent", "object", "xcomp", "oprd"):
        return False
    word = tree.word(i)
    if word in syntax.STATE_PARTICIPLES:
        return True
    return (word.endswith("ed") or tree.has(i, "auxpass")) and (
        word.startswith(("over", "un"))
        or tree.word(i - 1) in syntax.DEGREE_ADVERBS
        or tree.hyphenated(i)[0] < i
    )


def _modifies(tree: Tree, i: int) -> bool:
    """Whether a word under a noun describes it, and is no mere part of its name."""
    if tree.relations[i] == "amod" and (tree.classes[i] != "noun" or tree.hyphenated(i)[0] < i):
        return tree.classes[i] != "other"
    return tree.heads[i] > i and (
        tree.classes[i] == "adjective" or tree.word(i) in syntax.DESCRIPTIVE_NOUNS
    )


def _attributive(tree: Tree, i: int) -> Link:
    start, end = modifier_span(tree, i)
    noun = tree.heads[i]
    # "High-quality camera" and "big red car" may both be parsed as a chain towards the noun.
    for _ in range(MAX_STEPS):
        in_chain = tree.relations[noun] in ("amod", "compound", "nmod")
        if not (in_chain and (start <= noun < end or tree.classes[noun] == "adjective")):
            break
        noun = tree.heads[noun]
    if start <= noun < end or tree.classes[noun] == "adjective" and not tree.has(noun, "det"):
        return predicative_link(tree, noun, i)
    if not tree.is_noun(noun):
        return NO_LINK
    negated = i in tree.negators or _is_denied(tree, noun, i)
    if noun < i:
        return Link([noun], negated, tree.word(noun + 1) == ":")
    if tree.word(noun) in ("one", "ones") and (subject := predicative_link(tree, noun)).nouns:
        return subject
    return Link(_sharers(tree, noun), negated)


def _sharers(tree: Tree, noun: int) -> list[int]:
    """A noun, and the bare nouns joined to it that share its modifiers: "fresh fruit and fish"."""
    first, *others = tree.conjuncts(noun)
    bare = all(
        tree.classes[other] == tree.classes[noun] == "noun"
        and other - before <= 3
        and not tree.has(other, "det", "amod", "poss", "compound", "case", "prep", "nmod")
        and tree.word(other - 1) in ("and", "or", ",", "&")
        for before, other in zip([first, *others], others)
    )
    if bare and others and tree.word(others[-1] - 1) != "," and tree.relations[noun] != "compound":
        return [first, *others]
    return [first]


def _is_denied(tree: Tree, noun: int, modifier: int) -> bool:
    """Whether a noun phrase is negated: "no good reason", "is not a good phone"."""
    relation, head = tree.relations[noun], tree.heads[noun]
    if noun in tree.negators:
        return tree.negators[noun] < modifier
    if relation == "pobj":
        return tree.word(head) == "without"
    return (
        relation in ("attr", "object")
        and head in tree.negators
        and tree.word(head) in syntax.TRANSPARENT_VERBS
        and not is_praise(tree, head, modifier)
    )


def _coordinated(tree: Tree, i: int, first: Link) -> Link:
    """A conjunct shares its nouns. It shares negation only across "or" and "nor"."""
    head = tree.heads[i]
    if tree.classes[i] == "verb":
        describes = _is_state(tree, i) or not first.predicative and i < first.nouns[0]
    else:
        describes = tree.classes[i] in ("adjective", None) or (
            tree.word(i) in syntax.DESCRIPTIVE_NOUNS
        )
    if not describes or tree.has(i, "object") or tree.has(i, "det") and not first.predicative:
        return NO_LINK
    between = [tree.word(j) for j in range(max(head + 1, i - 4), i)]
    negated = (
        i in tree.negators
        or not {"nor", "not"}.isdisjoint(between[-2:])
        or (first.negated and "but" not in between and ("or" in between or not first.predicative))
    )
    return first._replace(negated=negated)
