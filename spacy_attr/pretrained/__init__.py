"""The bundled weights: a folder a language, holding one archive a model."""

from pathlib import Path

ROOT = Path(__file__).parent


def bundled_path(lang: str, kind: str) -> Path:
    """Where the archive of one kind ("words", "heads" ...) lies for a language."""
    return ROOT / lang / f"{kind}.npz"


def bundled_languages(kind: str) -> list[str]:
    """The languages that have an archive of this kind."""
    return sorted(path.parent.name for path in ROOT.glob(f"*/{kind}.npz"))
