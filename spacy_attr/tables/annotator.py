"""The one function over Arrow batches, behind the command, pandas and Spark."""

import hashlib
import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from ..attributes.inventory import InventorySetting
from ..categories.taxonomy import CategorySetting
from . import layouts
from .cells import Column, column_texts, take_rows
from .columns import find_columns, fold_name
from .facets import facets
from .findings import Findings, read_as_written, read_attributes, read_in_context, read_with_doc
from .inventories import CategoryInventories
from .markup import VisibleText
from .pipeline import SELECTOR, find_pipe, load_pipeline, missing_model, set_categories
from .rows import RowReader
from .runner import Runner
from .table import Wanted
from .variants import Cells, Variants

LAYOUTS = {
    "nested": layouts.nested,
    "wide": layouts.wide,
    "facets": facets,
    "long": layouts.long,
    "docs": layouts.docs,
}
DEFAULT_COLUMNS = ("title", "text")

_READERS = {"long": read_in_context, "docs": read_with_doc}


class NewColumns(NamedTuple):
    """The new columns for a batch."""

    columns: pa.RecordBatch
    sources: list[int] | None  # Each row's input row; None for one row each, in order.
    counts: Counter[str]


@dataclass(frozen=True)
class Annotator:
    """Maps Arrow record batches to the same batches with more columns.

    It holds only settings, so it is cheap to send to workers. Each process loads the model once.

    column: the text's column, by default `title` or `text`. Later ones fill the first one's gaps.
    pair_columns: an adjective column and a noun column to label, in place of a text.
    category_column: chooses each row's attributes, from `inventory` or from what the model learnt.
    group_column: rows with no title take their texts from the row of their group that has one.
    categories: names or paths, of which each row gets one.
    threshold: whatever scores less is left out.
    layout: "nested", "wide", "facets", "long" (a row for each pair), or "docs" (with each Doc).
    prefix: put before the name of every new column.
    """

    column: str | Sequence[str] | None = None
    _: KW_ONLY
    pair_columns: tuple[str, str] | None = None
    category_column: str | None = None
    group_column: str | None = None
    lang: str | None = None
    model: str | Path | None = None
    inventory: InventorySetting | CategoryInventories | None = None
    categories: CategorySetting | None = None
    heads: bool = True
    threshold: float = 0.0
    layout: str = "nested"
    prefix: str = ""

    def __post_init__(self) -> None:
        if self.layout not in LAYOUTS:
            raise ValueError(f"Unknown layout {self.layout!r}. Choose from {', '.join(LAYOUTS)}.")
        if not 0 <= self.threshold <= 1:
            raise ValueError(f"The threshold is a probability from 0 to 1, not {self.threshold}.")
        others = self.columns or self.category_column or self.group_column or self.categories
        if self.pair_columns and (others or self.layout != "nested"):
            raise ValueError(
                "Ready-made pairs take no other column, no categories, and no other layout."
            )
        if self.layout == "docs" and (len(self.columns) > 1 or self.threshold):
            raise ValueError("A Doc holds all results of one text: give one column, no threshold.")

    def __call__(self, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        """Annotate each batch. This is the signature that Spark's `mapInArrow` takes."""
        texts_of, known = self.text_reader(), None
        for batch in batches:
            if batch.schema != known:
                known, schema = batch.schema, self.schema(batch.schema)
                found = find_columns("The table", known.names, self.wanted)
            added, sources, _ = self.annotate(texts_of(batch.select(found).columns))
            own = [c if sources is None else take_rows(c, sources) for c in batch.columns]
            yield pa.record_batch(own + added.columns, schema=schema)

    @property
    def columns(self) -> list[str]:
        """The columns of text that were named."""
        return [self.column] if isinstance(self.column, str) else list(self.column or ())

    @property
    def wanted(self) -> Wanted:
        """The input columns that are read: the texts, then any category, then any group."""
        texts = [[name] for name in self.pair_columns or self.columns] or [list(DEFAULT_COLUMNS)]
        return texts + [[name] for name in (self.category_column, self.group_column) if name]

    @property
    def runner(self) -> Runner:
        """This process's pipeline for these settings."""
        model = None if self.model is None else str(self.model)
        saved = Path(model or "") / "meta.json"
        version = (saved.resolve(), saved.stat().st_mtime_ns) if model and saved.exists() else None
        heads = self.heads and not self.pair_columns
        return _load_runner(model, version, self.lang, self._choices, heads)

    @property
    def contents(self) -> layouts.Contents:
        """What the pipeline finds."""
        runner, columns = self.runner, self.columns
        if self.layout in ("wide", "long") and runner.selector is None:
            raise ValueError(missing_model(runner.nlp, SELECTOR))
        several = columns if len(columns) > 1 else ()
        heads, categories = runner.tagger is not None, runner.categorizer is not None
        return layouts.Contents(heads, categories, runner.labels, runner.lang, several)

    def schema(self, own: pa.Schema) -> pa.Schema:
        """The output's schema, for input of this schema."""
        find_columns("The table", own.names, self.wanted)
        return pa.schema([*own, *self.added_schema(own.names)], own.metadata)

    def added_schema(self, own_names: Sequence[str]) -> pa.Schema:
        """The new columns under their full names, none of which may be an input column's."""
        nothing = pa.record_batch({str(i): [] for i in range(len(self.wanted))})
        schema = self.annotate(nothing).columns.schema
        # Facets go into databases, which ignore letter case.
        key: Callable[[str], str] = fold_name if self.layout == "facets" else str.strip
        own = set(map(key, own_names))
        prefix = self.prefix
        if self.layout == "facets" and not prefix:
            prefixes = (f"facet{n if n > 1 else ''}_" for n in count(1))
            prefix = next(p for p in prefixes if own.isdisjoint(p + n for n in schema.names))
        schema = pa.schema([column.with_name(prefix + column.name) for column in schema])
        if clashes := [name for name in schema.names if key(name) in own]:
            raise ValueError(
                f"The input already has columns named {', '.join(map(repr, clashes))}. Rename "
                "them, or give the new columns a prefix (--prefix new_)."
            )
        return schema

    def text_reader(
        self, rows: Callable[[], Iterable[Cells]] | None = None
    ) -> Callable[[Sequence[Column]], pa.RecordBatch]:
        """A function from the wanted columns of a table's batches, in order, to their texts.

        Given a way to go through the table's `rows`, it also serves variants out of order.
        """
        variants = Variants(rows) if self.group_column else None

        def texts_of(columns: Sequence[Column]) -> pa.RecordBatch:
            texts: Sequence[Sequence[str]] = list(map(column_texts, columns))
            if variants and texts[0]:
                texts = list(zip(*map(variants.fill, zip(*texts))))
            return pa.record_batch({str(i): pa.array(c, pa.string()) for i, c in enumerate(texts)})

        return texts_of

    def annotate(self, texts: pa.RecordBatch) -> NewColumns:
        """The new columns alone and without their prefix, for a batch from `text_reader`."""
        rows = list(zip(*map(column_texts, texts.columns)))
        laid, counts = self._label_pairs(rows) if self.pair_columns else self._lay_out(rows)
        return NewColumns(pa.record_batch(laid.columns), laid.sources, +counts)

    def read(self, rows: Sequence[Cells]) -> list[Findings]:
        """The findings of each row's wanted cells."""
        read_doc = _READERS.get(self.layout, read_attributes)
        # Canonical values tell which of a later text's values are new.
        if self.layout == "wide" and self.n_texts == 1:
            read_doc = read_as_written
        reader = RowReader(self.runner, read_doc, self.threshold, self.layout == "long")
        return reader.read([row[: self.n_texts] for row in rows], self._category_keys(rows))

    @property
    def n_texts(self) -> int:
        """How many of the wanted columns are texts."""
        return len(self.pair_columns or self.columns) or 1

    @cached_property
    def _choices(self) -> "_Choices":
        choices = _Choices(self.inventory, self.categories, self.layout == "facets")
        return replace(choices, digest=hashlib.sha256(pickle.dumps(choices)).digest())

    def _category_keys(self, rows: Sequence[Cells]) -> Sequence[str | None]:
        if not self.category_column:
            return [None] * len(rows)
        inventories = self.runner.inventories
        if inventories is None:
            raise ValueError(
                "A category column needs attributes for each category. Give an inventory file "
                "with a `category` column, or a model that was trained with --category-column."
            )
        names = [row[self.n_texts] for row in rows]
        keys = {name: inventories.find(VisibleText(name).text) for name in set(names)}
        return [keys[name] for name in names]

    def _lay_out(self, rows: Sequence[Cells]) -> tuple[layouts.LaidOut, Counter[str]]:
        contents, found = self.contents, self.read(rows)
        empty = [not any(cell.text.strip() for cell in row.texts) for row in found]
        keys = self._category_keys(rows)
        return LAYOUTS[self.layout](found, contents), Counter(
            rows=len(rows),
            heads=sum(row.head is not None for row in found),
            attributes=sum(pair["label"] is not None for row in found for pair in row.pairs or ()),
            empty=sum(empty),
            unlisted=sum(key == "" and not is_empty for key, is_empty in zip(keys, empty)),
            refused=sum(row.error is not None for row in found),
        )

    def _label_pairs(self, rows: Sequence[Cells]) -> tuple[layouts.LaidOut, Counter[str]]:
        pairs = [tuple(VisibleText(cell).text.strip() for cell in row) for row in rows]
        selected = self.runner.selector.select(filter(all, pairs))
        for result in selected:
            result.label = result.label if result.score >= self.threshold else None
        results = iter(selected)
        return layouts.selections([next(results) if all(p) else None for p in pairs]), Counter(
            rows=len(pairs),
            attributes=sum(result.label is not None for result in selected),
            empty=len(pairs) - len(selected),
        )


@dataclass(frozen=True)
class _Choices:
    """What the pipes choose from. It may be large, so its digest stands for it as a key."""

    inventory: Any = field(compare=False)
    categories: Any = field(compare=False)
    prefers_retail: bool
    digest: bytes = b""


@lru_cache(maxsize=4)
def _load_runner(
    model: str | None, version: object, lang: str | None, choices: _Choices, heads: bool
) -> Runner:
    """`version` tells a pipeline from the one that was saved in its folder before."""
    inventory = choices.inventory
    by_category = inventory if isinstance(inventory, CategoryInventories) else None
    nlp = load_pipeline(
        model, lang, by_category.merged() if by_category else inventory, heads=heads
    )
    selector = find_pipe(nlp, SELECTOR)
    if selector is not None and inventory is None:
        if learnt := selector.categories:
            by_category = CategoryInventories.of_names(learnt, selector.inventory)
        elif choices.prefers_retail and selector.inventory.built_in == "general":
            selector.set_inventory("retail")
    if choices.categories is not None:
        set_categories(nlp, choices.categories)
    return Runner(nlp, by_category)
