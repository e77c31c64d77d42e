import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.training import Example

TEXTS = [
    f"{size} {colour} {thing}"
    for size in ("small", "Heavy", "I want a new")
    for colour in ("green", "wooden", "stripey")
    for thing in ("desk lamp", "bag with long strap", "kettle 2L")
]

IN_PROCESSES = """
import multiprocessing, sys
import spacy, torch

def read(doc):
    return doc._.head_noun.text, [(p.adjective.text, p.label) for p in doc._.attribute_pairs]

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    torch.set_num_threads(2)
    nlp = spacy.blank("en")
    nlp.add_pipe("head_noun_tagger")
    nlp.add_pipe("attribute_selector")
    texts = sys.argv[2:] * 20
    alone = [read(doc) for doc in nlp.pipe(texts)]
    assert alone == [read(doc) for doc in nlp.pipe(texts, n_process=2, batch_size=200)]
    assert "gensim" not in sys.modules and "pyarrow" not in sys.modules
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes_after_a_warm_up_without_importing_the_package(tmp_path, method):
    script = tmp_path / "user.py"
    script.write_text(IN_PROCESSES)
    run = subprocess.run([sys.executable, script, method, *TEXTS], capture_output=True, timeout=120)
    assert run.returncode == 0, run.stderr.decode()


def test_two_inventories_run_alternately(make_nlp):
    one, other = make_nlp(inventory=["COLOUR"]), make_nlp(inventory=["SIZE"])
    for _ in range(2):
        assert [pair.label for pair in one("a big red bus")._.attributes] == ["COLOUR"]
        assert [pair.label for pair in other("a big red bus")._.attributes] == ["SIZE"]


def test_four_threads_share_a_cold_pipeline(make_nlp, results):
    expected = list(map(results, map(make_nlp(), TEXTS)))
    shared = make_nlp()
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda text: results(shared(text)), TEXTS * 4))
    assert without_scores(found) == without_scores(expected * 4)


def without_scores(found):
    return [([head[0] for head in heads], [pair[:3] for pair in pairs]) for heads, pairs in found]


def test_batches_order_and_memory_zones_change_nothing(nlp, make_nlp, results):
    expected = without_scores(map(results, nlp.pipe(TEXTS)))
    other = make_nlp()
    for batch_size in (1, 5):
        with other.memory_zone():
            found = [results(doc) for doc in other.pipe(TEXTS[::-1], batch_size=batch_size)]
        assert without_scores(found[::-1]) == expected


def test_a_batch_with_nothing_in_it(make_nlp, results):
    nlp, texts = make_nlp(), ["", " ", "Go!"]
    docs = list(nlp.pipe(texts))
    assert [results(doc) for doc in docs[:2]] == [([], [])] * 2
    assert docs[2]._.attribute_pairs == []
    examples = [Example.from_dict(nlp.make_doc(text), {}) for text in texts]
    assert set(nlp.update(examples).values()) == {0}
    assert nlp.evaluate(examples)["attr_acc"] is None


def test_a_bare_initialize_keeps_the_bundled_weights(nlp, make_nlp, results):
    other = make_nlp()
    other.initialize()
    assert results(other(TEXTS[0])) == results(nlp(TEXTS[0]))


def test_sourcing_both_pipes(nlp, make_nlp, results):
    source, host = make_nlp(), spacy.blank("en")
    for name in source.pipe_names:
        host.add_pipe(name, source=source)
    assert without_scores([results(host(TEXTS[1]))]) == without_scores([results(nlp(TEXTS[1]))])
