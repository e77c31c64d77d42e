"""Score the bundled taggers beside the baselines, into metrics/heads-LANG.json."""

import spacy
import srsly
from spacy.language import Language

from spacy_attr.heads.pipe import HeadNounTagger
from spacy_attr.heads.scorer import head_score
from spacy_attr.lang import bundled_path

from ...data.names import LANGUAGES, own_names
from ...data.queryner import read_queries
from ...paths import METRICS
from . import measures

PARSERS = {"en": "en_core_web_sm", "it": "it_core_news_md"}


def pipelines(lang: str) -> dict[str, Language]:
    """The tagger and the baselines. The root is left out if its parser is not installed."""
    found = {"tagger": spacy.blank(lang), "first token": spacy.blank(lang)}
    found["tagger"].add_pipe("head_noun_tagger")
    found["first token"].add_pipe("head_noun_baseline", config={"strategy": "first_token"})
    if spacy.util.is_package(PARSERS[lang]):
        parser = spacy.load(PARSERS[lang], enable=["tok2vec", "parser"])
        parser.add_pipe("head_noun_baseline", config={"strategy": "root"})
        found[f"root of {PARSERS[lang]}"] = parser
    return found


def report(systems: dict[str, Language], names: measures.Names) -> dict:
    """Every measure on one set of names."""
    tagger = systems["tagger"]
    examples, pipe = measures.run(tagger, names), tagger.get_pipe("head_noun_tagger")
    assert isinstance(pipe, HeadNounTagger)
    return {
        "scores": head_score(examples),
        "subsets": {
            subset: {
                "names": len(part),
                **{k: measures.f1(nlp, part) for k, nlp in systems.items()},
            }
            for subset, part in measures.subsets(names).items()
        },
        "robustness": measures.robustness(tagger, names),
        "calibration": measures.calibration(pipe.judge(examples)),
    }


def report_best_heads(systems: dict[str, Language], questions: list[measures.Question]) -> dict:
    """Each system's accuracy, and the tagger's calibration, on a set that judges the best head."""
    answers = {name: measures.answer(nlp, questions) for name, nlp in systems.items()}
    return {
        "accuracy": {"names": len(questions), **{k: share for k, (share, _) in answers.items()}},
        "calibration": measures.calibration(answers["tagger"][1]),
    }


def main() -> None:
    METRICS.mkdir(exist_ok=True)
    for lang in LANGUAGES:
        sets = dict(measures.dev_sets(lang))
        if lang == "en":
            sets["QueryNER test"] = read_queries("test")
        systems = pipelines(lang)
        reports = {name: report(systems, names) for name, names in sets.items()}
        best = {k: report_best_heads(systems, q) for k, q in measures.question_sets(lang).items()}
        metrics = {
            "megabytes": bundled_path(lang, "heads").stat().st_size / 1e6,
            "own_names": len(own_names(lang)),
            "sets": reports,
            "best_heads": best,
        }
        srsly.write_json(METRICS / f"heads-{lang}.json", metrics)
        for name, result in reports.items():
            print(f"{name}: span F1 {100 * result['scores']['heads_f']:.1f}")
        for name, result in best.items():
            print(f"{name}: accuracy {100 * result['accuracy']['tagger']:.1f}")


if __name__ == "__main__":
    main()
