"""The tagger's registered architecture."""

from functools import partial

from spacy.util import registry
from thinc.api import Model

from ..network import wrap_network
from .network import Design, HeadNetwork


@registry.architectures("spacy_attr.HeadBiLSTM.v1")
def build_head_model(
    *,
    characters: bool = True,
    gazetteer: bool = True,
    crf: bool = True,
    lexicon: bool = False,
    spacing: bool = False,
    pieces: bool = False,
    after_tag: bool = False,
    repeats: bool = False,
    char_width: int = 30,
    char_hidden: int = 50,
    affix_rows: int = 0,
    word_hidden: int = 0,
    word_width: int = 0,
    hidden: int = 120,
    dropout: float = 0.5,
    input_dropout: float = 0.0,
) -> Model:
    """The BiLSTM tagger. The defaults are the best model of Magnini et al. (2018)."""
    design = Design(**locals())
    if not (0 <= dropout < 1 and 0 <= input_dropout < 1):
        raise ValueError("`dropout` and `input_dropout` must be at least 0 and below 1.")
    if bool(word_hidden) != bool(word_width):
        raise ValueError("`word_hidden` and `word_width` go together: set both, or neither.")
    return wrap_network("head_bilstm", partial(HeadNetwork, design=design))


@registry.architectures("spacy_attr.BundledHeadBiLSTM.v1")
def build_bundled_head_model() -> Model:
    """The architecture that the weights come with, or from scratch that of the bundled ones."""
    model = build_head_model(
        characters=False,
        lexicon=True,
        spacing=True,
        pieces=True,
        after_tag=True,
        repeats=True,
        affix_rows=16384,
        word_hidden=192,
        word_width=64,
        hidden=64,
        dropout=0.2,
        input_dropout=0.2,
    )
    model.attrs["follows_weights"] = True
    return model
