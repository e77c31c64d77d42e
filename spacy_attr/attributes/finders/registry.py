"""The built-in pair finders, under the names that configs use."""

from spacy.util import registry

from . import PairFinder
from .auto import AutoFinder
from .parse import ParseFinder
from .trained import TrainedFinder


@registry.misc("spacy_attr.AutoFinder.v1")
def make_auto_finder(lang: str | None = None) -> PairFinder:
    """The parse where it can be trusted, and the bundled network elsewhere."""
    return AutoFinder(lang)


@registry.misc("spacy_attr.ParseFinder.v1")
def make_parse_finder() -> PairFinder:
    """Rules over the Doc's parse, and nothing else."""
    return ParseFinder()


@registry.misc("spacy_attr.TrainedFinder.v1")
def make_trained_finder(lang: str | None = None) -> PairFinder:
    """The bundled network, which ignores any parse."""
    return TrainedFinder(lang)
