import numpy as np
import pytest
import spacy

from spacy_attr.words.sources import resolve_words

gensim = pytest.importorskip("gensim")

WORDS = ["hot", "tea", "temperature", "size"]
VECTORS = np.random.default_rng(0).normal(size=(4, 8)).astype("f")


def read(source, vocab=None):
    return resolve_words(str(source), vocab, "en")


@pytest.mark.parametrize(
    "name, options",
    [
        ("word2vec.txt", {}),
        ("word2vec.bin", {"binary": True}),
        ("word2vec.bin.gz", {"binary": True}),
        ("fasttext.vec", {}),
        ("glove.txt", {"write_header": False}),
    ],
)
def test_vector_files(tmp_path, name, options):
    keyed = gensim.models.KeyedVectors(8)
    keyed.add_vectors(WORDS, VECTORS)
    keyed.save_word2vec_format(str(tmp_path / name), **options)
    np.testing.assert_allclose(read(tmp_path / name).lookup(WORDS).vectors, VECTORS, atol=0.02)


def test_a_fasttext_model(tmp_path):
    model = gensim.models.FastText([WORDS] * 5, vector_size=8, min_count=1, bucket=50, workers=1)
    gensim.models.fasttext.save_facebook_model(model, str(tmp_path / "model.bin"))
    found = read(tmp_path / "model.bin").lookup(WORDS).vectors
    np.testing.assert_allclose(found, model.wv[WORDS], atol=0.002)


def test_a_pipelines_vectors():
    vocab = spacy.blank("en").vocab
    with pytest.raises(ValueError, match="has none"):
        read("vocab", vocab)
    for word, vector in zip(WORDS, VECTORS):
        vocab.set_vector(word, vector)
    np.testing.assert_allclose(read("vocab", vocab).lookup(WORDS).vectors, VECTORS, atol=0.02)


def test_other_files_are_refused(tmp_path):
    with pytest.raises(ValueError, match="No vector file"):
        read(tmp_path / "absent.txt")
    (tmp_path / "notes.txt").write_text("these are not vectors\n")
    with pytest.raises(ValueError, match="no word2vec"):
        read(tmp_path / "notes.txt")
