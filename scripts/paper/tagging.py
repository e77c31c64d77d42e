"""One run of Magnini et al.'s model or a baseline: the heads that it finds, and their scores."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.training import Example

from spacy_attr.extensions import get_head_nouns, set_heads
from spacy_attr.formats.brackets import LabelledName
from spacy_attr.formats.heads import make_example, make_gold_doc, read_heads
from spacy_attr.gold import get_gold_heads
from spacy_attr.heads.factory import SCORE_WEIGHTS
from spacy_attr.heads.scorer import head_score

from .training import train

Found = list[list[tuple[int, int, float]]]


def read_gold(path: Path, lang: str) -> list[LabelledName]:
    """The annotated names of any file or folder that `read_heads` takes."""
    return [
        LabelledName(doc.text, tuple((head.start_char, head.end_char) for head in heads))
        for doc in read_heads(path, spacy.blank(lang))
        if (heads := get_gold_heads(doc)) is not None
    ]


def run_tagger(
    config: str, training: Sequence[LabelledName], texts: Sequence[str], gazetteer: list[str] | None
) -> Found:
    """Train a tagger, and return the character ranges of the heads that it finds in the texts."""
    nlp = train(config, lambda nlp: _examples(training, nlp), decay=True, gazetteer=gazetteer)
    return [
        [(head.start_char, head.end_char, head._.head_score) for head in get_head_nouns(doc)]
        for doc in nlp.pipe(texts)
    ]


def score_found(names: Sequence[LabelledName], found: Found, nlp: Language) -> dict:
    """Token accuracy and span P, R and F of what `run_tagger` returned, or several folds' of it."""
    examples = _examples(names, nlp)
    for example, heads in zip(examples, found, strict=True):
        set_heads(example.predicted, heads, "head_noun_tagger")
    return head_score(examples)


def score_baseline(names: Sequence[LabelledName], strategy: str, nlp: Language) -> dict:
    """The same scores for a baseline, which is added to the pipeline."""
    nlp.add_pipe("head_noun_baseline", config={"strategy": strategy})
    scores = nlp.evaluate(_examples(names, nlp))
    return {key: scores[key] for key in SCORE_WEIGHTS}


def count_positions(names: Iterable[LabelledName], nlp: Language) -> dict[str, int]:
    """How many heads come first or later and have one token or more, as in Table 2."""
    counts = Counter(
        dict.fromkeys(("first_single", "first_multi", "later_single", "later_multi"), 0)
    )
    for name in names:
        for head in get_gold_heads(make_gold_doc(nlp, name)) or ():
            counts[
                f"{'later' if head.start else 'first'}_{'multi' if len(head) > 1 else 'single'}"
            ] += 1
    return dict(counts)


def _examples(names: Sequence[LabelledName], nlp: Language) -> list[Example]:
    return [make_example(nlp, make_gold_doc(nlp, name)) for name in names]
