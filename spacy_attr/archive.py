"""The one file format for saved models: an .npz of plain arrays with a JSON header.

Nothing is pickled, and the zip's checksums catch a truncated or damaged file.
"""

import io
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

FORMAT_VERSION = 2

Arrays = dict[str, np.ndarray]


class Archive(NamedTuple):
    """JSON-safe settings, named arrays, and the format version that they were saved in."""

    header: dict[str, Any]
    arrays: Arrays
    version: int


def dump_archive(kind: str, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> bytes:
    """Serialise arrays, stamped with their kind and the format version."""
    stamped = json.dumps({**header, "kind": kind, "format": FORMAT_VERSION}, sort_keys=True)
    members: dict[str, Any] = {"header": pack_strings([stamped]), **arrays}
    buffer = io.BytesIO()
    np.savez(buffer, **members)
    return buffer.getvalue()


def load_archive(kind: str, source: Path | bytes) -> Archive:
    """Read an archive, refusing one that is damaged, of another kind or of a newer format."""
    where = "The saved data" if isinstance(source, bytes) else str(source)
    try:
        with (
            io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file,
            np.lib.npyio.NpzFile(file, allow_pickle=False) as members,
        ):
            arrays = {name: members[name] for name in members.files}
        header = json.loads(arrays.pop("header").tobytes())
        found_kind, version = header.pop("kind"), header.pop("format")
    except Exception as error:  # Damage shows as whatever zipfile, zlib or numpy trips over.
        raise ValueError(
            f"{where} is missing, truncated or damaged, so it cannot be read as spacy-attr's "
            f"{kind!r} model ({error}). Copy or save the pipeline again."
        ) from error
    if version > FORMAT_VERSION:
        raise ValueError(
            f"{where} has format version {version}, and this spacy-attr reads up to "
            f"{FORMAT_VERSION}. Upgrade spacy-attr."
        )
    if found_kind != kind:
        raise ValueError(f"{where} holds a {found_kind!r} model, where {kind!r} was expected.")
    return Archive(header, arrays, version)


def pack_strings(strings: Sequence[str]) -> np.ndarray:
    """Strings without line breaks, as one array of UTF-8 bytes."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), dtype=np.uint8)


def unpack_strings(packed: np.ndarray) -> list[str]:
    """The inverse of `pack_strings`."""
    return packed.tobytes().decode().split("\n")[:-1]
