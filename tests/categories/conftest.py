import pytest
import spacy


@pytest.fixture
def make():
    """A blank pipeline with a categorizer, and perhaps a tagger before it."""

    def build(categories, *, lang="en", tagger=False, **config):
        nlp = spacy.blank(lang)
        if tagger:
            nlp.add_pipe("head_noun_tagger")
        nlp.add_pipe("product_categorizer", config={"categories": categories, **config})
        return nlp

    return build
