"""Write the finder's model card from metrics/finder.json."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from spacy_attr.archive import load_archive
from spacy_attr.attributes.finders import network as net
from spacy_attr.attributes.finders.trained import KIND
from spacy_attr.lang import bundled_path

from .corpus import GENERATED_SENTENCES, GENERATED_TITLES
from .evaluate import PARSER, QUERY_TYPES, RESULTS
from .parse import TEACHER, WORDS
from .precision import SAMPLE_SIZE

_PATHS = {
    "no_parse": "Default, no parse",
    "with_parse": f"Default, after `{PARSER}`",
    "parse_alone": f"Parse rules alone, after `{PARSER}`",
}


def _prf(score: Mapping[str, float]) -> str:
    return " / ".join(f"{100 * score[key]:.1f}" for key in "prf")


def _finder_row(name: str, scores: Mapping[str, Any]) -> list[str]:
    precision = scores.get("review_precision")
    judged = "not judged" if precision is None else f"{precision:.2f}"
    recall = f"{scores['review_recall']:.3f}"
    return [_PATHS[name], _prf(scores["treebank"]), recall, judged, _prf(scores["titles"])]


def _lines(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    metrics, path = json.loads(RESULTS.read_bytes()), bundled_path("en", KIND)
    header, arrays = load_archive(KIND, path)
    blank, parsed = metrics["queries"]["no_parse"], metrics["queries"]["with_parse"]
    queries = [
        [kind, ", ".join(QUERY_TYPES[kind]), str(score["spans"]), _prf(score), _prf(parsed[kind])]
        for kind, score in blank.items()
    ]
    template = Path(__file__).with_suffix(".md").read_text(encoding="utf8")
    card = template.format(
        width=arrays["embed"].shape[1],
        layers=len(net.DILATIONS),
        reach=sum(net.DILATIONS),
        before=-net.OFFSETS[0],
        after=net.OFFSETS[-1],
        parameters=sum(array.size for array in arrays.values() if array.dtype.kind == "f"),
        megabytes=path.stat().st_size / 1e6,
        steps=header["steps"],
        seed=header["seed"],
        finders=_lines([_finder_row(*item) for item in metrics["finders"].items()]),
        sample=SAMPLE_SIZE,
        parser=PARSER,
        queries=_lines(queries),
        prose=sum(WORDS.values()) - WORDS["reviews"],
        teacher=TEACHER,
        sentences=GENERATED_SENTENCES,
        titles=GENERATED_TITLES,
    )
    path.with_suffix(".md").write_text(card, encoding="utf8")


if __name__ == "__main__":
    main()
