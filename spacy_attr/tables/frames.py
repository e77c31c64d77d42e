"""pandas and Spark DataFrames. Neither library is imported until it is used."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pyarrow as pa

from .annotator import Annotator
from .cells import column_texts
from .columns import find_columns
from .table import BATCH_ROWS


def annotate_pandas(frame: Any, column: str | Sequence[str] | None = None, **settings: Any) -> Any:
    """A copy of a pandas DataFrame with the new columns. The settings are `Annotator`'s.

    Its own columns and index never pass through Arrow, so they keep their types.
    """
    import pandas as pd

    annotator = Annotator(column, **settings)
    names = list(map(str, frame.columns))
    found = find_columns("The DataFrame", names, annotator.wanted)
    schema = annotator.added_schema(names)
    texts_of = annotator.text_reader(
        lambda: (row for _, columns in pandas_batches(frame, found) for row in zip(*columns))
    )
    batches, sources = [], list[int]()
    for start, columns in pandas_batches(frame, found):
        added, rows, _ = annotator.annotate(texts_of(columns))
        batches.append(pa.record_batch(added.columns, schema=schema))
        sources += [start + row for row in (range(len(added)) if rows is None else rows)]
    result = frame.iloc[sources]
    table = pa.Table.from_batches(batches, schema)
    new = table.to_pandas().set_axis(result.index)
    for name in (field.name for field in schema if pa.types.is_list(field.type)):
        new[name] = new[name].map(list, na_action="ignore")
    result = pd.concat([result, new], axis=1)
    result.attrs = frame.attrs
    return result


def annotate_spark(frame: Any, column: str | Sequence[str] | None = None, **settings: Any) -> Any:
    """A Spark DataFrame with the new columns. The settings are `Annotator`'s."""
    try:
        from pyspark.sql.functions import coalesce, lit, trim
        from pyspark.sql.pandas.types import from_arrow_schema
        from pyspark.sql.types import StructField, StructType
    except ImportError as error:
        raise ImportError(
            "Spark needs pyspark: install spacy-attr with its `spark` extra."
        ) from error
    annotator = Annotator(column, **settings)
    found = find_columns("The DataFrame", frame.columns, annotator.wanted)
    added = annotator.added_schema(frame.columns)
    if clashes := {n.lower() for n in added.names} & {n.lower() for n in frame.columns}:
        raise ValueError(
            f"Spark ignores letter case, so the new columns would clash with {sorted(clashes)}. "
            'Give them a prefix: prefix="new_".'
        )
    # mapInArrow looks columns up by name, and takes the dot of `Item No.` for a struct's field.
    plain = [f"spacy_attr_input_{i}" for i in range(len(frame.columns))]
    renamed = frame.toDF(*plain)
    if annotator.group_column:
        # A product must come before its variants, in the same partition.
        title, group = (trim(renamed[plain[found[i]]].cast("string")) for i in (0, -1))
        has_title = coalesce(title.rlike(r"(?U)\S"), lit(False))
        renamed = renamed.repartition(group).sortWithinPartitions(group, has_title.desc())
    own_names = frame.columns

    def annotate(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in annotator(batch.rename_columns(own_names) for batch in batches):
            yield batch.rename_columns([*plain, *added.names])

    own = [StructField(n, f.dataType, f.nullable, f.metadata) for n, f in zip(plain, frame.schema)]
    schema = StructType([*own, *from_arrow_schema(added)])
    return renamed.mapInArrow(annotate, schema).toDF(*own_names, *added.names)


def pandas_batches(frame: Any, found: list[int]) -> Iterator[tuple[int, list[list[str]]]]:
    """The first row of each batch of a pandas DataFrame, and the texts of its wanted columns."""
    for start in range(0, len(frame), BATCH_ROWS):
        cells = frame.iloc[start : start + BATCH_ROWS, found].astype(object)
        yield start, list(map(column_texts, cells.where(cells.notna(), None).to_numpy().T.tolist()))
