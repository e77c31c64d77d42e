"""What a run over a table says: notes on the model and the text, a bar, and a closing summary."""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from ..lang import bundled_languages
from ..tables.annotator import Annotator, NewColumns
from ..tables.inventories import CategoryInventories
from ..tables.job import Results
from ..tables.language import looks_foreign
from ..tables.layouts import ERROR
from ..tables.markup import VisibleText
from ..tables.table import Batch, Table
from .messages import say

_SAMPLE_ROWS = 1_000
_SAMPLE_CHARACTERS = 500


def note_fit(table: Table, annotator: Annotator) -> None:
    """Say if a model is lacking, categories go unused, or the text is in another language."""
    runner = annotator.runner
    lang = runner.lang
    if runner.selector is None:
        say(f"There is no attribute model for {lang!r}, so only heads are given.")
    if runner.tagger is None and annotator.heads and not annotator.pair_columns:
        say(f"There is no head model for {lang!r}, so only attributes are given.")
    if isinstance(annotator.inventory, CategoryInventories) and not annotator.category_column:
        say("Without --category-column, every row has the attributes of all categories.")
    rows = islice(table.texts(), _SAMPLE_ROWS)
    texts = [VisibleText(" ".join(cells)).text[:_SAMPLE_CHARACTERS] for _, cells in rows]
    pipe = runner.selector if runner.tagger is None else runner.tagger
    if looks_foreign(texts, pipe.words):
        say(
            f"The text does not look like the model's language, {lang!r}, so the results will be "
            f"poor. Name its language with --lang ({', '.join(bundled_languages('heads'))}), or "
            "train a model for it."
        )


class Progress:
    """Follows one table through an annotator."""

    def __init__(self, table: Table, annotator: Annotator) -> None:
        self._table, self._annotator = table, annotator
        self._started, self._counts = time.monotonic(), Counter[str]()

    def follow(self, results: Results) -> Iterator[tuple[Batch, NewColumns]]:
        """Pass the results on, under a bar."""
        total = self._table.n_rows
        with tqdm(total=total, unit=" rows", disable=None, leave=False, delay=0.5) as bar:
            for batch, new in results:
                if new.counts["refused"] and not self._counts["refused"]:
                    self._report_refusal(batch, new)
                self._counts.update(new.counts)
                bar.update(len(batch.numbers))
                yield batch, new

    def finish(self, output: Path | None) -> None:
        """Say what was found."""
        counts, runner = self._counts, self._annotator.runner
        parts = {"rows": counts["rows"]}
        if runner.tagger is not None:
            parts["with a head"] = counts["heads"]
        if runner.selector is not None:
            parts["attributes"] = counts["attributes"]
        if counts["empty"]:
            parts["empty"] = counts["empty"]
        if counts["unlisted"]:
            parts["of a category that the inventory lacks"] = counts["unlisted"]
        if counts["refused"]:
            parts[f"too long (see {ERROR})"] = counts["refused"]
        figures = ", ".join(f"{name}: {count:,}" for name, count in parts.items())
        wrote = f" Wrote {output}." if output else ""
        say(f"Done in {time.monotonic() - self._started:.1f} s; {figures}.{wrote}")

    def _report_refusal(self, batch: Batch, new: NewColumns) -> None:
        reasons = new.columns[ERROR].to_pylist()
        row, reason = next(pair for pair in enumerate(reasons) if pair[1])
        number = batch.numbers[row if new.sources is None else new.sources[row]]
        with tqdm.external_write_mode():
            say(f"Row {number:,} was not annotated: {reason}. Going on.")
