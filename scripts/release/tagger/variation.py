"""Changes to English titles and ingredient lines that teach where a head stands."""

from collections.abc import Iterator, Sequence
from random import Random

from spacy_attr.attributes.kinds import TYPE_KIND
from spacy_attr.formats.marks import MarkedText

from ...data.labels import Labelled
from ...data.rewriting import Recombiner, rewrite
from ...data.wording import ENGLISH
from .mixing import head_texts

_MEASURES = ("VOLUME", "WEIGHT")
_LOOKS = ("COLOR", "MATERIAL")
_QUALITIES = ("FEATURE", "FLAVOR", "PREPARATION", "SIZE")


def with_other_heads(name: MarkedText, heads: Sequence[str], random: Random) -> MarkedText:
    """With each head replaced."""
    return rewrite(name, [(start, end, random.choice(heads)) for start, end in name.heads])


class TitleVariation:
    """Rewrites titles with other titles' types and values."""

    def __init__(self, titles: Sequence[Labelled], types: list[str], random: Random) -> None:
        self._recombiner, self._types, self._random = Recombiner(titles, {}, ENGLISH), types, random
        self._looks = [value for value, label in _values(titles) if label in _LOOKS]
        self._words = [word for head in types for word in head.split()]

    def vary(self, title: MarkedText, category: str) -> MarkedText:
        """A title after none or several of the changes."""
        random, recombiner = self._random, self._recombiner
        if random.random() < 0.4:
            title = recombiner.swap(title, random, 0.4)
        if title.heads and random.random() < 0.3:
            title = self._with_other_type(title)
        if title.heads and random.random() < 0.12:
            # A noun that could be a head is none when the type follows it.
            title = _before_head(title, random.choice(self._words))
        elif title.heads and random.random() < 0.03:
            title = _after_head(title, head_texts([title])[0].split()[-1])
        if title.heads and random.random() < 0.06:
            title = self._with_part(title)
        if random.random() < 0.15:
            title = recombiner.stuff(title, category, random)
        elif random.random() < 0.06:
            title = recombiner.add_variant(title, random)
        return _unspaced(title, random) if random.random() < 0.08 else title

    def _with_part(self, title: MarkedText) -> MarkedText:
        """A type that follows "with" is a part, however unfamiliar the head may be."""
        random = self._random
        if random.random() < 0.5:
            title = with_other_heads(title, self._words, random)
        own, other = (random.choice(["", f"{random.choice(self._looks)} "]) for _ in range(2))
        return _after_head(title, f"{own}with {other}{random.choice(self._types)}")

    def _with_other_type(self, title: MarkedText) -> MarkedText:
        """Later mentions of the type change with the head."""
        new = self._random.choice(self._types)
        again = [mark[:2] for mark in title.marks if TYPE_KIND in mark.labels]
        edits = [(*place, self._random.choice([new, new.split()[-1]])) for place in again]
        return rewrite(title, [(*title.heads[0], new), *edits])


def varied_lines(lines: list[Labelled], copies: int, random: Random) -> Iterator[MarkedText]:
    """Each ingredient line, and copies with other foods, units, measures and alternatives."""
    recombiner, marked = Recombiner(lines, {}, ENGLISH), [line.marked for line in lines]
    foods = head_texts(marked)
    values = _values(lines)
    measures = [value for value, label in values if label in _MEASURES]
    cuts = sorted({value for value, label in values if label == "FORM" and value.endswith("s")})
    qualities = sorted(
        {value for value, label in values if label in _QUALITIES and value.isalpha()}
    )
    participles = [word for word in qualities if word.endswith("ed")]
    yield from marked
    for line in marked * (copies - 1):
        line = recombiner.swap(line, random, 0.5)
        if random.random() < 0.5:
            line = with_other_heads(line, foods, random)
        first, chance = line.marks[0] if line.marks else None, random.random()
        if first and first.labels[0] in _MEASURES and chance < 0.3:
            aside = random.choice([" ({})", " ({}/{})", " (about {})", "/{}", " plus {}"])
            added = aside.format(*random.sample(measures, 2))
            line = rewrite(line, [(first.end, first.end, added)])
        elif first and first.labels[0] == "COUNT" and chance < 0.25:
            added = f" {random.choice(cuts)}{random.choice(['', ' of'])}"
            line = rewrite(line, [(first.end, first.end, added)])
        elif first and first.labels[0] == "COUNT" and chance < 0.4:
            line = _after_head(line, random.choice(cuts))
        if random.random() < 0.08:
            line = _before_head(line, ", ".join(random.sample(qualities, 2)))
        elif random.random() < 0.08:
            link = f"{random.choice(participles)} {random.choice(['in', 'with', 'on'])}"
            line = _after_head(line, f"{link} {random.choice(foods)}")
        if random.random() < 0.2:
            line = rewrite(line._replace(marks=()), [(0, line.heads[0][0], "")])
        if random.random() < 0.2:
            line = _with_another(
                line, random.choice(foods), random.choice([" or ", " or ", " and "])
            )
        yield line


def food_lists(lines: list[Labelled], count: int, random: Random) -> list[MarkedText]:
    """Lines of two foods with no amount, and a real line's ending."""
    marked = [line.marked for line in lines]
    foods = sorted(set(head_texts(marked)))
    endings = [line.text[line.heads[-1][1] :] for line in marked]
    endings = [ending for ending in endings if ending.startswith((",", " for", " to"))]
    found = []
    for first, second in (random.sample(foods, 2) for _ in range(count)):
        line = MarkedText(first + random.choice(endings), (), ((0, len(first)),))
        found.append(_with_another(line, second, random.choice([" and ", " and ", " or "])))
    return found


def headings(foods: list[str], count: int, random: Random) -> list[MarkedText]:
    """Lines that name a section of a list, and so have no head."""
    openings = random.choices(["", "For the ", "For "], [4, 3, 1], k=count)
    return [MarkedText(f"{opening}{random.choice(foods)}:", ()) for opening in openings]


def _values(items: Sequence[Labelled]) -> list[tuple[str, str]]:
    """Every value with its label."""
    return [(text[m.start : m.end], m.labels[0]) for (text, marks, *_), _ in items for m in marks]


def _before_head(name: MarkedText, word: str) -> MarkedText:
    start = name.heads[0][0]
    return rewrite(name, [(start, start, f"{word} ")])


def _after_head(name: MarkedText, word: str) -> MarkedText:
    end = name.heads[0][1]
    return rewrite(name, [(end, end, f" {word}")])


def _with_another(line: MarkedText, food: str, joiner: str) -> MarkedText:
    """With one more head after the last."""
    end = line.heads[-1][1]
    longer, start = rewrite(line, [(end, end, joiner + food)]), end + len(joiner)
    return longer._replace(heads=(*line.heads, (start, start + len(food))))


def _unspaced(title: MarkedText, random: Random) -> MarkedText:
    """With a sign and no space before each value that follows the head."""
    sign, done, edits = random.choice("-,|/_;"), title.heads[0][1] if title.heads else 0, []
    for start, end, labels, *_ in sorted(title.marks, key=lambda mark: mark[:2]):
        if start > done and not title.text[done:start].strip(" ,-|") and TYPE_KIND not in labels:
            edits.append((done, start, sign))
        done = max(done, end)
    return rewrite(title, edits)
