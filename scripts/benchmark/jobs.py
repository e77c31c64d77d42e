"""The timed jobs. Each builds a fresh pipeline, and returns items per CPU second."""

import gc
import time
from collections.abc import Callable, Sequence
from typing import Any

import pyarrow as pa
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Adam

from spacy_attr.batch import Annotator
from spacy_attr.formats.heads import make_example as make_head_example
from spacy_attr.formats.heads import read_heads
from spacy_attr.formats.pairs import make_example as make_pair_example
from spacy_attr.formats.pairs import read_pairs

from ..paths import ASSETS
from . import inputs

TAGGER, SELECTOR = "head_noun_tagger", "attribute_selector"
PARSER = "en_core_web_sm"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

# Loads the weights and builds the spelling index, and warms next to nothing.
_WARM_UP = "a zqxjy blorfish thing"


def rate(work: Callable[[], Any], n_items: int) -> float:
    """Items per CPU second."""
    gc.collect()
    gc.freeze()
    start = time.process_time()
    work()
    return n_items / (time.process_time() - start)


def blank(lang: str, *pipes: str, **config: Any) -> Language:
    nlp = spacy.blank(lang)
    for pipe in pipes:
        nlp.add_pipe(pipe, config=config)
    nlp(_WARM_UP)
    return nlp


def ours(texts: Sequence[str], *pipes: str, lang: str = "en") -> float:
    return _run(blank(lang, *pipes), texts, _READERS[pipes], False)


def whole_records(titles: Sequence[str], singly: bool = False) -> float:
    """Both pipes with `retail`."""
    nlp = blank("en", TAGGER)
    nlp.add_pipe(SELECTOR, config={"inventory": "retail"})
    nlp(_WARM_UP)
    return _run(nlp, titles, _read_both, singly)


def table(titles: Sequence[str]) -> float:
    """The same records as columns."""
    annotator = Annotator("title", inventory="retail", layout="wide")
    list(annotator([pa.record_batch({"title": [_WARM_UP]})]))
    batch = pa.record_batch({"title": titles})
    return rate(lambda: list(annotator([batch])), len(titles))


def parser(texts: Sequence[str], singly: bool = False) -> float:
    nlp = spacy.load(PARSER, enable=["tok2vec", "tagger", "parser"])
    nlp(_WARM_UP)
    return _run(nlp, texts, lambda doc: doc[:].root, singly)


def added_share(texts: Sequence[str]) -> float:
    """The selector's time, results read, as a share of the whole of en_core_web_sm's."""
    nlp, selector = spacy.load(PARSER), blank("en", SELECTOR).get_pipe(SELECTOR)
    selector(nlp(_WARM_UP))
    docs: list[Doc] = []
    alone = rate(lambda: docs.extend(nlp.pipe(texts)), len(texts))
    annotated = selector.pipe(docs, batch_size=nlp.batch_size)  # type: ignore[attr-defined]
    return alone / rate(lambda: list(map(_read_pairs, annotated)), len(texts))


def select(pairs: Sequence, large_inventory: bool = False) -> float:
    config = {"inventory": inputs.many_attributes()} if large_inventory else {}
    selector: Any = blank("en", SELECTOR, **config).get_pipe(SELECTOR)
    selector.select([("zqxjy", "blorfish")])
    return rate(lambda: [(r.label, r.score) for r in selector.select(pairs)], len(pairs))


def similarity(pairs: Sequence) -> float:
    selector: Any = blank("en", SELECTOR).get_pipe(SELECTOR)
    return rate(lambda: list(map(selector.similarity, pairs, pairs[1:])), len(pairs) - 1)


def encoder(pairs: Sequence) -> float:
    from sentence_transformers import SentenceTransformer

    model, phrases = SentenceTransformer(ENCODER, device="cpu"), list(map(" ".join, pairs))
    model.encode([_WARM_UP])
    return rate(lambda: model.encode(phrases, batch_size=128), len(phrases))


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
    nlp(_WARM_UP)
    text = (text * (1 + n_characters // len(text)))[:n_characters]
    return rate(lambda: list(map(_read_both, nlp(text).sents)), n_characters)


def loading() -> tuple[float, float]:
    """Wall seconds and megabytes for adding both pipes and tagging a first title."""
    import psutil

    process, nlp = psutil.Process(), spacy.blank("en")
    nlp(_WARM_UP)
    memory, start = process.memory_info().rss, time.perf_counter()
    nlp.add_pipe(SELECTOR)
    nlp.add_pipe(TAGGER)
    _read_both(nlp("a red blorfish lamp"))
    return time.perf_counter() - start, (process.memory_info().rss - memory) / 1e6


def _run(nlp: Language, texts: Sequence[str], read: Callable, singly: bool) -> float:
    def work() -> None:
        for doc in map(nlp, texts) if singly else nlp.pipe(texts):
            read(doc)

    return rate(work, len(texts))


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
