"""Where a pipe's word table comes from: the package, the pipeline, or a file."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from spacy.vocab import Vocab

from ..lang import bundled_languages, bundled_path
from .table import WordTable

MAX_IMPORTED_WORDS = 1_000_000


def resolve_words(vectors: str, vocab: Vocab, lang: str) -> WordTable:
    """The table that a `vectors` setting names: "bundled", "vocab", or a file's path."""
    if vectors == "bundled":
        return bundled_words(lang)
    if vectors == "vocab":
        return words_from_vocab(vocab)
    return words_from_file(Path(vectors))


@cache
def bundled_words(lang: str) -> WordTable:
    """The package's own table for a language."""
    languages = bundled_languages("words")
    if lang not in languages:
        raise ValueError(
            f"spacy-attr has word vectors for {', '.join(languages)}, but none for {lang!r}. Set "
            '`vectors` to a word2vec, GloVe or fastText file, or to "vocab" for the pipeline\'s.'
        )
    return WordTable.load(bundled_path(lang, "words"))


def words_from_vocab(vocab: Vocab) -> WordTable:
    """Copy a pipeline's vectors, so that the weights trained on them never meet others."""
    vectors = vocab.vectors
    if vectors.mode != "default" or not vectors.n_keys:
        raise ValueError(
            'vectors="vocab" needs a pipeline with a table of word vectors, such as '
            "en_core_web_lg. This one has none, or has floret vectors, which list no words."
        )
    rows = {vocab.strings[key]: row for key, row in vectors.key2row.items() if key in vocab.strings}
    return WordTable.build(list(rows), np.asarray(vectors.data)[list(rows.values())])


def words_from_file(path: Path) -> WordTable:
    """Read a saved table (.npz), or a word2vec, GloVe or fastText file through gensim."""
    if not path.is_file():
        raise ValueError(f'No vector file at {path}. `vectors` is "bundled", "vocab" or a path.')
    if path.suffix == ".npz":
        return WordTable.load(path)
    try:
        from gensim.models import KeyedVectors
        from gensim.models.fasttext import load_facebook_vectors
        from gensim.utils import open as open_compressed
    except ImportError as error:
        raise ValueError(
            f"Reading {path} needs gensim: install spacy-attr with its `train` extra."
        ) from error
    # gensim tells compression by the name, so a link must keep its own.
    name = str(path.absolute())
    with open_compressed(name, "rb") as file:
        first_line = file.readline(1 << 16)
    try:
        if first_line.startswith(_FASTTEXT_MAGIC):
            # Its reader seeks in a real file, which a compressed stream is not.
            with open_compressed(name, "rb") as file, TemporaryDirectory() as folder:
                with Path(folder, "vectors.bin").open("wb") as plain:
                    shutil.copyfileobj(file, plain)
                keyed = load_facebook_vectors(plain.name)
        else:
            has_header = [field.isdigit() for field in first_line.split()] == [True, True]
            keyed = KeyedVectors.load_word2vec_format(
                name,
                binary=".bin" in path.suffixes,
                no_header=not has_header,
                limit=MAX_IMPORTED_WORDS,
                # word2vec cuts long words at a byte count, which may fall inside a character.
                unicode_errors="ignore",
            )
    except (ValueError, EOFError, AssertionError, NotImplementedError) as error:
        raise ValueError(
            f"{path} is no word2vec, GloVe or fastText file ({error}). "
            "A binary word2vec file must be named .bin or .bin.gz."
        ) from error
    rows = keyed.key_to_index
    return WordTable.build(list(rows), keyed.vectors[list(rows.values())])


_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
