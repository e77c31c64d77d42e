"""Parse prose with en_core_web_trf, the finder's teacher. Finished shards stay under cache/."""

import argparse
import hashlib
from collections.abc import Iterator
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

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
DMASTE = "dmaste"
SHARD_SENTENCES = 1_000


def teacher_parses(source: str, vocab: Vocab) -> Iterator[Doc]:
    """The teacher's parses of a source, made now if they are not cached."""
    for texts in _shards(source):
        yield from DocBin().from_disk(_parse_shard(texts)).get_docs(vocab)


def _shards(source: str) -> list[list[str]]:
    if source == DMASTE:
        texts = sorted({review.text for review in training_reviews()}, key=lambda t: (len(t), t))
    else:
        texts = sorted(read_prose(source, WORDS[source]), key=len)
    return [texts[i : i + SHARD_SENTENCES] for i in range(0, len(texts), SHARD_SENTENCES)]


def _parse_shard(texts: list[str]) -> Path:
    digest = hashlib.sha256("\n".join([TEACHER, *texts]).encode()).hexdigest()[:16]
    path = CACHE / "parses" / f"{digest}.spacy"
    if not path.exists():
        with torch.autocast("cpu", torch.bfloat16):
            docs = _teacher().pipe(texts, batch_size=64)
            parses = DocBin(["ORTH", "TAG", "POS", "HEAD", "DEP"], docs=docs)
        path.parent.mkdir(parents=True, exist_ok=True)
        parses.to_disk(path)
    return path


@cache
def _teacher() -> Language:
    torch.set_num_threads(1)
    return spacy.load(TEACHER, exclude=["ner", "lemmatizer"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sources", nargs="+", choices=[*WORDS, DMASTE], default=[*WORDS, DMASTE])
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    shards = [shard for source in args.sources for shard in reversed(_shards(source))]
    with get_context("spawn").Pool(args.workers) as pool:
        for done, _ in enumerate(pool.imap_unordered(_parse_shard, shards), 1):
            print(f"Parsed {done} of {len(shards)} shards", flush=True)


if __name__ == "__main__":
    main()
