"""Review-like sentences from a small grammar, for constructions that real text has too few of."""

import random
from collections.abc import Sequence

from spacy_attr.attributes.finders import Candidate

from .benchmarks import Range
from .examples import Example, tokenize

# Options are parted by bars. An empty one is no word, and repeating one makes it likelier.
_DETERMINERS = "the|the|the|the|the|my|our|their|its|this|his|"
_DEGREES = (
    "|||||||very|very|really|really|too|so|quite|a bit|a little|pretty|rather|extremely|super"
)
_ADVERBS = "||||||||||also|still|always|just|often|actually|usually|definitely|simply"
_LINKS = "is|is|is|was|was|was|are|were|'s|seems|looks|felt|has been|can be|seemed to be|got|stays"
_DENIALS = (
    "is not|was not|are not|were not|isn't|wasn't|aren't|weren't|is never|was hardly|"
    "does not feel|didn't seem|doesn't look|has not been|was far from|is no longer"
)
_OPENERS = (
    "|||||||||overall,|however,|sadly|I think|I thought|to be fair,|plus|also,|we agreed that|"
    "the problem is that|as usual,|in my opinion|but|and"
)
_CLOSERS = (
    "|||||||||||as well|too|at times|for the price|enough|, though|at all|in general|for me|"
    "as always|this time|when we went|after a week|out of the box"
)
_ASIDES = "here|there|itself|we got|I ordered|that I bought|they sent|, however,|that came with it"
_PREPOSITIONS = "on the|in the|with the|for the|at this|from the|with|of the|on this"
_OWNERS = "it has|they have|we had|I got|there is|it comes with|I love the|try the|they sell|"
_FEELINGS = "happy|pleased|satisfied|impressed|disappointed|unhappy|thrilled|familiar|bored|upset"
# Between two adjectives, by whether the first is negated and whether the second is.
_JOINERS = {
    (False, False): "and|and|and|and|,|,|, and|but|yet|, but|and is|but was",
    (False, True): "but not|and not|, not|but never|, though not|but isn't|without being",
    (True, False): "but|but|but|, but|, just|, but it is|but rather|, only|yet",
    (True, True): "or|or|nor|and not|, not",
}
_CLAUSE_JOINERS = "and|and|, and|but|, but|,|;|while|, although|because|-"


class SentenceMaker:
    """Builds a sentence left to right, noting its pairs on the way."""

    def __init__(self, adjectives: Sequence[str], nouns: Sequence[str], rng: random.Random) -> None:
        self._adjectives, self._nouns, self._rng = adjectives, nouns, rng
        self._words: list[str] = []
        self._pairs: list[Candidate] = []

    def make(self) -> Example:
        """A new sentence of one to three clauses."""
        self._words, self._pairs = [], []
        self._say(_OPENERS)
        clauses = [self._copular, self._owned, self._relative, self._judged, self._felt]
        count = self._rng.choice([1, 1, 1, 2, 2, 3])
        for i, clause in enumerate(self._rng.choices(clauses, [12, 4, 2, 1, 1], k=count)):
            self._say(_CLAUSE_JOINERS if i else "")
            clause()
        self._say(".|.|.|.|!|")
        self._words[0] = self._words[0].capitalize()
        return Example(self._words, self._pairs)

    def _say(self, options: str | Sequence[str]) -> Range:
        start = len(self._words)
        self._words += tokenize(
            self._rng.choice(options.split("|") if isinstance(options, str) else options)
        )
        return start, len(self._words)

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability

    def _noun(self, modified: float, negated: bool = False) -> Range:
        adjectives = []
        if self._chance(modified):
            adjectives.append(self._say(self._adjectives))
            if self._chance(0.25):
                self._say("|,|and" if negated else "|,|and|but|yet")
                adjectives.append(self._say(self._adjectives))
        noun = self._say(self._nouns)
        self._pairs += [Candidate(*adjective, *noun, negated) for adjective in adjectives]
        return noun

    def _subjects(self) -> list[Range]:
        self._say(_DETERMINERS)
        nouns = [self._noun(0.12)]
        if self._chance(0.14):
            if self._chance(0.3):
                self._say(",")
                nouns.append(self._noun(0))
            self._say("and|and|and the")
            nouns.append(self._noun(0))
        elif self._chance(0.14):
            self._say(_PREPOSITIONS)
            self._noun(0.15)
        elif self._chance(0.1):
            self._say(_ASIDES)
        return nouns

    def _describe(self, nouns: Sequence[Range], negated: bool = False) -> list[Candidate]:
        """A predicate of one to three adjectives, each with its own negation."""
        pairs = []
        for i in range(self._rng.choice([1, 1, 1, 2, 2, 2, 3] if not negated else [1, 1, 2, 2])):
            if i:
                was_negated, negated = negated, self._chance(0.4 if negated else 0.2)
                self._say(_JOINERS[was_negated, negated])
            self._say(_DEGREES)
            adjective = self._say(self._adjectives)
            pairs += [Candidate(*adjective, *noun, negated, True) for noun in nouns]
        self._pairs += pairs
        return pairs

    def _predicate(self, nouns: Sequence[Range]) -> list[Candidate]:
        if self._chance(0.04):
            opener, joiner, negated = self._rng.choice(
                [
                    ("neither", "nor", True),
                    ("not only", "but also|but", False),
                    ("both", "and", False),
                ]
            )
            self._say("is|was|are|were")
            for word in (opener, joiner):
                self._say(word)
                adjective = self._say(self._adjectives)
                self._pairs += [Candidate(*adjective, *noun, negated, True) for noun in nouns]
            return []
        negated = self._chance(0.3)
        self._say(_DENIALS if negated else _LINKS)
        self._say("" if negated else _ADVERBS)
        return self._describe(nouns, negated)

    def _copular(self) -> None:
        if self._chance(0.04):
            self._say("no|none of the")
            noun = self._noun(0)
            self._say("is|was|are|were")
            self._pairs.append(Candidate(*self._say(self._adjectives), *noun, True, True))
            return
        pairs = self._predicate(self._subjects())
        if self._chance(0.06):
            self._say(", the|and the|, and the")
            self._describe([self._noun(0)])
        elif len(pairs) == 1 and not pairs[0].negated and self._chance(0.08):
            self._say("and so was the|and so are the|, as was the|, as is the|, especially the")
            self._pairs.append(Candidate(*pairs[0][:2], *self._noun(0), False, True))
        else:
            self._say(_CLOSERS)

    def _owned(self) -> None:
        if self._chance(0.25):
            self._say("no|no|there are no|it has no|it is not a|not a|they don't have|without")
            self._noun(1, negated=True)
            return
        self._say(_OWNERS)
        self._noun(1)
        while self._chance(0.4):
            self._say("and|,|with|with a|but|and a")
            self._noun(1)

    def _relative(self) -> None:
        self._say("I had the|we tried the|I bought a|I like the|it has a|she got the|get the")
        noun = self._noun(0.15)
        self._say(", which|which|that|and it|, it|but it|because it")
        self._predicate([noun])

    def _judged(self) -> None:
        self._say("I found the|we found the|it makes the|they keep the|I consider the")
        self._describe([self._noun(0)])

    def _felt(self) -> None:
        self._say("I am|I'm|we were|I was|we are|she was|I am not|I have been")
        self._say(_DEGREES)
        self._say(_FEELINGS)
        self._say("with the|with my|with this|about the|by the")
        self._noun(0.2)
