"""The endless stream of episodes that the bundled selector is trained on."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from spacy_attr.formats.pairs import make_gold_doc, read_pair_rows

from ..paths import data_file
from . import sources
from .episodes import Sampler

# These inventories of assets/inventories never reach training. They measure new names.
DEV_INVENTORIES = (
    "book",
    "camera",
    "hotel",
    "mobile_app",
    "symptoms",
    "wine",
    "womenswear_catalogue",
)


@cache
def training_families() -> tuple[sources.Family, ...]:
    """The general, WordNet, Shopify and noun-kind families, then those of the domains."""
    general = sources.general_family()
    nouns = [pair.noun for pair in general.pairs]
    heiplas = read_pair_rows(data_file("heiplas/HeiPLAS-dev.txt"))
    domains = sources.domain_families()
    return (
        general,
        sources.wordnet_family(heiplas),
        sources.shopify_family(nouns),
        sources.kinds_family(),
        *(family for name, family in domains.items() if name not in DEV_INVENTORIES),
    )


@registry.readers("attribute_episodes.v1")
def make_episode_reader(seed: int) -> Callable[[Language], Iterator[Example]]:
    return partial(_read_episodes, seed)


def _read_episodes(seed: int, nlp: Language) -> Iterator[Example]:
    general, wordnet, shopify, kinds, *domains = training_families()
    for inventory, pairs in Sampler(general, wordnet, shopify, kinds, domains, seed):
        doc = make_gold_doc(nlp, pairs, inventory)
        yield Example(doc, doc)
