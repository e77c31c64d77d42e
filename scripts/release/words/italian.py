"""Build the Italian word table: each word's place in the English table, beside its Italian vector.

The Italian vectors are it_core_news_md's, which maps 500,000 words to 20,000 vectors, and those of
fastText on food names, which tells apart the food words that share one.
"""

import re
from collections import Counter

import numpy as np
import spacy
from gensim.models import FastText
from spacy.vocab import Vocab

from spacy_attr.lang import bundled_path
from spacy_attr.words.spelling import fold
from spacy_attr.words.table import WordTable

from ...data.glossary import read_glossary
from ...data.names import listed_names, own_names
from ...paths import CACHE
from ...teachers import encode, join, merge, unit
from .aligning import align, english_words

COMMON_WORDS = 26_000
NEIGHBOURS = 20_000
ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ITALIAN_WIDTH = 160
# The columns that the table takes from each space, and the Italian part's relative length.
FROM_ENGLISH, FROM_ITALIAN, ITALIAN_LENGTH = 288, 96, 0.55
LEVELS = 11
SUBWORDS = 6000

_WORD = re.compile(r"[^\W\d_]+")
_ENDING = re.compile("(?<=...)h?[aeio]$")


def pipeline_rows(vocab: Vocab) -> dict[str, int]:
    """Each folded word's row of vectors, commonest first. Its commonest spelling decides."""
    rows: dict[str, int] = {}
    for key, row in vocab.vectors.key2row.items():
        rows.setdefault(fold(vocab.strings[key]), row)
    return rows


def vocabulary(rows: dict[str, int], names: list[list[str]]) -> list[str]:
    """Common words, the words of the trainable names, and rare words that are like those.

    No evaluation file has a say in it.
    """
    food = Counter(word for name in names for word in name)
    plain = [word for word in rows if _WORD.fullmatch(word)]
    food_rows = {rows[word] for word in plain[:14_000] if food[word] >= 3}
    alike = [word for word in plain[COMMON_WORDS:] if rows[word] in food_rows][:NEIGHBOURS]
    wanted = {*list(rows)[:3000], *plain[:COMMON_WORDS], *alike, *food}
    return [word for word in rows if word in wanted] + [w for w in food if w not in rows]


def monolingual_words() -> WordTable:
    """The Italian vectors alone."""
    path = CACHE / "words" / "italian.npz"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_build_monolingual().to_bytes())
    return WordTable.load(path)


def _build_monolingual() -> WordTable:
    vocab = spacy.load("it_core_news_md", enable=[]).vocab
    texts = listed_names("it") + [name.text for name in own_names("it")]
    names = [_WORD.findall(fold(text)) for text in texts]
    rows = pipeline_rows(vocab)
    words = vocabulary(rows, names)
    general = np.asarray(vocab.vectors.data)[[rows.get(word, 0) for word in words]]
    general[[word not in rows for word in words]] = 0
    food = FastText(
        names, vector_size=48, sg=1, window=2, min_count=1, epochs=15, bucket=200_000, workers=1
    )
    return WordTable.build(words, merge([general, food.wv[words]], ITALIAN_WIDTH), levels=15)


def main() -> None:
    italian, glossary = monolingual_words(), read_glossary("it")
    spelt = {fold(word): word for word in glossary}
    own = list(dict.fromkeys([*italian.words, *spelt]))
    words = list(dict.fromkeys([*own, *english_words()]))
    monolingual = unit(italian.lookup(words).vectors)
    monolingual[len(own) :] = 0
    features = join([monolingual, encode(ENCODER, [spelt.get(word, word) for word in words])])
    aligned = unit(align(words, features, glossary, _ENDING)[:, :FROM_ENGLISH])
    vectors = unit(np.hstack([aligned, ITALIAN_LENGTH * unit(monolingual[:, :FROM_ITALIAN])]))
    path = bundled_path("it", "words")
    path.write_bytes(WordTable.build(words, vectors, levels=LEVELS, subwords=SUBWORDS).to_bytes())
    print(f"{len(words):,} words of width {vectors.shape[1]} in {path}")


if __name__ == "__main__":
    main()
