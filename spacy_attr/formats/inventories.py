"""An inventory of attributes, read from a user's file."""

import re
from collections.abc import Iterable
from pathlib import Path

import srsly
from pydantic_core import from_json

from ..attributes.inventory import Inventory
from ..tables.columns import find_columns, has_columns
from ..tables.files.reading import TEXT, format_of, read_table
from ..tables.files.text import open_text, read_lines

_NAMES = ("attribute", "aspect", "label", "name")
_EXAMPLES = ("examples", "values")


def read_inventory(path: Path) -> dict[str, list[str]]:
    """Attribute names and their example values.

    Text has `NAME` or `NAME: value, value` on each line, JSON and YAML a list or a mapping, and a
    table an `attribute` column and perhaps an `examples` one.
    """
    if path.suffix.lower() in (".json", ".yaml", ".yml"):
        setting = _read_structured(path)
    else:
        setting = _merge(_lines(path) if format_of(path) == TEXT else _cells(path))
    try:
        return Inventory(setting).examples
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: {error}") from error


def _read_structured(path: Path) -> list | dict:
    with open_text(path) as file:
        text = file.read()
    try:
        setting = from_json(text) if path.suffix.lower() == ".json" else srsly.yaml_loads(text)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    if not isinstance(setting, list | dict):
        raise ValueError(f"{path} must hold a list of names, or a mapping of names to examples.")
    return setting


def _lines(path: Path) -> Iterable[tuple[str, str]]:
    return (line.partition(":")[::2] for _, line in read_lines(path) if line.strip())


def _cells(path: Path) -> Iterable[tuple[str, str]]:
    table = read_table(path, [_NAMES])
    if not has_columns(table.names, [_EXAMPLES]):
        return [(name, "") for _, (name,) in table.texts() if name.strip()]
    table.found += find_columns(path, table.names, [_EXAMPLES])
    return [(name, values) for _, (name, values) in table.texts()]


def _merge(entries: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """A name may have several rows, each with more of its values."""
    merged: dict[str, list[str]] = {}
    for name, values in entries:
        examples = filter(None, map(str.strip, re.split("[,;|]", values)))
        merged.setdefault(name.strip(), []).extend(examples)
    return merged
