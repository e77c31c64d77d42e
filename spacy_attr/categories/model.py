"""The categorizer's registered architecture."""

from functools import partial

from spacy.util import registry
from thinc.api import Model

from ..network import wrap_network
from .network import CategoryNetwork, Design


@registry.architectures("spacy_attr.CategoryMatcher.v1")
def build_category_model(
    *,
    width: int = Design.width,
    match_width: int = Design.match_width,
    word_hidden: int = Design.word_hidden,
    context: int = Design.context,
    dropout: float = Design.dropout,
) -> Model:
    """The defaults are those of the bundled weights."""
    design = Design(**locals())
    return wrap_network("category_matcher", partial(CategoryNetwork, design=design))
