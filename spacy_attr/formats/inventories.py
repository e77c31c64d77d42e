"""An inventory of attributes, read from a user's file."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import srsly
from pydantic_core import from_json

from ..attributes.inventory import Inventory
from ..tables.columns import find_columns, has_columns
from ..tables.files.reading import TEXT, format_of, read_table
from ..tables.files.text import TextFile, read_lines

_HEADINGS = ("attribute", "attributes", "aspect", "aspects")
_NAMES = (*_HEADINGS, "label", "name")
_EXAMPLES = ("examples", "example", "values")

_BULLET = re.compile(r"^(?:[-*•]|\d{1,5}[.)])\s+")
_SEPARATOR = re.compile("[,;|]")


def read_inventory(path: Path) -> dict[str, list[str]]:
    """Attribute names and their example values.

    Text has `NAME` or `NAME: value, value` on each line, or just names in one. JSON and YAML have
    a list or a mapping, and a table an `attribute` column and perhaps an `examples` one.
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
    text = "".join(TextFile(path))
    try:
        setting = from_json(text) if path.suffix.lower() == ".json" else srsly.yaml_loads(text)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    if not isinstance(setting, list | dict):
        raise ValueError(f"{path} must hold a list of names, or a mapping of names to examples.")
    return setting


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    lines = {n: _BULLET.sub("", line.strip()) for n, line in read_lines(path) if line.strip()}
    for place, (number, line) in enumerate(lines.items()):
        if place == 0 and len(lines) > 1 and _is_header(line):
            continue
        names = _split(line)
        # Names side by side are a whole file on one line, or are told from values by capitals.
        only_names = len(names) == 1 or len(lines) == 1 or line.isupper()
        if ":" in line or ("\t" in line and (len(lines) > 1 or _SEPARATOR.search(line))):
            name, values = re.split("[:\t]", line, maxsplit=1)
            yield name, values
        elif only_names:
            yield from ((name, "") for name in names)
        else:
            raise ValueError(
                f"{path}, line {number}: {line[:60]!r} could be several attributes, or one with "
                "its examples. Write each on a line of its own, as NAME or NAME: value, value."
            )


def _is_header(line: str) -> bool:
    first, *others = _split(line.replace(":", ",")) or [""]
    if others:
        return has_columns([first], [_NAMES]) and has_columns(others, [_EXAMPLES])
    return has_columns([first], [_HEADINGS])


def _split(text: str) -> list[str]:
    parts = (part.strip().removeprefix('"') for part in re.split("[,;|\t]", text))
    # A quote after a digit is an inch mark.
    return list(filter(None, (re.sub(r'(?<!\d)"$', "", part) for part in parts)))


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
        merged.setdefault(name.strip(), []).extend(_split(values))
    return merged
