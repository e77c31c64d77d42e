"""An inventory of attributes, read from a user's file."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import srsly
from pydantic_core import from_json

from ..attributes.inventory import Inventory
from ..tables.cells import cell_text, column_values
from ..tables.columns import find_columns, fold_name, has_columns
from ..tables.files.reading import TEXT, format_of, read_table
from ..tables.files.text import TextFile, read_lines
from ..tables.inventories import CategoryInventories, Entries, category_key, check_one_form

_HEADINGS = ("attribute", "attributes", "aspect", "aspects")
_NAMES = (*_HEADINGS, "label", "name")
_EXAMPLES = ("examples", "values", "synonyms")
# A cell of such a column is one value, whatever commas it holds.
_EXAMPLE = ("example", "value", "synonym")
_CANONICAL = ("canonical", "canonical value", "canonical_value")
_CATEGORY = ("category",)

_BULLET = re.compile(r"^(?:[-*•]|\d{1,5}[.)])\s+")
_SEPARATOR = re.compile("[,;|]")
_CLOSING = re.compile(r"([^:\t=]+)=([^:\t]*)[:\t]?(.*)")


class _Row(NamedTuple):
    name: str
    examples: list[str]
    canonical: str = ""  # The examples are then its synonyms.
    category: str = ""


def read_inventory(path: str | Path) -> Entries | CategoryInventories:
    """Attribute names with their examples or closed lists, by category if the file has any.

    Text has `NAME`, `NAME: value, value` or `NAME = canonical: synonym, synonym` on each line. JSON
    and YAML have a list or a mapping. A table has an `attribute` column, and perhaps `examples`,
    `canonical` and `category`.
    """
    path = Path(path)
    if path.suffix.lower() not in (".json", ".yaml", ".yml"):
        rows = list(_lines(path) if format_of(path) == TEXT else _table_rows(path))
        setting = None
    elif _is_table(setting := _read_structured(path)):
        names = list(dict.fromkeys(key for record in setting for key in record))
        cells = ([record.get(name) for name in names] for record in setting)
        rows, setting = list(_rows(path, list(map(str, names)), cells)), None
    try:
        return _gather(rows) if setting is None else Inventory(_numbers_as_text(setting)).entries
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: {error}") from error


def _read_structured(path: Path) -> Any:
    text = "".join(TextFile(path))
    try:
        setting = from_json(text) if path.suffix.lower() == ".json" else srsly.yaml_loads(text)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    if not isinstance(setting, list | dict):
        raise ValueError(f"{path} must hold a list of names, or a mapping of names to examples.")
    return setting


def _is_table(setting: list | dict) -> bool:
    return bool(setting) and all(isinstance(item, dict) for item in setting)


def _numbers_as_text(setting: Any, depth: int = 3) -> Any:
    """Sizes such as 38 are written without quotes."""
    if isinstance(setting, dict) and depth:
        return {_numbers_as_text(k, 0): _numbers_as_text(v, depth - 1) for k, v in setting.items()}
    if isinstance(setting, list) and depth:
        return [_numbers_as_text(item, 0) for item in setting]
    return str(setting) if type(setting) in (int, float) else setting


def _lines(path: Path) -> Iterator[_Row]:
    lines = {n: _BULLET.sub("", line.strip()) for n, line in read_lines(path) if line.strip()}
    for place, (number, line) in enumerate(lines.items()):
        if place == 0 and len(lines) > 1 and _is_header(line):
            if has_columns(_split(line), [(*_CANONICAL, *_CATEGORY)]):
                yield from _table_rows(path, "csv")
                return
            continue
        names = _split(line)
        # Names side by side are a whole file on one line, or are told from values by capitals.
        only_names = len(names) == 1 or len(lines) == 1 or line.isupper()
        if closing := _CLOSING.fullmatch(line):
            name, values, synonyms = closing[1], _split(closing[2]), _split(closing[3])
            if not values or (synonyms and len(values) > 1):
                raise ValueError(
                    f"{path}, line {number}: write {line[:60]!r} as NAME = value, value or as "
                    "NAME = value: synonym, synonym."
                )
            yield from (_Row(name, synonyms, value) for value in values)
        elif ":" in line or ("\t" in line and (len(lines) > 1 or _SEPARATOR.search(line))):
            name, examples = re.split("[:\t]", line, maxsplit=1)
            yield _Row(name, _split(examples))
        elif only_names:
            yield from (_Row(name, []) for name in names)
        else:
            raise ValueError(
                f"{path}, line {number}: {line[:60]!r} could be several attributes, or one with "
                "its examples. Write each on a line of its own, as NAME or NAME: value, value."
            )


def _is_header(line: str) -> bool:
    cells = _split(line.replace(":", ","))
    if len(cells) > 1:
        return has_columns(cells, [_NAMES, (*_EXAMPLES, *_EXAMPLE, *_CANONICAL)]) or has_columns(
            cells, [_HEADINGS, _CATEGORY]
        )
    return has_columns(cells, [_HEADINGS])


def _split(text: str) -> list[str]:
    parts = (part.strip().removeprefix('"') for part in re.split("[,;|\t\n]", text))
    # A quote after a digit is an inch mark.
    return list(filter(None, (re.sub(r'(?<!\d)"$', "", part) for part in parts)))


def _table_rows(path: Path, kind: str | None = None) -> Iterator[_Row]:
    table = read_table(path, [_NAMES], kind=kind)
    cells = (row for batch in table.batches() for row in zip(*map(column_values, batch.columns)))
    return _rows(path, table.names, cells)


def _rows(path: Path, names: list[str], records: Iterable[Any]) -> Iterator[_Row]:
    places = [
        find_columns(path, names, [aliases])[0]
        if aliases is _NAMES or has_columns(names, [aliases])
        else None
        for aliases in (_NAMES, _CANONICAL, _CATEGORY, _EXAMPLE, _EXAMPLES)
    ]
    for record in records:
        *cells, listed = (None if place is None else record[place] for place in places)
        name, canonical, category, example = (cell_text(cell).strip() for cell in cells)
        examples = (
            list(map(cell_text, listed)) if isinstance(listed, list) else _split(cell_text(listed))
        )
        examples += filter(None, map(str.strip, example.split("|")))
        if name:
            yield _Row(name, examples, canonical, category)
        elif examples or canonical:
            raise ValueError(
                f"{path}: the row of {canonical or examples[0]!r} names no attribute. Repeat the "
                "attribute's name on each of its rows."
            )


def _gather(rows: Iterable[_Row]) -> Entries | CategoryInventories:
    """A name may have several rows, each with more of its values."""
    spellings: dict[str, str] = {}
    found: dict[str, dict[str, dict[str, list[str]]]] = {"": {}}
    for name, examples, canonical, category in rows:
        name = spellings.setdefault(fold_name(name), name.strip())
        values = found.setdefault(category_key(category), {}).setdefault(name, {})
        values.setdefault(canonical, []).extend(examples)
    settings: dict[str, Entries] = {category: {} for category in found}
    for category, attributes in found.items():
        for name, closed in attributes.items():
            examples = closed.pop("", [])
            check_one_form(name, [closed, examples])
            settings[category][name] = closed or examples
    shared = settings.pop("")
    return CategoryInventories(settings, shared) if settings else Inventory(shared).entries
