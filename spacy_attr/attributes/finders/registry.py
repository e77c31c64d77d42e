"""The built-in pair finders, under the names that configs use."""

from spacy.util import registry

from . import OwnFinder, PairFinder
from .parse import ParseFinder


@registry.misc("spacy_attr.AutoFinder.v1")
def make_auto_finder(lang: str | None = None) -> OwnFinder:
    """The model's own finder, or the parse rules if it has none."""
    return OwnFinder(lang, or_parse=True)


@registry.misc("spacy_attr.ParseFinder.v1")
def make_parse_finder() -> PairFinder:
    """Rules over the Doc's parse, and nothing else."""
    return ParseFinder()


@registry.misc("spacy_attr.TrainedFinder.v1")
def make_trained_finder(lang: str | None = None) -> OwnFinder:
    """The model's own finder, and nothing else."""
    return OwnFinder(lang, or_parse=False)
