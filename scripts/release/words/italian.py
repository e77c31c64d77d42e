"""Build the Italian word table from it_core_news_md's vectors and fastText on food names.

The pipeline maps 500,000 words to 20,000 vectors. fastText tells apart the food words that share
one, and covers those that it lacks. Multilingual sentence encoders add nothing to the tagger.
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

from ...data.names import listed_names, own_names
from ...teachers import merge

COMMON_WORDS = 26_000
NEIGHBOURS = 20_000
WIDTH = 160
LEVELS = 15
SUBWORDS = 6000

_WORD = re.compile(r"[^\W\d_]+")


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


def main() -> None:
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
    vectors = merge([general, food.wv[words]], WIDTH)
    path = bundled_path("it", "words")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(WordTable.build(words, vectors, levels=LEVELS, subwords=SUBWORDS).to_bytes())
    print(f"{len(words):,} words of width {WIDTH} in {path}")


if __name__ == "__main__":
    main()
