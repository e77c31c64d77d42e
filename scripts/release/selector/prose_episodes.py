"""Training episodes of prose: parsed text, reviews with opinions, and labelled pairs in context."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from random import Random

from spacy_attr.attributes.kinds import MODIFIER
from spacy_attr.formats.marks import Mark, MarkedText
from spacy_attr.formats.pairs import LabelledPair
from spacy_attr.gold import NONE
from spacy_attr.words.table import WordTable

from ...data.labels import Labelled
from ...data.rewriting import join, recase, rewrite, typo
from ...data.wording import Wording
from . import pair_episodes
from .schema import Attribute, Episode, Schemas, names_of
from .title_episodes import GENERAL

SENTENCES = 20

_SEEMING_DENIAL = re.compile(r"\bnot (only|just)\b|could(n.t| not) (have|be)\b", re.IGNORECASE)
IN_A_PHRASE = {
    "own": False,
    "part": False,
    "negated": False,
    "predicative": False,
    "kind": MODIFIER,
}


class ProseSampler:
    """Draws episodes of prose. Sentences come alone, and joined as in a paragraph."""

    def __init__(
        self,
        parsed: Sequence[MarkedText],
        opinions: Sequence[MarkedText],
        labelled: Sequence[Labelled],
        *,
        draw_pairs: Callable[[], pair_episodes.Episode],
        adjectives: Mapping[str, str],
        synonyms: Mapping[str, Sequence[str]],
        words: WordTable,
        wording: Wording,
        random: Random,
    ) -> None:
        # Denials, wishes and shared values are rare and hard, so they are drawn more often.
        parsed = [*parsed, *list(filter(_is_rare, parsed)) * 3]
        labelled = [*labelled, *[item for item in labelled if _is_rare(item.marked)] * 2]
        self._parsed, self._opinions, self._labelled = parsed, opinions, labelled
        self._draw_pairs, self._adjectives, self._random = draw_pairs, adjectives, random
        self._schemas = Schemas((item.marked for item in labelled), synonyms, words)
        self._wording = wording
        self._by_domain = defaultdict(list)
        for marked, domain in labelled:
            self._by_domain[domain].append(marked)
        frames = [*parsed, *(item.marked for item in labelled for _ in range(4))]
        self._frames = [
            marked for marked in frames if len(marked.text) < 110 and _plain_pairs(marked)
        ]

    def parsed(self) -> Episode:
        """Parsed sentences, where an adjective that nearly always has one label is given it."""
        return self._in_general(self._paragraphs(self._random.sample(self._parsed, SENTENCES)))

    def made(self, make: Callable[[], MarkedText]) -> Episode:
        """Texts that are made up, labelled as parsed ones are."""
        return self._in_general([make() for _ in range(SENTENCES)])

    def opinions(self) -> Episode:
        """Whole reviews with their opinions."""
        return self._in_general(self._random.sample(self._opinions, SENTENCES // 4))

    def aspects(self) -> Episode:
        """Labelled reviews of one domain, in `general` or under some of their aspects' names."""
        random = self._random
        if random.random() < 0.35:
            texts = [item.marked for item in random.sample(self._labelled, SENTENCES // 2)]
            return self._finish(Episode({label: [] for label in GENERAL}, self._paragraphs(texts)))
        domain = self._by_domain[random.choice(self._labelled).category]
        texts = random.sample(domain, min(len(domain), SENTENCES // 2))
        texts += [
            item.marked for item in random.sample(self._labelled, SENTENCES // 2 - len(texts))
        ]
        marks = [mark for marked in texts + random.choices(domain, k=4) for mark in marked.marks]
        named, attributes = [mark for mark in marks if mark.name], {}
        for mark in random.sample(named, min(len(named), random.choice((2, 4, 7, 12, 18)))):
            name = random.choice(names_of(mark))
            attributes[Attribute(mark.labels[0], name)] = name
        return self._finish(self._schemas.episode(texts, attributes, random, by_name_alone=True))

    def pairs_in_context(self) -> Episode:
        """An episode's pairs as bare phrases, and in place of a pair in a real sentence."""
        random = self._random
        inventory, pairs = self._draw_pairs()
        pairs = random.sample(pairs, min(len(pairs), 2 * SENTENCES))
        texts = [self._framed(pair) for pair in pairs[: SENTENCES // 2]]
        # An English pair with no label may be a compound, such as "tea set", and no pair in text.
        bare = (
            p
            for p in pairs[SENTENCES // 2 :]
            if NONE not in p.labels
            or self._wording.adjective_follows
            or p.adjective.endswith(("al", "ic", "y"))
        )
        return self._finish(Episode(inventory, texts + list(map(self._phrase, bare))))

    def _phrase(self, pair: LabelledPair) -> MarkedText:
        random, follows = self._random, self._random.random() < self._wording.adjective_follows
        first, second = (pair.noun, pair.adjective) if follows else pair[:2]
        lead = random.choice(self._wording.articles) if random.random() < 0.4 else ""
        text = f"{lead}{first} {second}"
        ranges = [(len(lead), len(lead) + len(first)), (len(text) - len(second), len(text))]
        value, noun = ranges[::-1] if follows else ranges
        return MarkedText(text, (Mark(*value, pair.labels, None, noun, IN_A_PHRASE),))

    def _framed(self, pair: LabelledPair) -> MarkedText:
        frame = self._random.choice(self._frames)
        chosen = self._random.choice(_plain_pairs(frame))
        assert chosen.noun
        marks = [
            mark._replace(labels=pair.labels, details=_without_polarity(mark))
            if mark is chosen
            else mark._replace(labels=())
            for mark in frame.marks
        ]
        edits = [(chosen.start, chosen.end, pair.adjective), (*chosen.noun, pair.noun)]
        return rewrite(frame._replace(marks=tuple(marks)), edits)

    def _paragraphs(self, texts: Sequence[MarkedText]) -> list[MarkedText]:
        found: list[MarkedText] = []
        for marked in texts:
            if (
                found
                and found[-1].text[-1] in ".!?"
                and len(found[-1].text) < 350
                and self._random.random() < 0.4
            ):
                marked = join([found.pop(), marked], " ")
            found.append(marked)
        return found

    def _in_general(self, texts: Sequence[MarkedText]) -> Episode:
        relabelled = []
        for marked in texts:
            marks = (
                mark._replace(labels=mark.labels or self._steady_labels(marked, mark))
                for mark in marked.marks
            )
            relabelled.append(marked._replace(marks=tuple(marks)))
        return self._finish(Episode({label: [] for label in GENERAL}, relabelled))

    def _steady_labels(self, marked: MarkedText, mark: Mark) -> tuple[str, ...]:
        label = self._adjectives.get(marked.text[mark.start : mark.end].lower())
        if not label or "unsure" in mark.details:
            return ()
        # An opinion that is no pair of the parse, as in "happy with it", is the writer's feeling.
        return (NONE if label == "EMOTIONALITY" and "predicative" not in mark.details else label,)

    def _finish(self, episode: Episode) -> Episode:
        random, texts = self._random, []
        for marked in episode.texts:
            if random.random() < 0.05:
                marked = rewrite(marked, typo(marked.text, random))
            texts.append(recase(marked, random) if random.random() < 0.5 else marked)
        return episode._replace(texts=texts)


def _is_rare(marked: MarkedText) -> bool:
    shares = len({mark[:2] for mark in marked.marks}) < len(marked.marks)
    unusual = (
        mark.details.get("negated") or mark.details.get("hypothetical") for mark in marked.marks
    )
    return shares or any(unusual) or bool(_SEEMING_DENIAL.search(marked.text))


def _plain_pairs(marked: MarkedText) -> list[Mark]:
    """The pairs of an adjective whose words can be replaced, since they overlap no other value."""
    return [
        mark
        for mark in marked.marks
        if mark.details.get("kind") == MODIFIER
        and mark.noun
        and not any(
            other.start < mark.noun[1] and mark.noun[0] < other.end for other in marked.marks
        )
    ]


def _without_polarity(mark: Mark) -> dict:
    return {key: value for key, value in mark.details.items() if key != "polarity"}
