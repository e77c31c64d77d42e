"""Open a table in the format that its extension names."""

import re
from pathlib import Path

from ..table import Table, Wanted
from .csv_reading import read_delimited
from .jsonl import read_json
from .plain import read_text_files, read_text_lines
from .text import TextFile, is_gzipped

TEXT = "txt"
INPUT_FORMATS = (TEXT, "csv", "tsv", "jsonl", "xlsx", "parquet")

_OTHER_NAMES = {
    **dict.fromkeys(("", "text"), TEXT),
    **dict.fromkeys(("ndjson", "json"), "jsonl"),
    **dict.fromkeys(("parq", "pq"), "parquet"),
    "tab": "tsv",
}


def format_of(path: Path) -> str:
    """The format that a file's extension names, before any .gz."""
    extension = (path.with_suffix("") if is_gzipped(path) else path).suffix[1:].lower()
    return _OTHER_NAMES.get(extension, extension)


def read_table(
    path: Path,
    wanted: Wanted,
    *,
    kind: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Open a file or a folder. Plain text has no header, so ignores `wanted`."""
    if not path.exists():
        raise ValueError(f"There is no file or folder at {path}.")
    if path.is_dir():
        return _read_folder(path, wanted, kind, encoding)
    kind = _OTHER_NAMES.get(kind, kind) if kind else format_of(path)
    if kind not in INPUT_FORMATS:
        raise ValueError(f"Cannot read {path} as {kind}. Use one of {', '.join(INPUT_FORMATS)}.")
    if kind == "xlsx":
        from .xlsx import read_xlsx

        return read_xlsx(path, wanted, sheet)
    if kind == "parquet":
        from .parquet import read_parquet

        return read_parquet(path, [path], wanted)
    file = TextFile(path, encoding)
    if kind == TEXT:
        table = read_text_lines(file)
    else:
        table = (read_json if kind == "jsonl" else read_delimited)(file, wanted)
    table.notes += file.notes
    separator = table.csv_style.separator if kind == "csv" else ","
    table.csv_style = table.csv_style._replace(separator=separator, byte_order_mark=file.needs_mark)
    return table


def _read_folder(folder: Path, wanted: Wanted, kind: str | None, encoding: str | None) -> Table:
    """The .txt files or the Parquet parts in a folder and below it, whichever are more."""
    visible = _files_below(folder, hidden=(".",))
    texts = [file for file in visible if file.suffix and format_of(file) == TEXT]
    # Spark and Hive keep their own notes, and unfinished parts, under names that start with _.
    parts = [
        file
        for file in _files_below(folder, hidden=(".", "_"))
        if format_of(file) == "parquet" or (kind == "parquet" and not file.suffix)
    ]
    if parts and kind != TEXT and (kind == "parquet" or len(parts) >= len(texts)):
        from .parquet import read_parquet

        if (folder / "_delta_log").exists() or any(folder.glob("metadata/*.metadata.json")):
            raise ValueError(
                f"{folder} is a Delta or Iceberg table, whose parts include deleted rows. Export "
                "it as Parquet, or use annotate_spark."
            )
        table = read_parquet(folder, sorted(parts, key=_with_numbers_by_value), wanted)
        table.files = parts
        n_others = sum(not file.name.startswith("_") for file in set(visible) - set(parts))
    elif texts:
        table = read_text_files(folder, texts, encoding)
        table.files, n_others = texts, len(visible) - len(texts)
    else:
        raise ValueError(f"The folder {folder} holds no .txt or .parquet file.")
    if n_others:
        table.notes.append(f"Skipped files of other kinds: {n_others:,}.")
    return table


def _files_below(folder: Path, hidden: tuple[str, ...]) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*")
        if file.is_file() and not any(p.startswith(hidden) for p in file.relative_to(folder).parts)
    )


def _with_numbers_by_value(path: Path) -> str:
    """A sort key that puts part-2 before part-10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.as_posix())
