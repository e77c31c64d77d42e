"""Output that appears whole or not at all, and never in place of an input."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Where to write a file or folder, which takes the place of `path` if all goes well."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".spacy-attr-", dir=path.parent) as folder:
        new = Path(folder, "new")
        yield new
        if new.is_file():
            with new.open("ab") as file:
                os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, new)
        old = Path(folder, "old")
        try:
            if new.is_dir() and path.is_dir():
                path.replace(old)
            new.replace(path)
        finally:
            if old.exists() and not path.exists():
                old.replace(path)


def check_output(path: Path, inputs: Iterable[Path | None], *, folder: bool = False) -> None:
    """Refuse an output that would replace one of the inputs, or that cannot be written."""
    if not path.resolve().parent.is_dir():
        raise ValueError(f"There is no folder {path.parent} to write {path.name} in.")
    if not path.exists():
        return
    for source in inputs:
        if source is not None and source.exists():
            real = source.resolve()
            if path.samefile(source) or any(map(path.samefile, real.parents)):
                raise ValueError(
                    f"Writing {path} would replace the input {source}. Choose another."
                )
    if not (path.is_dir() if folder else path.is_file()):
        raise ValueError(f"{path} exists, and is not a {'folder' if folder else 'plain file'}.")
