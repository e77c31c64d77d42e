import pytest
import spacy


@pytest.fixture(scope="session")
def make_nlp():
    def make(**selector):
        nlp = spacy.blank("en")
        nlp.add_pipe("attribute_selector", config=selector)
        nlp.add_pipe("head_noun_tagger")
        return nlp

    return make


@pytest.fixture(scope="session")
def nlp(make_nlp):
    return make_nlp()


@pytest.fixture(scope="session")
def results():
    """Everything that the extensions give on a Doc or Span, as plain values."""

    def read(within):
        heads = [(head.text, head._.head_score) for head in within._.head_nouns]
        pairs = [
            (p.adjective.text, p.noun.text, p.label, p.score, p.ranking, p.negated, p.predicative)
            for p in within._.attribute_pairs
        ]
        return heads, pairs

    return read
