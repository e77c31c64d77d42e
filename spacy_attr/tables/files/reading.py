"""Open a table in the format that its extension names."""

import codecs
from pathlib import Path

from ..table import Table, Wanted
from .delimited import read_delimited
from .jsonl import read_jsonl
from .plain import read_folder, read_text_lines
from .text import find_encoding

TEXT = "txt"
INPUT_FORMATS = (TEXT, "csv", "tsv", "jsonl", "xlsx", "parquet")

_OTHER_NAMES = {"": TEXT, "text": TEXT, "tab": "tsv", "ndjson": "jsonl", "json": "jsonl"}


def format_of(path: Path) -> str:
    """The format that a file's extension names."""
    extension = path.suffix[1:].lower()
    return _OTHER_NAMES.get(extension, extension)


def read_table(
    path: Path,
    wanted: Wanted,
    *,
    kind: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Open a file, or a folder of text files. Plain text has no header, so ignores `wanted`."""
    if not path.exists():
        raise ValueError(f"There is no file or folder at {path}.")
    if path.is_dir():
        return read_folder(path, encoding)
    kind = kind or format_of(path)
    if kind not in INPUT_FORMATS:
        raise ValueError(f"Cannot read {path} as {kind}. Use one of {', '.join(INPUT_FORMATS)}.")
    if kind == "xlsx":
        from .xlsx import read_xlsx

        return read_xlsx(path, wanted, sheet)
    if kind == "parquet":
        from .parquet import read_parquet

        return read_parquet(path, wanted)
    codec = encoding or find_encoding(path)
    if kind == TEXT:
        table = read_text_lines(path, codec)
    else:
        table = (read_jsonl if kind == "jsonl" else read_delimited)(path, wanted, codec)
    if not encoding and not codecs.lookup(codec).name.startswith("utf"):
        table.notes.append(f"Read {path} as {codec}. If its accents look wrong, give --encoding.")
    return table
