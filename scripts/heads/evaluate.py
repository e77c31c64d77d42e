"""Score the bundled taggers beside the baselines, into metrics/heads-LANG.json."""

from collections.abc import Sequence

import spacy
import srsly
from spacy.language import Language

from spacy_attr.formats.brackets import LabelledName
from spacy_attr.heads.scorer import head_score
from spacy_attr.lang import bundled_path

from ..paths import METRICS
from . import measures, sources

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


def report(systems: dict[str, Language], names: Sequence[LabelledName]) -> dict:
    """Every measure on one set of names."""
    tagger = systems["tagger"]
    examples = measures.run(tagger, names)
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
        "calibration": measures.calibration(examples),
    }


def main() -> None:
    METRICS.mkdir(exist_ok=True)
    for lang in sources.LANGUAGES:
        sets = sources.dev_sets(lang)
        if lang == "en":
            sets["QueryNER test"] = sources.query_names("test")
        systems = pipelines(lang)
        reports = {name: report(systems, names) for name, names in sets.items()}
        metrics = {
            "megabytes": bundled_path(lang, "heads").stat().st_size / 1e6,
            "own_names": len(sources.own_names(lang)),
            "sets": reports,
        }
        srsly.write_json(METRICS / f"heads-{lang}.json", metrics)
        for name, result in reports.items():
            print(f"{name}: span F1 {100 * result['scores']['heads_f']:.1f}")


if __name__ == "__main__":
    main()
