"""The folders that workflow steps share, and the reader of their own tables."""

import csv
import os
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
ASSETS = ROOT / "assets"
CACHE = ROOT / "cache"
CONFIGS = ROOT / "configs"
CORPUS = ROOT / "corpus"
METRICS = ROOT / "metrics"
TRAINING = ROOT / "training"


def data_folder() -> Path:
    """The public data: `SPACY_ATTR_DATA`, or else where `spacy project assets` puts it."""
    return Path(os.environ.get("SPACY_ATTR_DATA") or ASSETS / "public")


def data_file(name: str) -> Path:
    """A file or folder of the public data, which must exist."""
    path = data_folder() / name
    if not path.exists():
        raise SystemExit(
            f"{path} is missing. docs/workflows.md says where to get it; point SPACY_ATTR_DATA "
            "at the folder that holds it."
        )
    return path


def optional_file(name: str) -> Path | None:
    """A list or dev set that has no download address. If it is missing, a note says so."""
    path = data_folder() / name
    if not path.exists():
        print(f"Skipping {name}, which is not in {data_folder()}.", file=sys.stderr)
    return path if path.exists() else None


def wordnet_folder() -> Path:
    """WordNet 3.0's database files: `WNSEARCHDIR`, or else where Debian puts them."""
    return Path(os.environ.get("WNSEARCHDIR") or "/usr/share/wordnet")


def read_rows(path: Path) -> list[dict[str, str]]:
    """The rows of a tab-separated file with a header."""
    with path.open(encoding="utf8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
