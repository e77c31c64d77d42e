"""Reads Doc storage version 1, whose records were lists on the first token of each result."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy.tokens import Doc

_PAIR_FIELDS = ("label", "score", "ranking", "negated", "predicative")


def upgrade_records(name: str, lists: Mapping[int, Sequence], doc: Doc) -> list[dict[str, Any]]:
    """The results under one extension, by offset, as the record of the pipe's default name."""
    text, results = doc.text, []
    for start in sorted(lists):
        for value, *rest in lists[start] or ():
            result = {"start": start, "end": start + len(value)}
            places = [(start, value)]
            if name == "stored_heads":
                result["score"] = rest[0]
            else:
                noun, noun_start = rest[0], start + rest[1]
                result |= {"noun_start": noun_start, "noun_end": noun_start + len(noun)}
                result |= zip(_PAIR_FIELDS, rest[2:])
                places.append((noun_start, noun))
            if all(at >= 0 and text.startswith(words, at) for at, words in places):
                results.append(result)
    pipe = "head_noun_tagger" if name == "stored_heads" else "attribute_selector"
    return [{"pipe": pipe, "text": text, "results": results}]
