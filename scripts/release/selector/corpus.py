"""The endless stream of episodes that the bundled selector is trained on."""

import csv
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from random import Random
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from spacy_attr.attributes.kinds import TYPE_KIND
from spacy_attr.formats.marks import make_marked_doc
from spacy_attr.formats.pairs import make_gold_doc, read_pair_rows
from spacy_attr.gold import NONE
from spacy_attr.words.sources import bundled_words

from ...data import pairs as sources
from ...data import reviews, titles
from ...data.labels import Labelled, read_with_text, read_written, text_hash
from ...data.rewriting import join
from ...data.shopify import shopify_values
from ...data.tasteset import ingredient_lines
from ...paths import CACHE, data_file
from .pair_episodes import PairSampler
from .prose_episodes import ProseSampler
from .schema import Episode
from .shop_episodes import ShopSampler
from .title_episodes import TitleSampler

TAUGHT_TITLES = CACHE / "teacher" / "en-titles.jsonl"
# A step has this many episodes of ready-made pairs, and then this many of text.
PAIR_EPISODES, TEXT_EPISODES = 3, 9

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


@registry.readers("held_out_titles.v1")
def make_dev_reader() -> Callable[[Language], list[Example]]:
    return held_out_examples


@registry.callbacks("calibrate_on_titles.v1")
def make_calibration() -> Callable[[Language], Language]:
    """For `[training.before_to_disk]`."""
    return _calibrate


def held_out_examples(nlp: Language) -> list[Example]:
    """The real, model-labelled titles that training leaves out, in `retail`."""
    examples = []
    for marked, _ in filter(_is_held_out, titles.labelled_titles()):
        marks = tuple(mark for mark in marked.marks if TYPE_KIND not in mark.labels)
        gold = make_marked_doc(nlp, marked._replace(marks=marks))
        examples.append(Example(nlp.make_doc(marked.text), gold))
    return examples


def _is_held_out(item: Labelled) -> bool:
    return int(text_hash(item.marked.text), 16) % 32 == 0


def _calibrate(nlp: Language) -> Language:
    selector: Any = nlp.get_pipe("attribute_selector")
    selector.cfg["temperature"] = 1.0
    selector.calibrate(held_out_examples(nlp))
    return nlp


def episode_example(nlp: Language, episode: Episode) -> Example:
    """An episode as one Doc, with a paragraph for each text."""
    gold = make_marked_doc(nlp, join(episode.texts, "\n\n"), episode.inventory)
    return Example(nlp.make_doc(gold.text), gold)


def _read_episodes(seed: int, nlp: Language) -> Iterator[Example]:
    pair_sampler, draws = _samplers(seed)
    pair_episodes, random = iter(pair_sampler), Random(seed)
    while True:
        for inventory, pairs in islice(pair_episodes, PAIR_EPISODES):
            doc = make_gold_doc(nlp, pairs, inventory)
            yield Example(doc, doc)
        for draw in random.choices(list(draws), list(draws.values()), k=TEXT_EPISODES):
            yield episode_example(nlp, draw())


@cache
def _samplers(seed: int) -> tuple[PairSampler, dict[Callable[[], Episode], float]]:
    """The sampler of pairs, and each way to draw an episode of text with its weight."""
    general, wordnet, shopify, kinds, *domains = training_families()
    pairs = PairSampler(general, wordnet, shopify, kinds, domains, seed)
    random, words, synonyms = Random(seed), bundled_words("en"), sources.other_names()
    steady = pairs.steady_labels()
    marked = TitleSampler(
        [
            *(item for item in titles.labelled_titles() if not _is_held_out(item)),
            *list(read_written("en-titles")) * 2,
            *titles.labelled_descriptions(),
            *ingredient_lines()[::6],
        ],
        list(read_with_text(TAUGHT_TITLES)),
        synonyms=synonyms["retail"] | synonyms["specific"],
        adjectives={word: label for word, label in steady.items() if label != NONE},
        more_values=_more_values(),
        named_values=[
            item for item in shopify_values("en") if item[1] != "Other" and len(item[1]) < 25
        ],
        words=words,
        random=random,
    )
    shops = ShopSampler(random)
    repeats = {"pros_cons": 1, "masc": 1, "films": 1, "formal": 1, "reviews": 5}
    parsed = [text for name, n in repeats.items() for text in reviews.parsed_prose(name) * n]
    prose = ProseSampler(
        parsed + reviews.treebank_prose() * 2,
        reviews.opinion_reviews(),
        reviews.labelled_reviews(),
        draw_pairs=pairs.any_episode,
        adjectives=steady,
        synonyms=synonyms["general"],
        words=words,
        random=random,
    )
    return pairs, {
        **{marked.retail: 17, marked.shop: 28, marked.general: 3},
        **{shops.oa_mine: 5, shops.queries: 1.5, shops.columns: 1},
        **{prose.parsed: 18, prose.opinions: 11, prose.aspects: 11, prose.pairs_in_context: 9},
    }


def _more_values() -> dict[str, list[str]]:
    """Brands from the shops' columns, and the colour names whose last word many of them share."""
    brands = {
        title.columns["BRAND"] for name in ("esci", "thelook") for title in titles.real_titles(name)
    }
    with data_file("lexicons/color-names.csv").open(encoding="utf8", newline="") as file:
        colors = [row["name"] for row in csv.DictReader(file) if row["name"].count(" ") == 1]
    endings = dict(Counter(color.split()[-1] for color in colors).most_common(12))
    return {
        "BRAND": sorted(filter(None, brands)),
        "COLOR": [color for color in colors if color.split()[-1] in endings],
    }
