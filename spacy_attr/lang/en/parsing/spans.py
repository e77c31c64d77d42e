"""How far a modifier or a noun reaches around its token in a parse."""

from collections.abc import Container

from . import syntax
from .tree import MAX_STEPS, Tree


def modifier_span(tree: Tree, i: int) -> tuple[int, int]:
    """A modifier with the words that complete it: "brand-new", "dark blue", "well made"."""
    start, end = tree.hyphenated(i)
    before, word = tree.word(start - 1), tree.word(i)
    if f"{before} {word}" in syntax.TWO_WORD_MODIFIERS or (
        before in syntax.MANNER_ADVERBS
        and tree.classes[i] == "verb"
        and word not in syntax.STATE_PARTICIPLES
    ):
        return start - 1, end
    if f"{word} {tree.word(end)}" in syntax.TWO_WORD_MODIFIERS:
        return start, end + 1
    return start, end


def noun_span(tree: Tree, noun: int, modifiers: Container[int]) -> tuple[int, int]:
    """A noun with the rest of its name: "battery life"."""
    start, end = tree.hyphenated(noun)
    while start > max(noun - MAX_STEPS, 0):
        word_start = tree.hyphenated(start - 1)[0]
        if (
            tree.relations[start - 1] != "compound"
            or not start <= tree.heads[start - 1] < end
            or any(j in modifiers for j in range(word_start, start))
            or tree.has(start - 1, "amod")
        ):
            break
        start = word_start
    while end < min(noun + MAX_STEPS, len(tree.heads)) and tree.relations[end] == "flat":
        end += 1
    return start, end
