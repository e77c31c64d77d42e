"""Whether texts are plainly in another language than a model's, going by its word table."""

import re
from collections.abc import Container, Iterable

_WORD = re.compile(r"\b[^\W\d_]{3,}\b")
_MIN_WORDS = 8
_UNKNOWN_SHARE = 0.45


def looks_foreign(texts: Iterable[str], words: Container[str]) -> bool:
    """Whether the table lacks many of the texts' words, in most of the texts.

    Codes hold digits and are no words. A text's first word is passed over, as it is often a brand.
    """
    lists = [found[1:] for text in texts if len(found := _WORD.findall(text.lower())) > 1]
    distinct = {word for found in lists for word in found}
    unknown = {word for word in distinct if word not in words}
    return (
        len(distinct) >= _MIN_WORDS
        and len(unknown) >= _UNKNOWN_SHARE * len(distinct)
        and 2 * sum(not unknown.isdisjoint(found) for found in lists) > len(lists)
    )
