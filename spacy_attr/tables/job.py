"""One table through an annotator: its batches with their new columns, and the table to write."""

import gc
from collections.abc import Generator, Iterable, Iterator, Sequence

from .annotator import Annotator, NewColumns
from .cells import take_rows
from .table import Batch, OutputTable, Table
from .workers import annotate_in_order

Results = Iterable[tuple[Batch, NewColumns]]

# A long text is repeated for each of its pairs, so such rows are written a few at a time.
_REPEATED_ROWS = 200


def annotate_batches(
    table: Table, annotator: Annotator, workers: int
) -> Generator[tuple[Batch, NewColumns], None, None]:
    """Each batch of the table, in order, with its new columns."""
    texts_of = annotator.text_reader(table.cells)
    jobs = ((b, texts_of([b.columns[i] for i in table.found])) for b in table.batches())
    # The collector would otherwise go through all of spaCy and torch at every full pass.
    gc.freeze()
    try:
        yield from annotate_in_order(annotator, jobs, workers)
    finally:
        gc.unfreeze()


def join_results(
    table: Table, annotator: Annotator, results: Results, kept: Sequence[int] | None = None
) -> OutputTable:
    """The table's own columns, or the `kept` ones, and the new ones.

    Nothing is annotated until it is written.
    """
    keeps_rows = annotator.layout != "long"
    # A row for each pair names its file, rather than repeating all of the file's text.
    dropped = table.found if table.row_is_file and not keeps_rows else ()
    own = [i for i in range(len(table.names)) if i not in dropped] if kept is None else kept
    names = [table.names[i] for i in own]
    added = annotator.added_schema(names)
    batches = (part for batch, new in results for part in _join(batch, own, new))
    is_whole = keeps_rows and kept is None
    return OutputTable([*names, *added.names], batches, added.types, table, own, is_whole)


def _join(batch: Batch, own: Sequence[int], new: NewColumns) -> Iterator[Batch]:
    columns = [batch.columns[i] for i in own]
    if new.sources is None:
        yield Batch(batch.numbers, [*columns, *new.columns.columns])
        return
    for start in range(0, len(new.sources), _REPEATED_ROWS):
        rows = new.sources[start : start + _REPEATED_ROWS]
        yield Batch(
            [batch.numbers[row] for row in rows],
            [*(take_rows(c, rows) for c in columns), *new.columns.slice(start, len(rows)).columns],
        )
