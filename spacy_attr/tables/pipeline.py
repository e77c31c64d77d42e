"""The pipeline that a language, a saved model and an inventory stand for."""

import traceback
from io import BufferedReader
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..attributes.inventory import InventorySetting
from ..categories.taxonomy import CategorySetting
from ..lang import bundled_languages

TAGGER = "head_noun_tagger"
SELECTOR = "attribute_selector"
CATEGORIZER = "product_categorizer"

_KINDS = {TAGGER: "heads", SELECTOR: "attributes"}


def load_pipeline(
    model: str | None = None,
    lang: str | None = None,
    inventory: InventorySetting | None = None,
    *,
    heads: bool = True,
) -> Language:
    """A saved or blank pipeline, with the language's bundled pipes where it lacks its own."""
    nlp = load_base(model, lang)
    for factory, kind in _KINDS.items():
        name = find_name(nlp, factory)
        if factory == TAGGER and not heads:
            if name:
                nlp.remove_pipe(name)
        elif name is None and nlp.lang in bundled_languages(kind):
            nlp.add_pipe(factory)
    selector = find_pipe(nlp, SELECTOR)
    if selector is None:
        if inventory is not None or not heads:
            raise ValueError(missing_model(nlp, SELECTOR))
        if find_pipe(nlp, TAGGER) is None:
            raise ValueError(missing_model(nlp, TAGGER))
    elif inventory is not None:
        selector.set_inventory(inventory)
    return nlp


def set_categories(nlp: Language, categories: CategorySetting) -> None:
    """Make the pipeline's categorizer, or else the bundled one, choose from these."""
    pipe = find_pipe(nlp, CATEGORIZER)
    if pipe is None:
        if nlp.lang not in bundled_languages("categories"):
            raise ValueError(missing_model(nlp, CATEGORIZER))
        pipe = nlp.add_pipe(CATEGORIZER)
    pipe.set_categories(categories)


def load_base(model: str | None, lang: str | None) -> Language:
    """A saved pipeline as it is, or else a blank one, in English by default."""
    if model is None:
        try:
            return spacy.blank(lang or "en")
        except ImportError as error:
            raise ValueError(
                f"spaCy cannot start the language {lang!r}. Give a code such as en or it. {error}"
            ) from error
    try:
        nlp = spacy.load(model)
    except Exception as error:  # Each of spaCy's readers fails in a way of its own.
        raise ValueError(_explain_failed_load(model, error)) from error
    if lang not in (None, nlp.lang):
        raise ValueError(f"The pipeline {model} is for {nlp.lang!r}, not {lang!r}.")
    return nlp


def find_names(nlp: Language, factory: str) -> list[str]:
    """The names of the pipeline's active pipes from this factory."""
    return [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory == factory]


def find_name(nlp: Language, factory: str) -> str | None:
    """The name of the pipeline's last active pipe from this factory."""
    return next(reversed(find_names(nlp, factory)), None)


def find_pipe(nlp: Language, factory: str) -> Any:
    """The pipeline's pipe from this factory, or None."""
    name = find_name(nlp, factory)
    return nlp.get_pipe(name) if name else None


def missing_model(nlp: Language, factory: str) -> str:
    """The message for a pipeline that lacks a pipe which the job needs."""
    kind = {**_KINDS, CATEGORIZER: "categories"}[factory]
    return (
        f"There is no model of {kind} for {nlp.lang!r}, only for "
        f"{', '.join(bundled_languages(kind))}. Make one with `spacy-attr train`, and give it as "
        "the model."
    )


def _explain_failed_load(model: str, error: Exception) -> str:
    """spaCy's errors seldom name the file, but the calls that led to them hold its path."""
    folder = Path(model).resolve()
    frames = traceback.walk_tb(error.__traceback__)
    values = [value for frame, _ in frames for value in frame.f_locals.values()]
    paths = [Path(str(v.name)) if isinstance(v, BufferedReader) else v for v in values]
    inside = [path for path in paths if isinstance(path, Path) and folder in path.resolve().parents]
    where = f" Reading {inside[-1]} failed." if inside else ""
    # numpy takes a damaged array for a pickle, and goes on to advise unpickling it.
    cause = (
        "It is no array." if "allow_pickle" in str(error) else f"{type(error).__name__}: {error}"
    )
    return f"Cannot load the pipeline {model}.{where} {cause}"
