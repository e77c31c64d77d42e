"""Variant rows, which have no title and take their texts from their product's row."""

from collections.abc import Callable, Iterable, Sequence

# A row's cells: first its title, and last the name of its group.
Cells = Sequence[str]


class Variants:
    """Fills the empty cells of each variant, as the rows of one table pass in order.

    It remembers only the latest product, unless it can go through the `rows` beforehand, and so
    find the products whose variants lie elsewhere.
    """

    def __init__(self, rows: Callable[[], Iterable[Cells]] | None = None) -> None:
        self._latest: Cells | None = None
        self._apart: dict[str, Cells] = {}
        if rows is None:
            return
        strays = {_group(row) for row in map(Variants().fill, rows()) if not _has_title(row)} - {""}
        for row in rows() if strays else ():
            if _has_title(row) and _group(row) in strays:
                self._apart.setdefault(_group(row), row)

    def fill(self, row: Cells) -> Cells:
        """The next row of the table."""
        if _has_title(row):
            self._latest = row
        elif product := self._product(_group(row)):
            return [own if own.strip() else cell for own, cell in zip(row, product)]
        return row

    def _product(self, group: str) -> Cells | None:
        if group and self._latest and _group(self._latest) == group:
            return self._latest
        return self._apart.get(group)


def _has_title(row: Cells) -> bool:
    return bool(row[0].strip())


def _group(row: Cells) -> str:
    return row[-1].strip()
