"""Pretrained encoders as offline teachers. Their outputs are kept under cache/."""

import hashlib
from collections.abc import Sequence
from functools import cache

import numpy as np
import spacy
import torch

from spacy_attr.words.sources import words_from_vocab
from spacy_attr.words.table import WordTable

from .paths import CACHE

MPNET = "sentence-transformers/all-mpnet-base-v2"


def encode(model: str, texts: Sequence[str]) -> np.ndarray:
    """A sentence encoder's unit vector for each text."""
    digest = hashlib.sha256("\n".join([model, *texts]).encode()).hexdigest()[:16]
    path = CACHE / "encoded" / f"{digest}.npy"
    if not path.exists():
        from sentence_transformers import SentenceTransformer

        encoder = SentenceTransformer(model, device="cpu").to(torch.bfloat16)
        vectors = encoder.encode(list(texts), batch_size=256, show_progress_bar=len(texts) > 5000)
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, np.asarray(vectors, dtype=np.float16))
    return unit(np.load(path).astype(np.float32))


@cache
def pipeline_words(name: str) -> WordTable:
    """A spaCy pipeline's vectors as a word table."""
    path = CACHE / "words" / f"{name}.npz"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(words_from_vocab(spacy.load(name).vocab).to_bytes())
    return WordTable.load(path)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length one; zero rows stay zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def merge(blocks: Sequence[np.ndarray], width: int) -> np.ndarray:
    """Several teachers' vectors side by side, reduced to their main principal components.

    The components come in order of variance, so a network may read only the first ones.
    """
    joined = join(blocks)
    return unit(joined @ principal_axes(joined, width))


def join(blocks: Sequence[np.ndarray], fitted: slice | np.ndarray = np.s_[:]) -> np.ndarray:
    """Teachers' vectors side by side, each of unit length and centred on the `fitted` rows."""
    return np.hstack([unit(block - block[fitted].mean(axis=0)) for block in map(unit, blocks)])


def principal_axes(vectors: np.ndarray, width: int) -> np.ndarray:
    """The main axes of centred vectors, as columns."""
    _, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    axes = axes[:, ::-1][:, :width]
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), range(width)])
    return axes.astype(np.float32)
