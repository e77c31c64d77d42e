"""The registered corpus readers, and what a callback needs of the training that it is in."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry, resolve_dot_names

from ..categories.files import read_categorized
from ..formats import heads, pairs
from ..formats.values import Columns, read_values, settle_categories
from ..gold import is_marked
from ..pipe import BundledPipe

Corpus = Callable[[Language], Iterable[Example]]

# A streamed corpus may never end, so callbacks see only its start.
_STREAMED_EXAMPLES = 2_000


@registry.readers("spacy_attr.HeadCorpus.v1")
def make_head_corpus(path: str | None, unmarked: str | None = None) -> Corpus:
    """A corpus reader for anything that `read_heads` takes."""
    return partial(_read_heads, path, unmarked)


@registry.readers("spacy_attr.PairCorpus.v1")
def make_pair_corpus(
    path: str | None,
    unmarked: str | None = None,
    column: str | None = None,
    value_columns: list[str] | None = None,
    category_column: str | None = None,
) -> Corpus:
    """A corpus reader for labelled pairs, marked lines, and a shop's table with value columns."""
    columns = Columns(column, value_columns or (), category_column)
    columns.check()
    return partial(_read_values, path, unmarked, columns)


@registry.readers("spacy_attr.CategoryCorpus.v1")
def make_category_corpus(
    path: str | None, column: str | None = None, category_column: str = "category"
) -> Corpus:
    """A corpus reader for a table with a category column, or a DocBin with `cats`."""
    return partial(_read_categorized, path, column, category_column)


def make_selector_example(nlp: Language, gold: Doc) -> Example:
    """Marked values are to be found in the text, and other pairs are handed to the pipe."""
    return heads.make_example(nlp, gold) if is_marked(gold) else pairs.make_example(gold)


def read_corpus(nlp: Language, part: str) -> list[Example]:
    """The examples of the "train" or "dev" corpus that the pipeline's config names."""
    config = nlp.config.interpolate()
    (corpus,) = resolve_dot_names(config, [config["training"][f"{part}_corpus"]])
    is_streamed = config["training"]["max_epochs"] == -1
    return list(islice(corpus(nlp), _STREAMED_EXAMPLES if is_streamed else None))


def trained_pipes(nlp: Language) -> dict[str, Any]:
    """Our pipes that the pipeline's training updates, by name."""
    frozen = nlp.config["training"]["frozen_components"]
    return {
        name: pipe
        for name, pipe in nlp.components
        if isinstance(pipe, BundledPipe) and name not in frozen
    }


def _read_heads(path: str | None, unmarked: str | None, nlp: Language) -> Iterator[Example]:
    return (heads.make_example(nlp, doc) for doc in heads.read_heads(_given(path), nlp, unmarked))


def _read_values(
    path: str | None, unmarked: str | None, columns: Columns, nlp: Language
) -> Iterator[Example]:
    docs = list(read_values(_given(path), nlp, unmarked, columns))
    settle_categories(docs)
    return (make_selector_example(nlp, doc) for doc in docs)


def _read_categorized(
    path: str | None, column: str | None, category_column: str, nlp: Language
) -> Iterator[Example]:
    docs = read_categorized(_given(path), nlp, column, category_column)
    return (heads.make_example(nlp, doc) for doc in docs if doc.cats)


def _given(path: str | None) -> Path:
    """A config may leave the path null until the corpus is read."""
    if path is None:
        raise ValueError("No corpus was given. Set --paths.train and --paths.dev.")
    return Path(path)
