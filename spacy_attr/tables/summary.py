"""The counts of a table's values, by attribute and noun."""

from collections import Counter
from collections.abc import Iterator

from .annotator import NewColumns
from .cells import column_texts
from .files.writing import table_of_rows
from .job import Results
from .layouts import normalise
from .table import Batch, OutputTable, Table

_COLUMNS = ("label", "noun", "value", "degree", "negated", "count")


def summarise(table: Table, results: Results) -> OutputTable:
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

    rows = [(*key, counts[key]) for key in sorted(counts, key=order)]
    return table_of_rows(_COLUMNS, rows)._replace(source=table)


def _pairs(table: Table, batch: Batch, new: NewColumns) -> Iterator[tuple]:
    columns = new.columns.to_pydict()
    if new.sources is not None:
        return zip(*(columns[name] for name in _COLUMNS[:-1]))
    values, nouns = (column_texts(batch.columns[i]) for i in table.found)
    return ((*pair, None, False) for pair in zip(columns["label"], nouns, values))
