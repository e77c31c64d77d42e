"""Character n-gram vectors, fitted so that their mean predicts a word's vector."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import embedding_bag

_FITTED_WORDS = 60_000
_MIN_WORDS_PER_NGRAM = 4
_ROUNDS = 12


def ngrams(word: str) -> list[str]:
    """The 3- to 5-grams of a word, with its ends marked."""
    marked = f"<{word}>"
    return [marked[i : i + n] for n in (3, 4, 5) for i in range(len(marked) - n + 1)]


def fit_subwords(
    words: Sequence[str], vectors: np.ndarray, size: int
) -> tuple[list[str], np.ndarray]:
    """Choose the `size` commonest n-grams and fit their vectors by iterated least squares."""
    grams = [ngrams(word) if word.isalpha() else [] for word in words[:_FITTED_WORDS]]
    counts = Counter(gram for word in grams for gram in word)
    kept = [gram for gram, count in counts.most_common(size) if count >= _MIN_WORDS_PER_NGRAM]
    fitted = torch.zeros(len(kept), vectors.shape[1])
    if not kept:
        return kept, fitted.numpy()
    index = {gram: row for row, gram in enumerate(kept)}
    grams_of = [[index[gram] for gram in word if gram in index] for word in grams]
    words_of: list[list[int]] = [[] for _ in kept]
    for word, rows in enumerate(grams_of):
        for row in rows:
            words_of[row].append(word)
    by_word, by_gram = _bags(grams_of), _bags(words_of)
    target = torch.from_numpy(vectors[: len(grams)])
    for _ in range(_ROUNDS):
        residual = target - embedding_bag(by_word[0], fitted, by_word[1])
        fitted += embedding_bag(by_gram[0], residual, by_gram[1])
    return kept, fitted.numpy()


def _bags(lists: list[list[int]]) -> tuple[torch.Tensor, torch.Tensor]:
    starts = np.cumsum([0, *map(len, lists[:-1])])
    return torch.tensor([item for items in lists for item in items]), torch.from_numpy(starts)
