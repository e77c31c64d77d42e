"""Tables 2 and 3 of Magnini et al. (2018), on Italian food names and on QueryNER."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import spacy
import typer

from spacy_attr.formats.brackets import LabelledName, parse_brackets
from spacy_attr.formats.heads import read_names
from spacy_attr.words.sources import bundled_words
from spacy_attr.words.spelling import fold
from spacy_attr.words.table import WordTable

from ..paths import CONFIGS
from .data import queryner_path
from .runs import Size, run_all, seeds_for, split_folds, spread, write_metrics
from .tagging import count_positions, read_gold, run_tagger, score_baseline, score_found
from .training import BATCH_SIZE, EPOCHS, LEARN_RATE, SEED, WORDS, configure
from .vectors import pin

CONFIG = CONFIGS / "paper-heads.cfg"
MODELS = {
    "words": (),
    "words_features": ("gazetteer",),
    "words_characters": ("characters",),
    "words_features_crf": ("gazetteer", "crf"),
    "words_features_crf_characters": ("gazetteer", "crf", "characters"),
}
BEST = "words_features_crf_characters"
# The config's own training settings are for a few hundred names.
QUERYNER_SETTINGS = {EPOCHS: 6, BATCH_SIZE: 64, LEARN_RATE: 0.005}
PAPER_NAMES = 436

_SHORT_QUERIES = 1000
_SHORT_EPOCHS = {"en": 2, "it": 5}

Names = Sequence[LabelledName]

app = typer.Typer()


@dataclass
class Study:
    """A language's names, cut into training and test parts. The test parts are scored as one."""

    lang: str
    words: WordTable
    parts: Sequence[tuple[Names, Names]]
    settings: Mapping[str, Any]
    gazetteer: list[str] | None = None

    @property
    def tested(self) -> list[LabelledName]:
        """The names of every test part."""
        return [name for _, test in self.parts for name in test]

    def score(self, variants: Mapping[Any, Mapping[str, Any]], workers: int) -> dict[Any, dict]:
        """The scores of each set of changes to the config."""
        common = {"nlp.lang": self.lang, WORDS: pin(self.words), **self.settings}
        configs = {key: configure(CONFIG, {**common, **own}) for key, own in variants.items()}
        jobs = {
            (key, part): (config, training, [name.text for name in test], self.gazetteer)
            for key, config in configs.items()
            for part, (training, test) in enumerate(self.parts)
        }
        runs = run_all(run_tagger, jobs, f"Magnini et al. ({self.lang})", workers)
        nlp, parts = spacy.blank(self.lang), range(len(self.parts))
        return {
            key: score_found(self.tested, [*chain(*(runs[key, part] for part in parts))], nlp)
            for key in variants
        }


def switches(model: str) -> dict[str, bool]:
    """A row of Table 3, as changes to the config."""
    return {
        f"components.head_noun_tagger.model.{switch}": switch in MODELS[model]
        for switch in MODELS[BEST]
    }


def run_tables(study: Study, parser: str, size: Size, n_seeds: int, workers: int) -> dict[str, Any]:
    """The head positions, both baselines and all five models."""
    if not spacy.util.is_package(parser):
        raise SystemExit(f"The root baseline needs a parser: python -m spacy download {parser}")
    names, seeds = study.tested, seeds_for(size, n_seeds)
    cut = {EPOCHS: _SHORT_EPOCHS[study.lang]} if size is Size.short else {}
    baselines = {"first_token": spacy.blank(study.lang), "root": spacy.load(parser, exclude="ner")}
    rows = {key: spread([score_baseline(names, key, nlp)]) for key, nlp in baselines.items()}
    variants = {
        (model, seed): {**switches(model), SEED: seed, **cut} for model in MODELS for seed in seeds
    }
    scores = study.score(variants, workers)
    return {
        "size": size.value,
        "seeds": len(seeds),
        "parser": parser,
        "test_names": len(names),
        "train_names": len(study.parts[0][0]),
        "positions": count_positions(names, spacy.blank(study.lang)),
        "table_3": rows
        | {model: spread(scores[model, seed] for seed in seeds) for model in MODELS},
    }


def italian_study(names: Names, gazetteer: Path, n_folds: int, most: int = PAPER_NAMES) -> Study:
    """Cross-validation on at most so many distinct names, none of which is in the gazetteer."""
    distinct = list({fold(name.text): name for name in names}.values())
    names = random.Random(0).sample(distinct, most) if len(distinct) > most else distinct
    labelled = {fold(name.text) for name in names}
    listed = [
        text for text in map(_unlabelled, read_names(gazetteer)) if fold(text) not in labelled
    ]
    return Study("it", bundled_words("it"), split_folds(names, n_folds), {}, listed)


def _unlabelled(line: str) -> str:
    try:
        return parse_brackets(line).text
    except ValueError:
        return line


def queryner_study(words: Path, test_split: str, n_training: int | None = None) -> Study:
    """The published training split, whose own queries are the gazetteer."""
    training, test = (read_gold(queryner_path(split), "en") for split in ("train", test_split))
    return Study("en", WordTable.load(words), [(training[:n_training], test)], QUERYNER_SETTINGS)


@app.command()
def italian(
    names: Path,
    gazetteer: Path,
    output: Path,
    parser: str = "it_core_news_md",
    size: Size = Size.full,
    seeds: int = 3,
    folds: int = 5,
    sample: int = PAPER_NAMES,
    workers: int = 2,
) -> None:
    """Cross-validate on a sample of the labelled NAMES, with the bundled Italian word table."""
    folds = 2 if size is Size.short else folds
    study = italian_study(read_gold(names, "it"), gazetteer, folds, sample)
    about = {
        "names": names.name,
        "folds": folds,
    }
    about["gazetteer"] = gazetteer.name if gazetteer.is_absolute() else gazetteer.as_posix()
    about["gazetteer_names"] = len(study.gazetteer or ())
    write_metrics(output, about | run_tables(study, parser, size, seeds, workers))


@app.command()
def queryner(
    words: Path,
    output: Path,
    name: str,
    parser: str = "en_core_web_sm",
    size: Size = Size.full,
    seeds: int = 3,
    workers: int = 2,
) -> None:
    """Train and test on QueryNER's splits, with the word table WORDS that is called NAME."""
    study = queryner_study(words, "test", _SHORT_QUERIES if size is Size.short else None)
    about = {"vectors": Path(name).name}
    write_metrics(output, about | run_tables(study, parser, size, seeds, workers))


if __name__ == "__main__":
    app()
