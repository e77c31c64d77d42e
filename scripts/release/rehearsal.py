"""Bundle a sample of our own written texts, on which a fine-tuned pipe rehearses."""

import random
import re
from collections.abc import Iterable

from spacy_attr.formats.lines import read_marked_lines
from spacy_attr.formats.pairs import read_pair_rows
from spacy_attr.lang import ROOT
from spacy_attr.training.rehearsal import NAMES, PAIRS, PROSE, TITLES

from ..data.heldout import without_heldout
from ..data.labels import WRITTEN, read_written
from ..paths import ASSETS

_SIZES = {NAMES: 4000, TITLES: 1000, PROSE: 1000, PAIRS: 6000}
# These pairs come from public text, and the others were written for us.
_NOT_OURS = "real.tsv"


def write_list(lang: str, name: str, texts: Iterable[str]) -> None:
    """Save a sample of the texts, each on one line."""
    lines = without_heldout(sorted({re.sub(r"[^\S\t]+", " ", text).strip() for text in texts}))
    if chosen := sorted(random.Random(0).sample(lines, min(len(lines), _SIZES[name]))):
        (ROOT / lang / f"{name}.txt").write_text("\n".join([*chosen, ""]), encoding="utf8")


def main() -> None:
    """Write each language's lists."""
    tables = (path for path in (ASSETS / "attributes").glob("*.tsv") if path.name != _NOT_OURS)
    rows = (row for path in tables for row in read_pair_rows(path))
    write_list("en", PAIRS, (f"{row.adjective}\t{row.noun}" for row in rows))
    for lang in ("en", "it"):
        files = sorted((ASSETS / "heads" / lang).glob("*.txt"))
        lines = (line for file in files for line in read_marked_lines(file, "skip").values())
        write_list(lang, NAMES, (line.text for line in lines))
        for name, source in ((TITLES, f"{lang}-titles"), (PROSE, f"{lang}-reviews")):
            if (WRITTEN / f"{source}.jsonl").exists():
                write_list(lang, name, (item.marked.text for item in read_written(source)))


if __name__ == "__main__":
    main()
