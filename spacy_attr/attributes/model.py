"""The selector's architecture and compositions, as registered for configs."""

from collections.abc import Callable
from functools import partial

from spacy.util import registry
from thinc.api import Model

from ..layers.compositions import (
    Composition,
    Dilation,
    FullAdditive,
    Multiplication,
    TensorProduct,
    WeightedAddition,
)
from ..layers.finder import FinderDesign
from ..layers.gated import Gated
from ..layers.ranker import LOSSES, Ranker
from ..network import wrap_network
from .kinds import N_FIELDS

MakeComposition = Callable[[int], Composition]


@registry.architectures("spacy_attr.AttributeRanker.v1")
def build_attribute_ranker(
    composition: MakeComposition,
    loss: str = "ranking",
    scale: float = 10.0,
    key_hidden: int = 0,
    dropout: float = 0.0,
    finder_width: int = 80,
    finder_hidden: int = 80,
    finder_depth: int = 2,
    finder_affix_rows: int = 32_768,
    finder_dropout: float = 0.2,
) -> Model:
    """Find values, and rank attributes by the cosine of their vectors with the composed phrase.

    loss: "mse" to the attribute's vector (the paper), or "ranking", a softmax over the cosines.
    scale: what scores are multiplied by before the softmax.
    key_hidden: hidden units that adapt the names and learn NONE under "ranking"; 0 for none.
    dropout: on the attribute names.
    finder_*: the sizes of a finder that is trained from scratch.
    """
    if loss not in LOSSES:
        raise ValueError(f"Unknown loss {loss!r}. Choose from {', '.join(LOSSES)}.")
    build = partial(
        Ranker,
        composition=composition,
        loss=loss,
        scale=scale,
        key_hidden=key_hidden,
        dropout=dropout,
    )
    function = getattr(composition, "func", composition)
    finder = FinderDesign(
        n_fields=N_FIELDS,
        width=finder_width,
        hidden=finder_hidden,
        depth=finder_depth,
        affix_rows=finder_affix_rows,
        dropout=finder_dropout,
    )
    return wrap_network(f"ranker({getattr(function, '__name__', 'custom')})", build, finder=finder)


@registry.misc("spacy_attr.Adjective.v1")
def make_adjective() -> MakeComposition:
    return partial(WeightedAddition, alpha=1.0, beta=0.0)


@registry.misc("spacy_attr.Noun.v1")
def make_noun() -> MakeComposition:
    return partial(WeightedAddition, alpha=0.0, beta=1.0)


@registry.misc("spacy_attr.Addition.v1")
def make_addition() -> MakeComposition:
    return partial(WeightedAddition, alpha=1.0, beta=1.0)


@registry.misc("spacy_attr.WeightedAddition.v1")
def make_weighted_addition(alpha: float = 0.88, beta: float = 0.12) -> MakeComposition:
    return partial(WeightedAddition, alpha=alpha, beta=beta)


@registry.misc("spacy_attr.Multiplication.v1")
def make_multiplication() -> MakeComposition:
    return Multiplication


@registry.misc("spacy_attr.AdjectiveDilation.v1")
def make_adjective_dilation(factor: float = 2.0) -> MakeComposition:
    return partial(Dilation, along_noun=False, factor=factor)


@registry.misc("spacy_attr.NounDilation.v1")
def make_noun_dilation(factor: float = 2.0) -> MakeComposition:
    return partial(Dilation, along_noun=True, factor=factor)


@registry.misc("spacy_attr.FullAdditiveNoun.v1")
def make_full_additive_noun() -> MakeComposition:
    return partial(FullAdditive, weight_adjective=False, weight_noun=True)


@registry.misc("spacy_attr.FullAdditiveAdjective.v1")
def make_full_additive_adjective() -> MakeComposition:
    return partial(FullAdditive, weight_adjective=True, weight_noun=False)


@registry.misc("spacy_attr.FullAdditive.v1")
def make_full_additive(beta: float = 1.0, dropout: float = 0.0) -> MakeComposition:
    return partial(
        FullAdditive, weight_adjective=True, weight_noun=True, beta=beta, dropout=dropout
    )


@registry.misc("spacy_attr.TensorProduct.v1")
def make_tensor_product() -> MakeComposition:
    return TensorProduct


@registry.misc("spacy_attr.Gated.v1")
def make_gated(
    hidden: int = 384, dropout: float = 0.2, noun_share: float = 0.6, attribute_share: float = 0.1
) -> MakeComposition:
    return partial(
        Gated,
        hidden=hidden,
        dropout=dropout,
        noun_share=noun_share,
        attribute_share=attribute_share,
    )
