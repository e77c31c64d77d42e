"""Pairs read off a dependency parse, in spaCy's English labels or in Universal Dependencies."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from . import Candidate, lexicon
from .tree import MAX_STEPS, Tree


class Link(NamedTuple):
    """The nouns that a modifier describes, and how."""

    nouns: Sequence[int] = ()
    negated: bool = False
    predicative: bool = False


_NO_LINK = Link()


class ParseFinder:
    """Finds pairs by rules over the Doc's parse. Tags and parts of speech are optional."""

    def __call__(self, docs: Sequence[Doc]) -> list[list[Candidate]]:
        for doc in docs:
            if not doc.has_annotation("DEP"):
                raise ValueError(
                    "spacy_attr.ParseFinder.v1 needs a parser before this pipe. Add one, or use "
                    "the default spacy_attr.AutoFinder.v1, which needs none."
                )
        return [read_pairs(Tree(doc)) for doc in docs]


def read_pairs(tree: Tree) -> list[Candidate]:
    """Every pair in a parse, in text order."""
    links: dict[int, Link] = {}
    for i, (relation, word_class) in enumerate(zip(tree.relations, tree.classes)):
        if word_class == "adjective" or relation in _MAY_MODIFY or word_class is None:
            link = _link(tree, i, links)
        elif word_class == "verb" and _is_state(tree, i):
            link = _predicative(tree, i)
        else:
            continue
        if link.nouns:
            links[i] = link
    pairs = {}
    for i, (nouns, negated, predicative) in links.items():
        start, end = _modifier_span(tree, i)
        for noun in nouns:
            noun_start, noun_end = _noun_span(tree, noun, links)
            if noun_end <= start or end <= noun_start:
                pairs[start, noun] = Candidate(
                    start, end, noun_start, noun_end, negated, predicative
                )
    return sorted(pairs.values())


_MAY_MODIFY = frozenset({"amod", "acomp", "compound", "nmod", "conj", "oprd", "advmod"})


def _link(tree: Tree, i: int, links: dict[int, Link]) -> Link:
    relation, head, word_class = tree.relations[i], tree.heads[i], tree.classes[i]
    if relation in ("amod", "compound", "nmod") and not tree.has(i, "cop", "case"):
        return _attributive(tree, i) if _modifies(tree, i) else _NO_LINK
    if relation == "advmod":
        describes = word_class == "adjective" or tree.word(i) in lexicon.FLAT_ADVERBS
        linked = describes and tree.word(head) in lexicon.LINKING_VERBS
        return _predicative(tree, i) if linked else _NO_LINK
    if relation == "conj" and head in links and not tree.has(i, "subject", "cop", "auxpass"):
        return _coordinated(tree, i, links[head])
    if not (_is_adjective(tree, i) or _is_state(tree, i)):
        return _NO_LINK
    if relation in ("appos", "acl") and _is_noun(tree, head) and not tree.has(i, "det", "subject"):
        return Link([head], i in tree.negators, tree.word(head + 1) == ":")
    return _predicative(tree, i)


def _is_noun(tree: Tree, i: int) -> bool:
    if tree.classes[i] is None:
        return tree.word(i) not in lexicon.PRONOUNS
    return tree.classes[i] == "noun"


def _is_adjective(tree: Tree, i: int) -> bool:
    if tree.relations[i] == "acomp":
        return tree.classes[i] not in ("other", "adverb")
    if tree.classes[i] is None:
        return tree.has(i, "cop") and not tree.has(i, "det", "case", "poss", "amod", "compound")
    return tree.classes[i] == "adjective"


def _is_state(tree: Tree, i: int) -> bool:
    """Whether a participle after "be" describes its subject, as in "the hinge is broken"."""
    if not tree.has(i, "auxpass", "cop") and tree.relations[i] not in ("conj", "oprd"):
        return False
    if tree.classes[i] not in ("verb", None) or tree.has(i, "agent", "object", "xcomp", "oprd"):
        return False
    word = tree.word(i)
    if word in lexicon.STATE_PARTICIPLES:
        return True
    return (word.endswith("ed") or tree.has(i, "auxpass")) and (
        word.startswith(("over", "un"))
        or tree.word(i - 1) in lexicon.DEGREE_ADVERBS
        or tree.hyphenated(i)[0] < i
    )


def _modifies(tree: Tree, i: int) -> bool:
    """Whether a word under a noun describes it, and is no mere part of its name."""
    if tree.relations[i] == "amod":
        return tree.classes[i] != "other"
    return tree.heads[i] > i and (
        tree.classes[i] == "adjective" or tree.word(i) in lexicon.DESCRIPTIVE_NOUNS
    )


def _attributive(tree: Tree, i: int) -> Link:
    start, end = _modifier_span(tree, i)
    noun = tree.heads[i]
    # "High-quality camera" and "big red car" may both be parsed as a chain towards the noun.
    for _ in range(MAX_STEPS):
        in_chain = tree.relations[noun] in ("amod", "compound", "nmod")
        if not (in_chain and (start <= noun < end or tree.classes[noun] == "adjective")):
            break
        noun = tree.heads[noun]
    if start <= noun < end or tree.classes[noun] == "adjective" and not tree.has(noun, "det"):
        return _predicative(tree, noun)
    if not _is_noun(tree, noun):
        return _NO_LINK
    negated = i in tree.negators or _is_denied(tree, noun, i)
    if noun < i:
        return Link([noun], negated, tree.word(noun + 1) == ":")
    if tree.word(noun) in ("one", "ones") and (subject := _predicative(tree, noun)).nouns:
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
        and tree.word(head) in lexicon.TRANSPARENT_VERBS
        and not _is_praise(tree, head, modifier)
    )


