"""Users' files: a list of categories, and titles with a filled category column."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..tables.cells import cell_text, column_values
from ..tables.columns import DEFAULT_COLUMNS, find_columns, has_columns
from ..tables.files.docbin import read_docbin
from ..tables.files.reading import TEXT, format_of, read_table
from ..tables.files.text import read_lines
from .taxonomy import Taxonomy, levels

_NAMES = ("category", "categories", "path")
_EXAMPLES = ("example", "examples", "title")
# Shopify's lines begin with an id, and so do Google's under the heading that names their version.
_SHOPIFY_ID = re.compile(r"^gid://shopify/\S+\s*: ")
_GOOGLE_ID, _GOOGLE_HEADING = re.compile(r"^\d+ - "), "# Google_Product_Taxonomy_Version"


def read_categories(path: str | Path) -> list[str] | dict[str, list[str]]:
    """The value for the `categories` setting: a list, or a dict if the file has example titles.

    Text has a name or path on each line, or is Shopify's or Google's taxonomy as published. A table
    has a `category` column, and perhaps an example title on each row under `example` or `title`.
    """
    path = Path(path)
    if not path.is_file():
        raise ValueError(f"There is no file of categories at {path}.")
    entries: dict[str, list[str]] = {}
    for name, example in _lines(path) if format_of(path) == TEXT else _rows(path):
        entries.setdefault(name, []).extend([example] if example else [])
    if not entries:
        raise ValueError(f"{path} lists no category.")
    try:
        entries = Taxonomy(entries).entries
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    return entries if any(entries.values()) else list(entries)


def read_categorized(
    path: Path, nlp: Language, column: str | None, category_column: str
) -> Iterator[Doc]:
    """A gold Doc for each row of a table, where an empty cell is unknown; or a DocBin's Docs."""
    if format_of(path) == "spacy":
        return read_docbin(path, nlp)
    if path.is_file() and format_of(path) == TEXT:
        raise ValueError(f"{path} is plain text. Give a table with a {category_column!r} column.")
    table = read_table(path, [[column] if column else DEFAULT_COLUMNS, [category_column]])
    if len(set(table.found)) < 2:
        raise ValueError(f"A column of {path} is named twice. Give each column one role.")
    return (make_gold_doc(nlp, *cells) for cells in table.cells())


def make_gold_doc(nlp: Language, title: str, category: str) -> Doc:
    """A title with its category in `doc.cats`, unless either is blank."""
    doc = nlp.make_doc(title)
    if title.strip() and levels(category):
        doc.cats = {" ".join(category.split()): 1.0}
    return doc


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    identifier = _SHOPIFY_ID
    for _, line in read_lines(path):
        line = line.strip()
        if line.startswith(_GOOGLE_HEADING):
            identifier = _GOOGLE_ID
        elif line and not f"{line} ".startswith("# "):
            yield identifier.sub("", line), ""


def _rows(path: Path) -> Iterator[tuple[str, str]]:
    table = read_table(path, [_NAMES])
    wanted = [_NAMES, _EXAMPLES] if has_columns(table.names, [_EXAMPLES]) else [_NAMES]
    places = find_columns(path, table.names, wanted)
    for batch in table.batches():
        for cells in zip(*(column_values(batch.columns[place]) for place in places)):
            name, *example = (" ".join(cell_text(cell).split()) for cell in cells)
            if name:
                yield name, "".join(example)
