"""The one function over Arrow batches, behind the command, pandas and Spark."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from ..attributes.inventory import Inventory, InventorySetting
from . import layouts
from .cells import column_texts, take_rows
from .columns import find_columns
from .findings import Findings, move_offsets, read_attributes, read_in_context, read_with_doc
from .markup import VisibleText
from .pipeline import SELECTOR, TAGGER, load_pipeline, missing_model
from .runner import Runner
from .table import Wanted

LAYOUTS = ("nested", "wide", "long", "docs")
DEFAULT_COLUMNS = ("title", "text")


class NewColumns(NamedTuple):
    """The new columns for a batch."""

    columns: pa.RecordBatch
    sources: list[int] | None  # Each row's input row; None for one row each, in order.
    counts: Counter[str]


@dataclass(frozen=True)
class Annotator:
    """Maps Arrow record batches to the same batches with more columns.

    It holds only settings, so it is cheap to send to workers. Each process loads the model once.

    column: the text's column, by default `title` or `text`.
    pair_columns: an adjective column and a noun column to label, in place of a text.
    layout: "nested", "wide", "long" (a row for each pair), or "docs" (nested, and each Doc).
    prefix: put before the name of every new column.
    """

    column: str | None = None
    _: KW_ONLY
    pair_columns: tuple[str, str] | None = None
    lang: str | None = None
    model: str | Path | None = None
    inventory: InventorySetting | None = None
    heads: bool = True
    layout: str = "nested"
    prefix: str = ""

    def __post_init__(self) -> None:
        if self.layout not in LAYOUTS:
            raise ValueError(f"Unknown layout {self.layout!r}. Choose from {', '.join(LAYOUTS)}.")
        if self.layout == "wide" and not self.heads:
            raise ValueError("The wide layout holds the head's own values, so it needs heads.")
        if self.pair_columns and (self.column or self.layout != "nested"):
            raise ValueError("Ready-made pairs take no text column, and no other layout.")

    def __call__(self, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        """Annotate each batch. This is the signature that Spark's `mapInArrow` takes."""
        for batch in batches:
            schema = self.schema(batch.schema)
            found = find_columns("The table", batch.schema.names, self.wanted)
            added, sources, _ = self.annotate(batch.select(found))
            own = [c if sources is None else take_rows(c, sources) for c in batch.columns]
            yield pa.record_batch(own + added.columns, schema=schema)

    @property
    def wanted(self) -> Wanted:
        """The input columns that are read."""
        if self.pair_columns:
            return [[name] for name in self.pair_columns]
        return [DEFAULT_COLUMNS if self.column is None else [self.column]]

    @property
    def runner(self) -> Runner:
        """This process's pipeline for these settings."""
        model = None if self.model is None else str(self.model)
        saved = Path(model or "") / "meta.json"
        version = (saved.resolve(), saved.stat().st_mtime_ns) if model and saved.exists() else None
        inventory = None if self.inventory is None else Inventory(self.inventory).examples
        heads = self.heads and not self.pair_columns
        return _load_runner(model, version, self.lang, json.dumps(inventory), heads)

    def schema(self, own: pa.Schema) -> pa.Schema:
        """The output's schema, for input of this schema."""
        find_columns("The table", own.names, self.wanted)
        return pa.schema([*own, *self.added_schema(own.names)], own.metadata)

    def added_schema(self, own_names: Sequence[str]) -> pa.Schema:
        """The new columns, none of which may have an input column's name."""
        nothing = pa.record_batch({str(i): [] for i in range(len(self.wanted))})
        schema = self.annotate(nothing).columns.schema
        own = {name.strip() for name in own_names}
        if clashes := [name for name in schema.names if name in own]:
            raise ValueError(
                f"The input already has columns named {', '.join(map(repr, clashes))}. Rename "
                "them, or give the new columns a prefix (--prefix new_)."
            )
        return schema

    def annotate(self, wanted: pa.RecordBatch) -> NewColumns:
        """The new columns alone, for a batch of only the wanted columns."""
        texts = list(map(column_texts, wanted.columns))
        laid, counts = self._label_pairs(*texts) if self.pair_columns else self._read(*texts)
        columns = {self.prefix + name: column for name, column in laid.columns.items()}
        return NewColumns(pa.record_batch(columns), laid.sources, +counts)

    def _read(self, texts: list[str]) -> tuple[layouts.LaidOut, Counter[str]]:
        runner = self.runner
        heads, attributes = runner.tagger is not None, runner.selector is not None
        if self.layout in ("wide", "long") and not attributes:
            raise ValueError(missing_model(runner.nlp, SELECTOR))
        if self.layout == "wide" and not heads:
            raise ValueError(missing_model(runner.nlp, TAGGER))
        visible = list(map(VisibleText, texts))
        texts = [cell.text for cell in visible]
        readers = {"long": read_in_context, "docs": read_with_doc}
        outcomes = runner.run(texts, readers.get(self.layout, read_attributes))
        for cell, outcome in zip(visible, outcomes):
            if cell.is_moved and isinstance(outcome, Findings):
                move_offsets(outcome, cell.in_cell)
        if self.layout == "wide":
            laid = layouts.wide(outcomes, runner.selector.labels)
        elif self.layout == "long":
            laid = layouts.long(outcomes, heads=heads)
        else:
            laid = layouts.nested(outcomes, heads=heads, attributes=attributes)
            laid = layouts.with_docs(laid, outcomes) if self.layout == "docs" else laid
        found = [outcome for outcome in outcomes if isinstance(outcome, Findings)]
        return laid, Counter(
            rows=len(texts),
            heads=sum(findings.head is not None for findings in found),
            attributes=sum(p["label"] is not None for findings in found for p in findings.pairs),
            empty=sum(not text.strip() for text in texts),
            refused=len(outcomes) - len(found),
        )

    def _label_pairs(
        self, adjectives: list[str], nouns: list[str]
    ) -> tuple[layouts.LaidOut, Counter[str]]:
        pairs = [tuple(VisibleText(c).text.strip() for c in row) for row in zip(adjectives, nouns)]
        selected = self.runner.selector.select(filter(all, pairs))
        results = iter(selected)
        return layouts.selections([next(results) if all(p) else None for p in pairs]), Counter(
            rows=len(pairs),
            attributes=sum(result.label is not None for result in selected),
            empty=len(pairs) - len(selected),
        )


@lru_cache(maxsize=4)
def _load_runner(
    model: str | None, version: object, lang: str | None, inventory: str, heads: bool
) -> Runner:
    """`version` tells a pipeline from the one that was saved in its folder before."""
    return Runner(load_pipeline(model, lang, json.loads(inventory), heads=heads))
