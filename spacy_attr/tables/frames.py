"""pandas and Spark DataFrames. Neither library is imported until it is used."""

from dataclasses import replace
from typing import Any

import pyarrow as pa

from .annotator import Annotator
from .cells import column_texts
from .columns import find_columns
from .table import BATCH_ROWS


def annotate_pandas(frame: Any, column: str | None = None, **settings: Any) -> Any:
    """A copy of a pandas DataFrame with the new columns. The settings are `Annotator`'s.

    Its own columns and index never pass through Arrow, so they keep their types.
    """
    import pandas as pd

    annotator = Annotator(column, **settings)
    names = list(map(str, frame.columns))
    found = find_columns("The DataFrame", names, annotator.wanted)
    schema = annotator.added_schema(names)
    batches, sources = [], list[int]()
    for start in range(0, len(frame), BATCH_ROWS):
        cells = frame.iloc[start : start + BATCH_ROWS, found].astype(object)
        columns = cells.where(cells.notna(), None).to_numpy().T.tolist()
        texts = pa.record_batch({str(i): column_texts(c) for i, c in enumerate(columns)})
        added, rows, _ = annotator.annotate(texts)
        batches.append(added)
        sources += [start + row for row in (range(len(added)) if rows is None else rows)]
    result = frame.iloc[sources]
    table = pa.Table.from_batches(batches, schema)
    new = table.to_pandas().set_axis(result.index)
    for name in (field.name for field in schema if pa.types.is_list(field.type)):
        new[name] = new[name].map(list, na_action="ignore")
    result = pd.concat([result, new], axis=1)
    result.attrs = frame.attrs
    return result


def annotate_spark(frame: Any, column: str | None = None, **settings: Any) -> Any:
    """A Spark DataFrame with the new columns. The settings are `Annotator`'s."""
    try:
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
    if annotator.pair_columns:
        annotator = replace(annotator, pair_columns=(plain[found[0]], plain[found[1]]))
    else:
        annotator = replace(annotator, column=plain[found[0]])
    own = [StructField(n, f.dataType, f.nullable, f.metadata) for n, f in zip(plain, frame.schema)]
    schema = StructType([*own, *from_arrow_schema(added)])
    return frame.toDF(*plain).mapInArrow(annotator, schema).toDF(*frame.columns, *added.names)
