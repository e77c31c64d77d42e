"""`category` and `category_score`: views over the categorizer's records."""

from spacy.tokens import Doc, Span

from ..doc.joined import Result
from ..doc.records import Store
from ..doc.spans import FollowingGroup, locate
from ..extensions import register_extension, register_store

CATEGORIES = Store("stored_categories")
CATEGORY_KEY = "product_category"


def set_category(doc: Doc, result: Result | None, pipe: str) -> None:
    """Replace one categorizer's result. `doc.spans` gets a copy, which a default DocBin keeps."""
    CATEGORIES.write(doc, pipe, [result] if result else [])
    spans = []
    if result and result["label"] is not None:
        spans.append(locate(doc, result["start"], result["end"], result["label"]))
    doc.spans[CATEGORY_KEY] = FollowingGroup(doc, name=CATEGORY_KEY, spans=spans)


def get_category(within: Doc | Span, pipe: str | None = None) -> str | None:
    """The category of the title inside a Doc or Span, by one categorizer or else the last."""
    return _surest(within, pipe)[0]


def get_category_score(within: Doc | Span, pipe: str | None = None) -> float | None:
    """The probability that the best category is right, even if it is below the threshold."""
    return _surest(within, pipe)[1]


def register_category_extensions() -> None:
    """The categorizer calls this. Call it to read its results without a pipeline."""
    register_store(CATEGORIES)
    for owner in (Doc, Span):
        register_extension(owner, "category", get_category)
        register_extension(owner, "category_score", get_category_score)


def _surest(within: Doc | Span, pipe: str | None) -> tuple[str | None, float | None]:
    """A joined Doc has a result for each of its parts."""
    doc = within.doc
    records = [record for record in CATEGORIES.read(doc) if pipe in (None, record["pipe"])]
    if records:
        results = records[-1]["results"]
    else:
        copies = doc.spans.get(CATEGORY_KEY, ()) if pipe is None else ()
        results = [{"start": x.start_char, "end": x.end_char, "label": x.label_} for x in copies]
    if isinstance(within, Span):
        start, end = within.start_char, within.end_char
        results = [x for x in results if start <= x["start"] and x["end"] <= end]
    if not results:
        return None, 0.0 if records else None
    best = max(results, key=lambda result: result.get("score", 0.0))
    return best["label"], best.get("score")