def _is_praise(tree: Tree, verb: int, adjective: int) -> bool:
    """Whether a negated comparative affirms: "could not be better", "never had better food"."""
    word = tree.word(adjective)
    comparative = word.endswith("er") or word == "worse" or tree.word(adjective - 1) == "more"
    negator = tree.negators[verb]
    return comparative and (tree.word(negator) == "never" or tree.word(negator - 1) == "could")


def _coordinated(tree: Tree, i: int, first: Link) -> Link:
    """A conjunct shares its nouns. It shares negation only across "or" and "nor"."""
    head = tree.heads[i]
    if tree.classes[i] == "verb":
        describes = _is_state(tree, i) or not first.predicative and i < first.nouns[0]
    else:
        describes = tree.classes[i] in ("adjective", None) or (
            tree.word(i) in lexicon.DESCRIPTIVE_NOUNS
        )
    if not describes or tree.has(i, "object") or tree.has(i, "det") and not first.predicative:
        return _NO_LINK
    between = [tree.word(j) for j in range(max(head + 1, i - 4), i)]
    negated = (
        i in tree.negators
        or not {"nor", "not"}.isdisjoint(between[-2:])
        or (first.negated and "or" in between)
        or (first.negated and not first.predicative and "but" not in between)
    )
    return first._replace(negated=negated)


def _predicative(tree: Tree, i: int) -> Link:
    """Climb from a predicate, through verbs that lack a subject, to what it is said of."""
    negated, shared, node = False, True, i
    if tree.relations[i] == "pobj" and tree.word(tree.heads[tree.heads[i]]) in ("one", "some"):
        node = tree.heads[tree.heads[i]]
    elif tree.has(i, "det", "poss") and tree.relations[i] != "attr" and not tree.has(i, "cop"):
        return _NO_LINK
    if " ".join(map(tree.word, (i - 2, i - 1))) in ("far from", "anything but", "less than"):
        negated = True
        while tree.heads[node] in (node - 1, node - 2) and node > i - 2 and not tree.has(i, "cop"):
            node = tree.heads[node]
    for _ in range(MAX_STEPS):
        relation, head = tree.relations[node], tree.heads[node]
        if shared and node in tree.negators and not _is_praise(tree, node, i):
            negated = negated or _reaches(tree, tree.negators[node], i)
        subject = tree.child(node, "subject")
        if subject is not None:
            if relation == "ccomp" and head in tree.negators and head < node:
                negated = negated or tree.word(head) in lexicon.TRANSPARENT_VERBS
            if tree.word(subject) in ("it", "they") and not _is_impersonal(tree, i):
                subject = _antecedent(tree, subject, node)
            return _described(tree, subject, node, negated)
        if relation == "relcl":
            return _described(tree, head, node, negated)
        if relation in ("oprd", "xcomp") and (target := tree.child(head, "object")) is not None:
            return _described(tree, target, head, negated or head in tree.negators)
        if relation == "conj" and (node != i or tree.classes[head] != "noun" or tree.has(i, "cop")):
            shared = False
        elif relation not in ("acomp", "advmod", "attr", "oprd", "xcomp"):
            break
        node = head
    return _NO_LINK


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
    return nouns[0] if len(nouns) == 1 else pronoun


def _reaches(tree: Tree, negator: int, adjective: int) -> bool:
    """In "is not hot but salty" the verb's negator stops at "but"."""
    nearby = range(max(negator, adjective - MAX_STEPS), adjective)
    return negator < adjective and all(tree.word(j) != "but" for j in nearby)


def _described(tree: Tree, subject: int, clause: int, negated: bool) -> Link:
    """The nouns that a subject stands for."""
    if tree.word(subject) in lexicon.RELATIVE_PRONOUNS:
        for _ in range(MAX_STEPS):
            if tree.relations[clause] == "conj":
                clause = tree.heads[clause]
        if tree.relations[clause] != "relcl":
            return _NO_LINK
        subject = tree.heads[clause]
    else:
        negated = negated or subject in tree.negators or tree.word(subject) in lexicon.NEGATORS
    if tree.word(subject) in lexicon.PARTITIVES and tree.word(subject + 1) == "of":
        whole = tree.child(subject + 1, "pobj") or tree.child(subject, "nmod")
        subject = subject if whole is None else whole
    return Link(
        [noun for noun in tree.conjuncts(subject) if _can_be_subject(tree, noun)], negated, True
    )


def _can_be_subject(tree: Tree, i: int) -> bool:
    """A noun, or a word in a noun's place: "the special", "the lighting"."""
    return (
        _is_noun(tree, i) or tree.classes[i] != "other" and tree.has(i, "det", "poss", "compound")
    )


def _modifier_span(tree: Tree, i: int) -> tuple[int, int]:
    start, end = tree.hyphenated(i)
    if f"{tree.word(start - 1)} {tree.word(start)}" in lexicon.TWO_WORD_MODIFIERS:
        return start - 1, end
    if f"{tree.word(end - 1)} {tree.word(end)}" in lexicon.TWO_WORD_MODIFIERS:
        return start, end + 1
    return start, end


def _noun_span(tree: Tree, noun: int, links: dict[int, Link]) -> tuple[int, int]:
    """A noun with the rest of its name: "battery life"."""
    start, end = tree.hyphenated(noun)
    while start > max(noun - MAX_STEPS, 0):
        word_start = tree.hyphenated(start - 1)[0]
        if (
            tree.relations[start - 1] != "compound"
            or not start <= tree.heads[start - 1] < end
            or any(j in links for j in range(word_start, start))
        ):
            break
        start = word_start
    while end < min(noun + MAX_STEPS, len(tree.heads)) and tree.relations[end] == "flat":
        end += 1
    return start, end
