"""The readers and callbacks of the training configs, which every way of training uses."""

from pathlib import Path


def config_path(name: str) -> Path:
    """One of the configs that users train with. A wheel has them inside, and a clone beside."""
    package = Path(__file__).parent.parent
    inside = package / "configs" / name
    return inside if inside.exists() else package.parent / "configs" / name
