"""The built-in pair finders, under the names that configs use."""

from spacy.util import registry

from . import PairFinder
from .auto import AutoFinder
from .given import given_pairs
from .parse import ParseFinder


@registry.misc("spacy_attr.AutoFinder.v1")
def make_auto_finder() -> PairFinder:
    """The parse where it can be trusted, and the bundled network elsewhere."""
    return AutoFinder()


@registry.misc("spacy_attr.ParseFinder.v1")
def make_parse_finder() -> PairFinder:
    """Rules over the Doc's parse, and nothing else."""
    return ParseFinder()


@registry.misc("spacy_attr.GivenPairs.v1")
def make_given_pairs() -> PairFinder:
    """The pairs stored on the Doc."""
    return given_pairs
