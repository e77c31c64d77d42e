"""Build the English word table from en_core_web_lg's vectors and all-mpnet-base-v2."""

import re
from collections import Counter

from spacy_attr.lang import bundled_path
from spacy_attr.words.spelling import fold
from spacy_attr.words.table import WordTable

from ...data.names import listed_names
from ...data.queryner import read_queries
from ...paths import optional_file, wordnet_folder
from ...teachers import MPNET, encode, merge, pipeline_words

COMMON_WORDS = 62_000
WIDTH = 384
LEVELS = 23

_WORD = re.compile(r"[a-z]+(?:['-][a-z]+)*")


def vocabulary(known: WordTable) -> list[str]:
    """Common words, WordNet's adjectives and shop words that `known` has, commonest first.

    No evaluation file has a say in it.
    """
    common = [word for word in known.words if _WORD.fullmatch(word)][:COMMON_WORDS]
    index = (wordnet_folder() / "index.adj").read_text(encoding="utf8").splitlines()
    adjectives = [line.split()[0].replace("_", "-") for line in index if line[0] != " "]
    texts = [query.text for query in read_queries("train")] + listed_names("en")
    if values := optional_file("attribute-values/shopify-en.tsv"):
        texts.append(values.read_text(encoding="utf8"))
    shop = Counter(word for text in texts for word in _WORD.findall(fold(text)))
    wanted = {*known.words[:12_000], *common, *adjectives, *shop}
    return [word for word in known.words if word in wanted]


def main() -> None:
    large = pipeline_words("en_core_web_lg")
    words = vocabulary(large)
    vectors = merge([large.lookup(words).vectors, encode(MPNET, words)], WIDTH)
    path = bundled_path("en", "words")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(WordTable.build(words, vectors, levels=LEVELS).to_bytes())
    print(f"{len(words):,} words of width {WIDTH} in {path}")


if __name__ == "__main__":
    main()
