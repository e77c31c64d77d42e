"""What the commands read: a table from a file or a pipe, and an inventory."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from ..attributes.inventory import InventorySetting
from ..attributes.named import NAMED_INVENTORIES
from ..formats.inventories import read_inventory
from ..tables.files.reading import TEXT, format_of, read_table
from ..tables.inventories import CategoryInventories
from ..tables.table import Table, Wanted
from .messages import say
from .options import InputFormat


@contextmanager
def open_table(
    source: Path | None,
    wanted: Wanted,
    kind: InputFormat | None,
    *,
    named: bool,
    encoding: str | None,
    sheet: str | None,
) -> Iterator[Table]:
    """The input as a table. Text is a table too if its columns are `named`, and else lines."""
    source = None if source == Path("-") else source
    name = kind.value if kind else None
    if not (name or (source and source.is_dir())):
        name = format_of(source) if source else TEXT
        name = "csv" if name == TEXT and named else name
    with _as_file(source) as path:
        table = read_table(path, wanted, kind=name, encoding=encoding, sheet=sheet)
        if len(table.found) != len(wanted):
            raise ValueError("Plain text has only one column. To name several, give a table.")
        for note in table.notes:
            say(note.replace(str(path), str(source or "standard input")))
        yield table


def name_of(source: Path | None) -> str:
    """What a page or a message calls the input."""
    return source.absolute().name if source and source != Path("-") else "standard input"


def check_not_standard_input(output: Path) -> None:
    """Refuse an output file that the shell has opened as the input."""
    with suppress(OSError):
        if os.path.samestat(os.fstat(sys.stdin.fileno()), output.stat()):
            raise ValueError(f"Writing {output} would replace the input. Choose another name.")


def resolve_inventory(setting: str | None) -> InventorySetting | None:
    """The inventory that --inventory names, with the attributes of all its categories."""
    inventory = resolve_inventories(setting)
    return inventory.merged() if isinstance(inventory, CategoryInventories) else inventory


def resolve_inventories(setting: str | None) -> InventorySetting | CategoryInventories | None:
    """The inventory that --inventory names, or one for each category."""
    if setting is None or setting in NAMED_INVENTORIES:
        return setting
    if not Path(setting).is_file():
        raise ValueError(
            f"The inventory {setting!r} is neither a file nor one of "
            f"{', '.join(NAMED_INVENTORIES)}. For your own, write a name on each line of a file."
        )
    return read_inventory(Path(setting))


@contextmanager
def _as_file(source: Path | None) -> Iterator[Path]:
    """Readers go through a file twice, so a pipe is copied to disk first."""
    if source is not None and (source.is_file() or source.is_dir() or not source.exists()):
        yield source
        return
    if source is None and sys.stdin.isatty():
        say("Reading lines from the keyboard. End with Ctrl-D (Ctrl-Z on Windows).")
    with tempfile.TemporaryDirectory(prefix="spacy-attr-") as folder:
        path = Path(folder, "input")
        stream = nullcontext(sys.stdin.buffer) if source is None else source.open("rb")
        with stream as piped, path.open("wb") as file:
            # Not copyfileobj, which reads on past the first Ctrl-D at a terminal.
            file.writelines(iter(piped.read1, b""))  # type: ignore[union-attr]
        try:
            yield path
        except ValueError as error:
            raise ValueError(
                str(error).replace(str(path), str(source or "standard input"))
            ) from error
