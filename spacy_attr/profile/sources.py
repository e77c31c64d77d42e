"""A profile from Docs, from a table in memory, or from the batches of a file."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any

import pyarrow as pa
from spacy.tokens import Doc

from ..facets import canonical_value
from ..tables.annotator import Annotator, NewColumns
from ..tables.cells import Column, column_texts
from ..tables.columns import find_columns
from ..tables.findings import Pair, read_in_context
from ..tables.frames import pandas_batches
from ..tables.job import Results
from ..tables.markup import VisibleText
from ..tables.table import BATCH_ROWS, Table
from .profile import Profile


def profile_docs(docs: Iterable[Doc] | Iterable[tuple[Doc, str]], by: str | None = None) -> Profile:
    """The profile of Docs that a selector has read.

    With `by`, each item is a Doc and its group, as `nlp.pipe(..., as_tuples=True)` gives them.
    """
    profile = Profile(by=by)
    for item in docs:
        doc, group = item if isinstance(item, tuple) else (item, None)
        if not isinstance(doc, Doc):
            raise TypeError(f"Expected Docs, as from nlp.pipe, but got {type(doc).__name__}.")
        if doc.text.strip():
            profile.lang = doc.lang_
            profile.add(read_in_context(doc).pairs or (), None if group is None else str(group))
    return profile


def profile_table(
    table: Any, column: str | Sequence[str] | None = None, *, by: str | None = None, **settings: Any
) -> Profile:
    """The profile of a pandas DataFrame or an Arrow Table. The settings are `Annotator`'s."""
    layout = "nested" if settings.get("pair_columns") else "long"
    annotator = Annotator(column, layout=layout, **{"heads": False, **settings})
    is_arrow = isinstance(table, pa.Table | pa.RecordBatch)
    names = table.column_names if is_arrow else list(map(str, table.columns))
    found = find_columns("The table", names, [*annotator.wanted, *([[by]] if by else [])])
    n_wanted = len(annotator.wanted)

    def batches() -> Iterator[list[list[str]]]:
        if not is_arrow:
            return (columns for _, columns in pandas_batches(table, found))
        parts = (table.slice(start, BATCH_ROWS) for start in range(0, len(table), BATCH_ROWS))
        return ([column_texts(part.column(i)) for i in found] for part in parts)

    texts_of = annotator.text_reader(
        lambda: (row for columns in batches() for row in zip(*columns[:n_wanted]))
    )
    profile = Profile(annotator.runner.lang, by or None)
    for columns in batches():
        new = annotator.annotate(texts_of(columns[:n_wanted]))
        _add_batch(profile, annotator, columns, new)
    return profile


def profile_results(
    table: Table, annotator: Annotator, results: Results, by: int | None
) -> Profile:
    """The profile of a file's annotated batches. `by` is the place of the groups' column."""
    profile = Profile(annotator.runner.lang, None if by is None else table.names[by])
    places = table.found if by is None else [*table.found, by]
    for batch, new in results:
        _add_batch(profile, annotator, [batch.columns[i] for i in places], new)
    return profile


def _add_batch(
    profile: Profile, annotator: Annotator, columns: Sequence[Column], new: NewColumns
) -> None:
    """`columns` are the annotator's wanted ones, then any groups. Empty rows are left out."""
    texts = list(zip(*map(column_texts, columns[: annotator.n_texts])))
    groups: Iterable[str | None] = repeat(None) if profile.by is None else column_texts(columns[-1])
    found: list[list[Pair]] = [[] for _ in texts]
    for place, pair in enumerate(new.columns.to_pylist()):
        if new.sources is None:
            value, noun = (VisibleText(cell).text for cell in texts[place])
            canonical = canonical_value(value, None, profile.lang)
            found[place].append({**pair, "value": value, "noun": noun, "canonical": canonical})
        else:
            found[new.sources[place]].append(pair)
    for cells, pairs, group in zip(texts, found, groups):
        is_refused = bool(pairs) and pairs[0]["value"] is None
        if not is_refused and (any(map(str.strip, cells)) or any(p["label"] for p in pairs)):
            profile.add(pairs, group)
