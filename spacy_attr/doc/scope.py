"""The parts of a Doc that a pipe looks at."""

from spacy.tokens import Doc

SCOPES = ("doc", "sentences", "noun_chunks", "spans")


def check_scope(scope: str, spans_key: str | None) -> None:
    """Refuse a `scope` and `spans_key` that do not go together."""
    if scope not in SCOPES:
        raise ValueError(f"Unknown scope {scope!r}. Choose from {', '.join(SCOPES)}.")
    if (scope == "spans") != (spans_key is not None):
        raise ValueError('scope="spans" and `spans_key` go together: set both, or neither.')


def scope_bounds(doc: Doc, scope: str, spans_key: str | None) -> list[tuple[int, int]]:
    """The distinct, non-empty token ranges to look at, in text order."""
    if not len(doc):
        return []
    if scope == "doc":
        return [(0, len(doc))]
    if scope == "sentences":
        if not doc.has_annotation("SENT_START"):
            raise ValueError('scope="sentences" needs a parser or a sentencizer before this pipe.')
        spans = doc.sents
    elif scope == "noun_chunks":
        if not doc.has_annotation("DEP"):
            raise ValueError('scope="noun_chunks" needs a parser before this pipe.')
        spans = doc.noun_chunks
    elif spans_key in doc.spans:
        spans = iter(doc.spans[spans_key])
    else:
        raise ValueError(f"The Doc has no doc.spans[{spans_key!r}]. Set it before this pipe runs.")
    return sorted({(span.start, span.end) for span in spans if len(span)})
