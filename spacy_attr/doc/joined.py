"""Which results belong to a Doc that was cut from another, or joined from several.

`Span.as_doc` copies the records of its whole Doc, and `Doc.from_docs` lays such copies over each
other. Each stretch of the new Doc belongs to the record whose text matches it furthest.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from spacy.tokens import Doc

Result = dict[str, Any]
# A record, after the offset in the Doc at which its text begins.
Placed = tuple[int, dict[str, Any]]

_OFFSETS = ("start", "end", "noun_start", "noun_end")


def own_results(doc: Doc, text: str, placed: Sequence[Placed]) -> list[Result]:
    """The results that lie wholly in a stretch of their own record, with the Doc's offsets."""
    found = []
    for start, end, (shift, record) in _stretches(doc, text, placed):
        results = record["results"]
        first, last = (
            bisect_left(results, edge - shift, key=itemgetter("start")) for edge in (start, end)
        )
        for result in results[first:last]:
            moved = {name: result[name] + shift for name in _OFFSETS if name in result}
            if all(start <= offset <= end for offset in moved.values()):
                found.append({**result, **moved})
    return found


def _stretches(doc: Doc, text: str, placed: Sequence[Placed]) -> Iterator[tuple[int, int, Placed]]:
    tokens = [(token.idx, token.text) for token in doc]
    # Every Doc that went into a joined one began with a sentence start.
    sentences = [token.i for token in doc if token.is_sent_start]
    waiting = sorted(placed, key=itemgetter(0), reverse=True)
    active: list[Placed] = []
    at = 0
    while at < len(tokens):
        offset = tokens[at][0]
        while waiting and waiting[-1][0] <= offset:
            active.append(waiting.pop())
        active = [item for item in active if item[0] + len(item[1]["text"]) > offset]
        reaches = [_reach(tokens, at, *item) for item in active]
        reach = max(reaches, default=at)
        if reach == at:
            at += 1
            continue
        # Of equal matches, the record that begins nearest is the likeliest owner.
        owner = active[len(reaches) - 1 - reaches[::-1].index(reach)]
        # A match may run on into a sentence that merely begins alike.
        if reach < len(tokens) and (cut := sentences[bisect_right(sentences, reach) - 1]) > at:
            ends_record = tokens[reach][0] >= owner[0] + len(owner[1]["text"])
            reach = reach if ends_record else cut
        yield offset, tokens[reach][0] if reach < len(tokens) else len(text), owner
        at = reach


def _reach(tokens: list[tuple[int, str]], at: int, shift: int, record: dict[str, Any]) -> int:
    """The first token from `at` on that the record's text does not have."""
    text = record["text"]
    while at < len(tokens) and text.startswith(tokens[at][1], tokens[at][0] - shift):
        at += 1
    return at
