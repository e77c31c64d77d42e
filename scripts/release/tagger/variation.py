"""Changes to English titles and ingredient lines that teach where a head stands."""

from collections.abc import Iterator, Sequence
from random import Random

from spacy_attr.attributes.kinds import TYPE_KIND
from spacy_attr.formats.marks import MarkedText

from ...data.labels import Labelled
from ...data.rewriting import Recombiner, rewrite
from .mixing import head_texts

_MEASURES = ("VOLUME", "WEIGHT")


def with_other_heads(name: MarkedText, heads: Sequence[str], random: Random) -> MarkedText:
    """With each head replaced."""
    return rewrite(name, [(start, end, random.choice(heads)) for start, end in name.heads])


class TitleVariation:
    """Rewrites titles with other titles' types and values."""

    def __init__(self, titles: Sequence[Labelled], types: list[str], random: Random) -> None:
        self._recombiner, self._types, self._random = Recombiner(titles, {}), types, random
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
        elif title.heads and random.random() < 0.015:
            title = _after_head(title, head_texts([title])[0].split()[-1])
        if random.random() < 0.15:
            title = recombiner.stuff(title, category, random)
        elif random.random() < 0.06:
            title = recombiner.add_variant(title, random)
        return _unspaced(title, random) if random.random() < 0.08 else title

    def _with_other_type(self, title: MarkedText) -> MarkedText:
        """Later mentions of the type change with the head."""
        new = self._random.choice(self._types)
        again = [mark[:2] for mark in title.marks if TYPE_KIND in mark.labels]
        edits = [(*place, self._random.choice([new, new.split()[-1]])) for place in again]
        return rewrite(title, [(*title.heads[0], new), *edits])


def varied_lines(lines: list[Labelled], copies: int, random: Random) -> Iterator[MarkedText]:
    """Each ingredient line, and copies with other foods, units, measures and alternatives."""
    recombiner, marked = Recombiner(lines, {}), [line.marked for line in lines]
    foods = head_texts(marked)
    values = [(line.text[m.start : m.end], m.labels[0]) for line in marked for m in line.marks]
    measures = [value for value, label in values if label in _MEASURES]
    cuts = sorted({value for value, label in values if label == "FORM" and value.endswith("s")})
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
        if random.random() < 0.1:
            line = rewrite(line._replace(marks=()), [(0, line.heads[0][0], "")])
        if random.random() < 0.2:
            line = _with_another(
                line, random.choice(foods), random.choice([" or ", " or ", " and "])
            )
        yield line


def headings(foods: list[str], count: int, random: Random) -> list[MarkedText]:
    """Lines that name a section of a list, and so have no head."""
    openings = random.choices(["", "For the ", "For "], [4, 3, 1], k=count)
    return [MarkedText(f"{opening}{random.choice(foods)}:", ()) for opening in openings]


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
