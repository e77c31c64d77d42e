"""Parse prose with en_core_web_trf, the finder's teacher. Finished shards stay under cache/."""

import argparse
import hashlib
from functools import cache
from multiprocessing import get_context

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch

from ..paths import CACHE
from .dmaste import training_reviews
from .prose import read_prose

TEACHER = "en_core_web_trf"
# How many words to take from each source.
WORDS = {
    "pros_cons": 190_000,
    "masc": 300_000,
    "films": 340_000,
    "formal": 70_000,
    "reviews": 100_000,
}
PARSES = CACHE / "parses"
DMASTE = "dmaste"
SHARD_SENTENCES = 500


def teacher_parses(source: str) -> list[Doc]:
    """The teacher's parses of a source. `main` must have made them."""
    parsed = _parsed()
    return [parsed[text] for text in _texts(source)]


def _texts(source: str) -> list[str]:
    if source == DMASTE:
        return [review.text for review in training_reviews()]
    return read_prose(source, WORDS[source])


@cache
def _parsed() -> dict[str, Doc]:
    vocab = spacy.blank("en").vocab
    shards = (DocBin().from_disk(path) for path in sorted(PARSES.glob("*.spacy")))
    return {doc.text: doc for shard in shards for doc in shard.get_docs(vocab)}


def _parse_shard(texts: list[str]) -> None:
    digest = hashlib.sha256("\n".join([TEACHER, *texts]).encode()).hexdigest()[:16]
    with torch.autocast("cpu", torch.bfloat16):
        docs = _teacher().pipe(texts, batch_size=64)
        parses = DocBin(["ORTH", "TAG", "POS", "HEAD", "DEP"], docs=docs)
    PARSES.mkdir(parents=True, exist_ok=True)
    parses.to_disk(PARSES / f"{digest}.spacy")


@cache
def _teacher() -> Language:
    torch.set_num_threads(1)
    return spacy.load(TEACHER, exclude=["ner", "lemmatizer"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    wanted = {text for source in (*WORDS, DMASTE) for text in _texts(source)}
    texts = sorted(wanted.difference(_parsed()), key=lambda text: (-len(text), text))
    shards = list(minibatch(texts, SHARD_SENTENCES))
    with get_context("spawn").Pool(args.workers) as pool:
        for done, _ in enumerate(pool.imap_unordered(_parse_shard, shards), 1):
            print(f"Parsed {done} of {len(shards)} shards", flush=True)


if __name__ == "__main__":
    main()
