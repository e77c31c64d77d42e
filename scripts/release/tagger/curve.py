"""A new domain from few labels, into metrics/heads-curve.json.

The domain is job titles, of which the bundled English tagger has seen none. Fine-tuning it is set
against training from scratch, and against spaCy's ner with en_core_web_lg's vectors.
"""

from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

import spacy
import srsly
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import fix_random_seed, load_config
from spacy.vocab import Vocab

from spacy_attr.extensions import HEADS_KEY
from spacy_attr.formats.heads import make_example

from ...data.names import read_bracket_file, write_bracket_file
from ...paths import ASSETS, CONFIGS, METRICS
from . import measures
from .measures import Names

SIZES = (50, 100, 400)
SEEDS = range(3)
_STEPS = 250
_NER_BATCH = 16


def tagger_f1(config: str, overrides: dict, training: Names, test: Names, seed: int) -> float:
    """Train with spaCy's loop and one of our configs, and score the last weights."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "train.txt"
        write_bracket_file(path, training)
        overrides = {"paths.train": str(path), "paths.dev": str(path), **overrides}
        nlp = init_nlp(load_config(CONFIGS / config, {**overrides, "system.seed": seed}))
        with (Path(folder) / "log").open("w") as log:
            train(nlp, stdout=log)
    return measures.f1(nlp, test)


def ner_f1(vocab: Vocab, training: Names, test: Names, seed: int) -> float:
    """Train spaCy's default ner, given static vectors, with heads as its one entity type."""
    fix_random_seed(seed)
    nlp, random = spacy.blank("en", vocab=vocab), Random(seed)
    nlp.add_pipe("ner", config={"model": {"tok2vec": {"pretrained_vectors": True}}})
    examples = [make_example(nlp, measures.gold_doc(nlp, name)) for name in (*training, *test)]
    for example in examples:
        example.reference.set_ents(list(example.reference.spans[HEADS_KEY]))
    learnt, held = examples[: len(training)], examples[len(training) :]
    optimizer = nlp.initialize(lambda: learnt)
    for _ in range(_STEPS):
        nlp.update(random.sample(learnt, _NER_BATCH), sgd=optimizer, drop=0.1)
    return nlp.evaluate(held)["ents_f"]


def bundled() -> Language:
    """The English tagger as it ships."""
    nlp = spacy.blank("en")
    nlp.add_pipe("head_noun_tagger")
    return nlp


def main() -> None:
    names = read_bracket_file(ASSETS / "heads" / "jobs.txt")
    shuffles = [Random(seed).sample(names, len(names)) for seed in SEEDS]
    splits = [(shuffled[: max(SIZES)], shuffled[max(SIZES) :]) for shuffled in shuffles]
    systems = {
        "fine-tuned": partial(tagger_f1, "heads-finetune.cfg", {}),
        "from scratch": partial(tagger_f1, "heads.cfg", {"training.max_steps": _STEPS}),
        "spaCy's ner": partial(ner_f1, spacy.load("en_core_web_lg", enable=[]).vocab),
    }
    curve = {
        system: {
            str(size): fmean(
                score(pool[:size], test, seed) for seed, (pool, test) in enumerate(splits)
            )
            for size in SIZES
        }
        for system, score in systems.items()
    }
    metrics = {"test_names": len(names) - max(SIZES), "splits": len(SEEDS), "f1": curve}
    metrics["untrained"] = fmean(measures.f1(bundled(), test) for _, test in splits)
    METRICS.mkdir(exist_ok=True)
    srsly.write_json(METRICS / "heads-curve.json", metrics)
    print(srsly.json_dumps(metrics, indent=2))


if __name__ == "__main__":
    main()
