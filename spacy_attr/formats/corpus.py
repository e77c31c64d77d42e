"""What the registered corpus readers share."""

from pathlib import Path


def corpus_path(path: str | None) -> Path:
    """A reader's `path` setting, which a config may leave null until the corpus is read."""
    if path is None:
        raise ValueError("No corpus was given. Set --paths.train and --paths.dev.")
    return Path(path)
