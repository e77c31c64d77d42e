"""What the English selector learns from."""

import csv
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from random import Random

from spacy_attr.formats.pairs import read_pair_rows
from spacy_attr.gold import NONE
from spacy_attr.lang.en.families import COLORS
from spacy_attr.words.sources import bundled_words

from ...data import pairs as sources
from ...data import reviews, titles
from ...data.labels import read_with_text, read_written
from ...data.shopify import shopify_values
from ...data.tasteset import ingredient_lines
from ...data.wording import ENGLISH
from ...paths import CACHE, data_file
from .constructions import Constructions
from .pair_episodes import PairSampler
from .prose_episodes import ProseSampler
from .schema import Episode
from .shop_episodes import ShopSampler
from .title_episodes import TitleSampler, is_for_calibration

TAUGHT_TITLES = CACHE / "teacher" / "en-titles.jsonl"
WRITTEN_TITLES = CACHE / "teacher" / "en-long-titles-agreed.jsonl"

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


def english_samplers(
    seed: int, finishing: bool = False
) -> tuple[PairSampler, dict[Callable[[], Episode], float]]:
    """The sampler of pairs, and each way to draw an episode of text with its weight."""
    general, wordnet, shopify, kinds, *domains = training_families()
    pairs = PairSampler(general, wordnet, shopify, kinds, domains, seed)
    random, words, synonyms = Random(seed), bundled_words("en"), sources.other_names()
    steady = pairs.steady_labels()
    marked = TitleSampler(
        [
            *(item for item in titles.labelled_titles() if not is_for_calibration(item)),
            *list(read_written("en-titles")) * 2,
            *titles.labelled_descriptions(),
            *ingredient_lines()[::6],
        ],
        [*read_with_text(TAUGHT_TITLES), *list(read_with_text(WRITTEN_TITLES)) * 2],
        synonyms=synonyms["retail"] | synonyms["specific"],
        adjectives={word: label for word, label in steady.items() if label != NONE},
        more_values=_more_values(),
        named_values=[
            item for item in shopify_values("en") if item[1] != "Other" and len(item[1]) < 25
        ],
        words=words,
        wording=ENGLISH,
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
        wording=ENGLISH,
        random=random,
    )
    draws: dict[Callable[[], Episode], float] = {
        **{marked.retail: 17, marked.shop: 28, marked.general: 3},
        **{shops.oa_mine: 5, shops.queries: 1.5, shops.columns: 1},
        **{prose.parsed: 18, prose.opinions: 14, prose.aspects: 17, prose.pairs_in_context: 9},
    }
    if finishing:
        describing = {word for word, label in steady.items() if label != NONE}
        texts = [*parsed, *(item.marked for item in reviews.labelled_reviews())]
        made = Constructions(texts, describing, random)
        draws |= {partial(prose.made, made.stacked): 7, partial(prose.made, made.two_subjects): 3}
    return pairs, draws


def _more_values() -> dict[str, list[str]]:
    """Brands from the shops' columns, and the colour names whose last word many of them share."""
    brands = {
        title.columns["BRAND"] for name in ("esci", "thelook") for title in titles.real_titles(name)
    }
    with data_file("lexicons/color-names.csv").open(encoding="utf8", newline="") as file:
        colors = [row["name"] for row in csv.DictReader(file) if row["name"].count(" ") == 1]
    endings = dict(Counter(color.split()[-1] for color in colors).most_common(12))
    return {
        "BRAND": _with_colors_in_names(sorted(filter(None, brands))),
        "COLOR": [color for color in colors if color.split()[-1] in endings],
    }


def _with_colors_in_names(brands: list[str]) -> list[str]:
    """Few brands hold a colour's word, so those are repeated, and more are made up."""
    random, words = Random(0), bundled_words("en")
    phrases = [brand.lower().split() for brand in brands if " " in brand]
    real = [" ".join(name).title() for name in phrases if not COLORS.keys().isdisjoint(name)]
    # In "The White Wool Scarf", the colour is one after all.
    describing = {
        marked.text[start:end].lower().split()[-1]
        for marked, _ in titles.labelled_titles()
        for start, end in (*marked.heads, *(m[:2] for m in marked.marks if "BRAND" not in m.labels))
    }
    nouns = sorted({name[-1] for name in phrases if name[-1] in words} - describing)
    colors = [color for color in COLORS if color not in ("clear", "multicolor")]
    made_up = (f"the {random.choice(colors)} {noun}".title() for noun in nouns)
    return [*brands, *real * 4, *made_up]
