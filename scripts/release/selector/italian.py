"""What the Italian selector learns from: Italian marks, and the English pairs in translation."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random

from spacy_attr.attributes.inventory import spoken
from spacy_attr.formats.marks import MarkedText
from spacy_attr.formats.pairs import LabelledPair
from spacy_attr.gold import NONE
from spacy_attr.words.cache import PIECE
from spacy_attr.words.sources import bundled_words

from ...data import italian
from ...data.glossary import ADJECTIVE, NOUN, Entry, read_glossary
from ...data.labels import read_written
from ...data.pairs import Family, other_names
from ...data.rewriting import rewrite
from ...data.shopify import shopify_values
from ...data.wording import ITALIAN
from .english import training_families
from .pair_episodes import PairSampler
from .prose_episodes import ProseSampler
from .schema import Episode
from .title_episodes import TitleSampler, is_for_calibration

# How many copies of each sentence are made with other words, and the share of words replaced.
_COPIES, _REPLACED = 6, 0.35
_LEAST_PAIRS = 40


def italian_samplers(seed: int) -> tuple[PairSampler, dict[Callable[[], Episode], float]]:
    """The sampler of pairs, and each way to draw an episode of text with its weight."""
    random, words, glossary = Random(seed), bundled_words("it"), read_glossary("it")
    names, translate = other_names(), _Translator(glossary, random)
    general, wordnet, shopify, kinds, *domains = map(translate.family, training_families())
    own = italian.labelled_pairs()
    known = {pair.adjective for pair in own}
    general = Family(
        _with_names(general.names, names["it-general"]),
        own * 2 + [pair for pair in general.pairs if pair.adjective not in known],
    )
    domains = [family for family in domains if len(family.pairs) >= _LEAST_PAIRS]
    pairs = PairSampler(general, wordnet, shopify, kinds, domains, seed)
    steady = pairs.steady_labels()
    titles = TitleSampler(
        [
            *(item for item in italian.real_names() if not is_for_calibration(item)),
            *read_written("it-titles"),
        ],
        [],
        synonyms=_with_names(translate.names(names["retail"]), names["it-retail"]),
        adjectives={},
        more_values={},
        named_values=[
            item for item in shopify_values("it") if item[1] != "Altro" and len(item[1]) < 25
        ],
        words=words,
        wording=ITALIAN,
        random=random,
    )
    written = list(read_written("it-reviews"))
    sentences = italian.treebank_prose() + [item.marked for item in written] * 2
    vary = partial(_with_other_words, glossary, _like_words(glossary), random)
    prose = ProseSampler(
        sentences * 2 + list(map(vary, sentences * _COPIES)),
        [],
        written,
        draw_pairs=pairs.any_episode,
        adjectives=steady,
        synonyms=general.names,
        words=words,
        wording=ITALIAN,
        random=random,
    )
    return pairs, {
        **{titles.retail: 30, titles.shop: 14, titles.general: 3},
        **{prose.parsed: 30, prose.aspects: 11, prose.pairs_in_context: 12},
    }


class _Translator:
    """Turns English pairs and names into Italian ones, through the glossary's first senses."""

    def __init__(self, glossary: Mapping[str, Entry], random: Random) -> None:
        self._random, self._words = random, bundled_words("it")
        self._italian: dict[tuple[str, str], list[str]] = defaultdict(list)
        for word, entry in glossary.items():
            self._italian[entry.english[0], entry.word_class].append(word)

    def family(self, family: Family) -> Family:
        """The attributes that the Italian table can read, and the pairs that can be translated."""
        names, pairs = self.names(family.names), []
        for adjective, noun, labels in family.pairs:
            adjectives = self._italian.get((adjective, ADJECTIVE)) if adjective else [""]
            nouns = self._italian.get((noun.split()[-1], NOUN))
            labels = tuple(label for label in labels if label in names or label == NONE)
            if adjectives and nouns and labels:
                choose = self._random.choice
                pairs.append(LabelledPair(choose(adjectives), choose(nouns), labels))
        used = {label for pair in pairs for label in pair.labels}
        return Family({label: names[label] for label in names if label in used}, pairs)

    def names(self, names: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
        """Each attribute's other names in both languages."""
        found = {}
        for label in filter(self._is_readable, names):
            english = list(filter(self._is_readable, names[label]))
            translated = (self._italian.get((spoken(name), NOUN), ()) for name in (label, *english))
            found[label] = english + [word.upper() for words in translated for word in words[:1]]
        return found

    def _is_readable(self, name: str) -> bool:
        return all(word in self._words for word in spoken(name).split())


def _with_names(
    names: Mapping[str, Sequence[str]], more: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    return {label: [*names.get(label, ()), *list(others) * 3] for label, others in more.items()}


def _like_words(glossary: Mapping[str, Entry]) -> dict[tuple[str, str], list[str]]:
    """The adjectives and the nouns by their last letter, which keeps most agreement."""
    found = defaultdict(list)
    for word, entry in glossary.items():
        if entry.word_class in (ADJECTIVE, NOUN):
            found[entry.word_class, word[-1]].append(word)
    return found


def _with_other_words(
    glossary: Mapping[str, Entry],
    like: Mapping[tuple[str, str], list[str]],
    random: Random,
    marked: MarkedText,
) -> MarkedText:
    """A sentence with some nouns and marked adjectives replaced. Only its syntax still holds."""
    values, edits = {mark[:2] for mark in marked.marks}, []
    for match in PIECE.finditer(marked.text):
        entry = glossary.get(match[0])
        word_class = ADJECTIVE if match.span() in values else NOUN
        if entry and entry.word_class == word_class and random.random() < _REPLACED:
            edits.append((*match.span(), random.choice(like[word_class, match[0][-1]])))
    marks = tuple(
        mark._replace(labels=(), details={k: v for k, v in mark.details.items() if k != "polarity"})
        for mark in marked.marks
    )
    return rewrite(marked._replace(marks=marks), edits)
