"""Samples of a finder's pairs in reviews, for a reader to judge.

The review set lists opinions only, so it cannot give precision. A sample quotes its sentences and
therefore stays under cache/. Fill its `right` column with 1 or 0; verdicts carry over to new runs.
"""

import csv
import hashlib
from collections.abc import Sequence

from spacy.tokens import Doc

from ..paths import CACHE, read_rows
from .benchmarks import Found

SAMPLE_SIZE = 200
FOLDER = CACHE / "finder-samples"


def sample_precision(name: str, docs: Sequence[Doc], found: Found) -> float | None:
    """Write the sample. Returns its share of right pairs, or None until all have a verdict."""
    verdicts = {
        row["pair"]: row["right"]
        for path in sorted(FOLDER.glob("*.tsv"))
        for row in read_rows(path)
        if row["right"]
    }
    pairs = [
        f"{doc[a:b]} > {doc[c:d]} @{a} | {doc.text.strip()}"
        for doc, candidates in zip(docs, found)
        for a, b, c, d, _, _ in candidates
    ]
    sample = sorted(pairs, key=lambda pair: hashlib.blake2b(pair.encode()).digest())[:SAMPLE_SIZE]
    marks = [verdicts.get(pair, "") for pair in sample]
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (FOLDER / f"{name}.tsv").open("w", encoding="utf8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", quoting=csv.QUOTE_NONE, quotechar=None)
        writer.writerows([("right", "pair"), *zip(marks, sample)])
    return marks.count("1") / len(marks) if all(marks) else None
