"""One run of `annotate`: from a table, through the workers, to an output and a closing summary."""

import gc
import time
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing

import pyarrow as pa
from tqdm import tqdm

from ..tables.annotator import Annotator, NewColumns
from ..tables.files.parquet import column_types
from ..tables.layouts import ERROR, normalise
from ..tables.table import Batch, Column, Table, column_texts
from ..tables.workers import annotate_in_order
from .messages import say
from .outputs import Output, Sheet, rows_as_sheet

_SUMMARY_COLUMNS = ("label", "noun", "value", "degree", "negated", "count")
# A long text is repeated for each of its pairs, so such rows are written a few at a time.
_REPEATED_ROWS = 200


def annotate_table(
    table: Table,
    annotator: Annotator,
    output: Output,
    *,
    workers: int,
    summary: bool,
    keep_text: bool,
) -> None:
    """Write the table's own columns and the new ones, or else the counts of its values."""
    started, counts = time.monotonic(), Counter[str]()
    own = [i for i in range(len(table.names)) if keep_text or i not in table.found]
    names = [table.names[i] for i in own]
    added = annotator.added_schema([] if summary else names)
    runner = annotator.runner
    if runner.selector is None:
        say(f"There is no attribute model for {runner.nlp.lang!r}, so only heads are given.")
    if runner.tagger is None and annotator.heads and not annotator.pair_columns:
        say(f"There is no head model for {runner.nlp.lang!r}, so only attributes are given.")
    if not summary and annotator.layout != "long":
        output.check_size(table.n_rows)

    def types() -> list[pa.DataType]:
        found = column_types(table)
        return [*(found[i] for i in own), *added.types]

    with closing(_annotated(table, annotator, workers, counts)) as results:
        if summary:
            sheet = rows_as_sheet(_SUMMARY_COLUMNS, _count_values(table, results), n_own=0)
        else:
            batches = (part for batch, new in results for part in _join(batch, own, new))
            sheet = Sheet([*names, *added.names], len(own), batches, types)
        output.write(sheet)
    say(_closing_summary(counts, annotator, output, time.monotonic() - started))


def _annotated(
    table: Table, annotator: Annotator, workers: int, counts: Counter[str]
) -> Generator[tuple[Batch, NewColumns], None, None]:
    jobs = (
        (
            batch,
            pa.record_batch(
                {str(n): column_texts(batch.columns[i]) for n, i in enumerate(table.found)}
            ),
        )
        for batch in table.batches()
    )
    # The collector would otherwise go through all of spaCy and torch at every full pass.
    gc.freeze()
    try:
        with (
            tqdm(total=table.n_rows, unit=" rows", disable=None, leave=False, delay=0.5) as bar,
            closing(annotate_in_order(annotator, jobs, workers)) as results,
        ):
            for batch, new in results:
                if new.counts["refused"] and not counts["refused"]:
                    _report_refusal(batch, new, annotator.prefix + ERROR)
                counts.update(new.counts)
                bar.update(len(batch.numbers))
                yield batch, new
    finally:
        gc.unfreeze()


def _report_refusal(batch: Batch, new: NewColumns, column: str) -> None:
    row, reason = next(pair for pair in enumerate(new.columns[column].to_pylist()) if pair[1])
    number = batch.numbers[row if new.sources is None else new.sources[row]]
    with tqdm.external_write_mode():
        say(f"Row {number:,} was not annotated: {reason}. Going on.")


def _join(batch: Batch, own: list[int], new: NewColumns) -> Iterator[list[Column]]:
    columns = [batch.columns[i] for i in own]
    if new.sources is None:
        yield [*columns, *new.columns.columns]
        return
    for start in range(0, len(new.sources), _REPEATED_ROWS):
        rows = new.sources[start : start + _REPEATED_ROWS]
        taken = [c.take(rows) if isinstance(c, pa.Array) else [c[r] for r in rows] for c in columns]
        yield [*taken, *new.columns.slice(start, _REPEATED_ROWS).columns]


def _count_values(table: Table, results: Iterable[tuple[Batch, NewColumns]]) -> list[tuple]:
    """The commonest attribute first, within it the commonest noun, and within that the value."""
    counts = Counter(
        (label, normalise(noun), normalise(value), degree and normalise(degree), negated)
        for batch, new in results
        for label, noun, value, degree, negated in _pairs(table, batch, new)
        if label is not None
    )
    totals = Counter[tuple]()
    for key, count in counts.items():
        totals.update({key[:1]: count, key[:2]: count, key: count})

    def order(key: tuple) -> list[tuple[int, str]]:
        return [(-totals[part], str(part)) for part in (key[:1], key[:2], key)]

    return [(*key, counts[key]) for key in sorted(counts, key=order)]


def _pairs(table: Table, batch: Batch, new: NewColumns) -> Iterator[tuple]:
    columns = new.columns.to_pydict()
    prefix = next(iter(columns)).removesuffix("label")
    if new.sources is not None:
        return zip(*(columns[prefix + name] for name in _SUMMARY_COLUMNS[:-1]))
    values, nouns = (column_texts(batch.columns[i]) for i in table.found)
    return ((*pair, None, False) for pair in zip(columns[prefix + "label"], nouns, values))


def _closing_summary(
    counts: Counter[str], annotator: Annotator, output: Output, seconds: float
) -> str:
    parts = {"rows": counts["rows"]}
    if annotator.runner.tagger is not None:
        parts["with a head"] = counts["heads"]
    if annotator.runner.selector is not None:
        parts["attributes"] = counts["attributes"]
    if counts["empty"]:
        parts["empty"] = counts["empty"]
    if counts["refused"]:
        parts[f"too long (see {annotator.prefix}{ERROR})"] = counts["refused"]
    figures = ", ".join(f"{name}: {count:,}" for name, count in parts.items())
    return f"Done in {seconds:.1f} s; {figures}." + (
        f" Wrote {output.path}." if output.path else ""
    )
