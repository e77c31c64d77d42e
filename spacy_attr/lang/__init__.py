"""A folder a language, holding its word lists, its weights and their model cards."""

from pathlib import Path

ROOT = Path(__file__).parent


def bundled_path(lang: str, kind: str) -> Path:
    """Where the archive of one kind ("words", "heads" ...) lies for a language."""
    return ROOT / lang / f"{kind}.npz"


def bundled_languages(kind: str) -> list[str]:
    """The languages that have an archive of this kind."""
    return sorted(path.parent.name for path in ROOT.glob(f"*/{kind}.npz"))


def read_list(lang: str | None, name: str) -> list[str]:
    """The lines of one of a language's lists, or none if it has no such list."""
    path = ROOT / str(lang) / f"{name}.txt"
    return path.read_text(encoding="utf8").splitlines() if path.exists() else []
