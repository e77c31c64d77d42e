"""Adds columns to a copy of a workbook, and changes nothing else in it.

Saving through openpyxl would drop the formulas' results, and shapes and charts, so the cells are
put into the one sheet's XML.
"""

import shutil
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from lxml import etree
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter
from openpyxl.xml.constants import SHEET_MAIN_NS, XML_NS

from ...table import MAX_COLUMNS, Row, SheetPlace
from .values import to_cell_value

_TAG = f"{{{SHEET_MAIN_NS}}}"


def extend_workbook(
    file: BinaryIO, place: SheetPlace, names: Sequence[str], rows: Iterable[Row]
) -> None:
    """Write the workbook with these columns to the right of the sheet's own."""
    last_column = place.last_column + len(names)
    if last_column > MAX_COLUMNS:
        raise ValueError(f"{place.path} has no room for more columns. Write CSV or Parquet.")
    with (
        zipfile.ZipFile(place.path) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        with old.open(place.part) as source:
            tree = etree.parse(source, etree.XMLParser(resolve_entities=False, huge_tree=True))
        nodes = dict(_numbered(tree.iter(f"{_TAG}row"), int))
        _add_cells(nodes[place.header_row], place.header_row, names, place, is_header=True)
        for number, values in rows:
            if number in nodes:
                _add_cells(nodes[number], number, values, place)
        for size in tree.iterfind(f"{_TAG}dimension"):
            size.set("ref", f"A1:{get_column_letter(last_column)}{max(nodes)}")
        for name in dict.fromkeys(old.namelist()):
            with new.open(name, "w") as target, old.open(name) as source:
                if name == place.part:
                    tree.write(target, encoding="UTF-8", xml_declaration=True, standalone=True)
                else:
                    shutil.copyfileobj(source, target)


def _add_cells(
    row: Any, number: int, values: Sequence[Any], place: SheetPlace, *, is_header: bool = False
) -> None:
    # Past the last value there can only be empty cells with a colour or a border.
    for column, cell in list(_numbered(row.findall(f"{_TAG}c"), _column_of)):
        if column > place.last_column:
            row.remove(cell)
    row.attrib.pop("spans", None)
    style = {"s": row[-1].get("s", "0")} if is_header else {}
    for column, value in enumerate(values, place.last_column + 1):
        if (value := to_cell_value(value, number)) is None:
            continue
        cell = etree.SubElement(row, f"{_TAG}c", style, r=f"{get_column_letter(column)}{number}")
        if isinstance(value, str):
            cell.set("t", "inlineStr")
            text = etree.SubElement(etree.SubElement(cell, f"{_TAG}is"), f"{_TAG}t")
            text.text = value
            text.set(f"{{{XML_NS}}}space", "preserve")
        else:
            cell.set("t", "b" if isinstance(value, bool) else "n")
            etree.SubElement(cell, f"{_TAG}v").text = str(+value)


def _numbered(nodes: Iterable[Any], read: Any) -> Iterator[tuple[int, Any]]:
    """Rows or cells by their place. One that states none follows the one before."""
    number = 0
    for node in nodes:
        number = read(node.get("r")) if node.get("r") else number + 1
        yield number, node


def _column_of(reference: str) -> int:
    return coordinate_to_tuple(reference)[1]
