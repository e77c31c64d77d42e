"""Everything that a profile counts, for a whole corpus or for one group of its documents."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from .mentions import Mention, Value
from .tally import Tally


class Counts:
    """Holds no document, so it grows only with the distinct values."""

    def __init__(self) -> None:
        self.documents = 0  # With mentions or without.
        self.attributes = Tally()
        self.nouns = Tally()  # Each noun over all its attributes.

    def add_document(self, mentions: Sequence[Mention]) -> None:
        """Count each mention at every level of the tree."""
        self.documents += 1
        reached = defaultdict[Tally, list[Mention]](list)
        for mention in mentions:
            attribute = self.attributes.part(mention.label)
            noun = attribute.part(mention.noun)
            value = noun.part(mention.value)
            degree = value.part(mention.degree)
            if mention.quote:
                degree.offer(mention.quote)
            whole_noun = self.nouns.part(mention.noun)
            for tally in (self.attributes, attribute, noun, value, degree, whole_noun):
                reached[tally].append(mention)
        for tally, own in reached.items():
            tally.add_document(own)

    def per_mention(self) -> "Counts":
        """A copy in which each mention is a document."""
        counts = Counts()
        counts.documents = self.attributes.count
        counts.attributes, counts.nouns = self.attributes.per_mention(), self.nouns.per_mention()
        return counts


class Spellings:
    """Shows each value of an attribute in its commonest spelling, the same in every group."""

    def __init__(self) -> None:
        self._counts = defaultdict[tuple[str, str], Counter[str]](Counter)

    def add(self, mention: Mention) -> None:
        """Count a mention's spelling."""
        self._counts[mention.label, mention.value.text][mention.spelling] += 1

    def word(self, label: str, value: Value) -> str:
        """The value alone. A tie goes to lower case."""
        counts = self._counts[label, value.text]
        return max(counts, key=lambda spelling: (counts[spelling], spelling))

    def phrase(self, label: str, value: Value) -> str:
        """The value with its denial or wish."""
        wish = " (hypothetical)" * value.hypothetical
        return "not " * value.negated + self.word(label, value) + wish
