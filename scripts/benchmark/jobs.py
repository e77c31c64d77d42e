"""The timed jobs of the pipes. Each builds a fresh pipeline, and returns items per CPU second."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from itertools import pairwise, starmap
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Adam

from spacy_attr.formats.heads import make_example as make_head_example
from spacy_attr.formats.heads import read_heads
from spacy_attr.formats.pairs import make_example as make_pair_example
from spacy_attr.formats.pairs import read_pairs

from ..paths import ASSETS
from . import inputs
from .peers import PARSER
from .timing import WARM_UP, rate, run_pipeline

TAGGER, SELECTOR = "head_noun_tagger", "attribute_selector"


def blank(lang: str, *pipes: str, **config: Any) -> Language:
    nlp = spacy.blank(lang)
    for pipe in pipes:
        nlp.add_pipe(pipe, config=config)
    nlp(WARM_UP)
    return nlp


def ours(texts: Sequence[str], *pipes: str, lang: str = "en") -> float:
    return run_pipeline(blank(lang, *pipes), texts, _READERS[pipes], False)


def whole_records(
    titles: Sequence[str],
    singly: bool = False,
    lang: str = "en",
    inventory: Callable[[], Any] | None = None,
) -> float:
    """Both pipes, by default with `retail`."""
    nlp = blank(lang, TAGGER)
    selector: Any = nlp.add_pipe(SELECTOR)
    selector.set_inventory(inventory() if inventory else "retail")
    nlp(WARM_UP)
    return run_pipeline(nlp, titles, _read_both, singly)


def added_share(texts: Sequence[str]) -> float:
    """The selector's time, results read, as a share of the whole of en_core_web_sm's."""
    nlp, selector = spacy.load(PARSER), blank("en", SELECTOR).get_pipe(SELECTOR)
    selector(nlp(WARM_UP))
    docs: list[Doc] = []
    alone = rate(lambda: docs.extend(nlp.pipe(texts)), len(texts))
    annotated = selector.pipe(docs, batch_size=nlp.batch_size)  # type: ignore[attr-defined]
    return alone / rate(lambda: list(map(_read_pairs, annotated)), len(texts))


def select(pairs: Sequence, large_inventory: bool = False) -> float:
    config = {"inventory": inputs.many_attributes()} if large_inventory else {}
    selector: Any = blank("en", SELECTOR, **config).get_pipe(SELECTOR)
    selector.select([("zqxjy", "blorfish")])
    return rate(lambda: [(r.label, r.score) for r in selector.select(pairs)], len(pairs))


def similarity(pairs: Sequence, singly: bool = False) -> float:
    selector: Any = blank("en", SELECTOR).get_pipe(SELECTOR)
    couples = list(pairwise(pairs))
    if singly:
        return rate(lambda: list(starmap(selector.similarity, couples)), len(couples))
    return rate(lambda: selector.similarities(couples), len(couples))


def training(pipe: str) -> float:
    """Examples a second through `nlp.update`, fine-tuning in batches of 32."""
    nlp = blank("en", pipe)
    if pipe == TAGGER:
        gold = read_heads(ASSETS / "heads" / "en" / "home.txt", nlp)
        examples = [make_head_example(nlp, doc) for doc in gold]
    else:
        gold = read_pairs(ASSETS / "attributes" / "shop.tsv", nlp)
        examples = list(map(make_pair_example, gold))
    batches, optimizer = list(spacy.util.minibatch(examples, 32)), Adam(1e-4)
    return rate(lambda: [nlp.update(batch, sgd=optimizer) for batch in batches], len(examples))


def long_doc(n_characters: int) -> float:
    """Characters a second through both pipes on one Doc, reading every sentence's results."""
    nlp, text = blank("en"), " ".join(inputs.prose())
    nlp.add_pipe("sentencizer")
    nlp.add_pipe(SELECTOR)
    nlp.add_pipe(TAGGER, config={"scope": "sentences"})
    nlp(WARM_UP)
    text = (text * (1 + n_characters // len(text)))[:n_characters]
    return rate(lambda: list(map(_read_both, nlp(text).sents)), n_characters)


def loading() -> tuple[float, float]:
    """Wall seconds and megabytes for adding all three pipes and reading a first title."""
    import psutil

    process, nlp = psutil.Process(), spacy.blank("en")
    nlp(WARM_UP)
    memory, start = process.memory_info().rss, time.perf_counter()
    nlp.add_pipe(TAGGER)
    nlp.add_pipe(SELECTOR, config={"inventory": "retail"})
    nlp.add_pipe("product_categorizer", config={"categories": ["Lamps", "Rugs"]})
    _read_both(nlp("a red blorfish lamp"))
    return time.perf_counter() - start, (process.memory_info().rss - memory) / 1e6


def installed() -> float:
    """The wall seconds that our factories add to anyone's first `spacy.blank`."""
    code = (
        "import time, spacy, importlib.metadata as m\n"
        "points = m.distribution('spacy-attr').entry_points.select(group='spacy_factories')\n"
        "start = time.perf_counter()\n"
        "[point.load() for point in points]\n"
        "print(time.perf_counter() - start)"
    )
    return float(subprocess.check_output([sys.executable, "-c", code]))


def _read_head(doc: Any) -> Any:
    head = doc._.head_noun
    return head and head.text


def _read_pairs(doc: Any) -> Any:
    return [(pair.adjective.text, pair.noun.text, pair.label) for pair in doc._.attributes]


def _read_both(doc: Any) -> Any:
    return _read_head(doc), _read_pairs(doc)


_READERS: dict[tuple[str, ...], Callable] = {
    (): len,
    (TAGGER,): _read_head,
    (SELECTOR,): _read_pairs,
}
