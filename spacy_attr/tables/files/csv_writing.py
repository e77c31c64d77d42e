"""Writes CSV and TSV files, in which text stays text."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from ..cells import Column, cell_text, column_values
from ..table import CsvStyle, OutputTable

_PLAIN = {str, int, float, type(None)}

_OPERATOR = r"[-+@*/&^=(,;:<>]"
# A function's call, another program's (cmd|...), or another sheet's cell (Sheet1!A1).
_CALL = r"[^\W\d][\w.]*(?:\(|\|\s*'|![$A-Z])|(?:'[^']{1,300}'|\[[^\]]{1,300}\]\w*)[!|]"
_REFERENCE = r"\$?[A-Z]{1,3}\$?\d{1,7}\s*(?:$|[-+*/&^=),;:<>%])|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}\b"
_OPENS_CALL = re.compile(
    rf"^.[^\W\d][\w.]*\s*[(|]|{_OPERATOR}\s*(?:{_CALL}|{_REFERENCE})",
    re.IGNORECASE,
)


def write_delimited(
    file: BinaryIO, table: OutputTable, style: CsvStyle, *, escape_formulas: bool
) -> int:
    """Write UTF-8. Returns how many cells got an apostrophe, to keep them from being run."""
    n_escaped = 0

    def write(columns: Iterable[Sequence[object]]) -> None:
        buffer = io.StringIO()
        rows = zip(*(map(escaped, columns) if escape_formulas else columns))
        csv.writer(buffer, delimiter=style.separator).writerows(rows)
        file.write(buffer.getvalue().encode())

    def escaped(cells: Sequence[object]) -> Sequence[object]:
        nonlocal n_escaped
        safe = [f"'{cell}" if type(cell) is str and is_formula(cell) else cell for cell in cells]
        n_escaped += sum(new is not old for new, old in zip(safe, cells))
        return safe

    file.write(codecs.BOM_UTF8 * style.byte_order_mark)
    write([name] for name in table.names)
    for batch in table.batches:
        write(map(_csv_cells, batch.columns))
    return n_escaped


def is_formula(text: str) -> bool:
    """Whether a spreadsheet would run this cell. Numbers, phone numbers and dashes are safe."""
    text = text.lstrip()
    if not text.startswith(("=", "+", "-", "@")):
        return False
    return bool(text.strip("= ") if text[0] == "=" else _OPENS_CALL.search(text))


def _csv_cells(column: Column) -> Sequence[object]:
    values = column_values(column)
    return values if _PLAIN.issuperset(map(type, values)) else list(map(cell_text, values))
