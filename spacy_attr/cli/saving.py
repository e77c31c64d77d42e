"""Saves a trained pipeline, never at the cost of a component or file that is in its folder."""

import filecmp
import tempfile
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import load_config

from ..pipe import SHARED_TABLES, BundledPipe
from ..tables.files.atomic import atomic_path


def check_replaceable(folder: Path, nlp: Language, trained: str) -> None:
    """Refuse, before the training, a folder that `save_pipeline` would refuse after it."""
    if any(folder.glob("*")):
        with tempfile.TemporaryDirectory(prefix="spacy-attr-") as scratch:
            nlp.to_disk(scratch)
            _check_nothing_lost(folder, Path(scratch), nlp, trained)


def save_pipeline(folder: Path, nlp: Language, trained: str) -> None:
    """Put the pipeline in the folder's place. Of its components, only `trained` may change."""
    with atomic_path(folder) as new:
        nlp.to_disk(new)
        _check_nothing_lost(folder, new, nlp, trained)


def _check_nothing_lost(old: Path, new: Path, nlp: Language, trained: str) -> None:
    old_pipes, new_pipes = _factories(old), _factories(new)
    lost = [
        f"the component {name!r}"
        for name, factory in old_pipes.items()
        if new_pipes.get(name) != factory
        or (name != trained and _differs(old, new, name) and not _is_resaved(old, nlp, name))
    ]
    if old_pipes and _differs(old, new, "vocab/vectors"):
        lost.append("word vectors")
    if lost:
        raise ValueError(
            f"{old} holds {' and '.join(lost)}, which this run would lose. To build on that "
            f"pipeline, give --model {old} and a new --output. To replace it, delete {old} first."
        )
    # The word tables that are still needed are written again, perhaps in another place.
    ours = [name for name, pipe in nlp.components if isinstance(pipe, BundledPipe)]
    tables = {Path(name, "words.npz") for name in ours}
    tables |= {path.relative_to(old) for path in (old / SHARED_TABLES).glob("*.npz")}
    for name in _names(old):
        if not (old_pipes and ((new / name).exists() or name in tables)):
            raise ValueError(
                f"{old} holds other files, such as {name}, which this run would lose. Move them "
                f"out, or name a new --output. To replace them, delete {old} first."
            )


def _is_resaved(old: Path, nlp: Language, name: str) -> bool:
    """Whether one of our pipes is the same as in a folder that has it in an earlier format."""
    pipe = nlp.get_pipe(name)
    if not isinstance(pipe, BundledPipe):
        return False
    try:
        saved: Any = spacy.load(old, enable=name).get_pipe(name)
    except Exception:  # What cannot be read cannot be shown to be the same.
        return False
    return saved.dump_model() == pipe.dump_model()


def _factories(folder: Path) -> dict[str, str | None]:
    """Each component of a saved pipeline. None are found in what is not one."""
    try:
        components = load_config(folder / "config.cfg")["components"]
        factories = {name: settings.get("factory") for name, settings in components.items()}
    except Exception:  # A missing or damaged config fails in many ways.
        return {}
    return factories if (folder / "meta.json").exists() else {}


def _differs(old: Path, new: Path, name: str) -> bool:
    """Whether any file at or below this name would be gone or changed."""
    files = [Path(name), *(name / below for below in _names(old / name))]
    return any(
        not ((new / file).is_file() and filecmp.cmp(old / file, new / file, shallow=False))
        for file in files
        if (old / file).is_file()
    )


def _names(folder: Path) -> list[Path]:
    return sorted(path.relative_to(folder) for path in folder.rglob("*"))
