"""Write a bundled tagger's training corpus, gazetteer and lexicon under corpus/heads/LANG."""

from random import Random

import typer

from ...data.heldout import without_heldout
from ...data.names import write_bracket_file, write_lines
from ...paths import CORPUS
from .english import english_corpus
from .italian import italian_corpus
from .measures import dev_sets

_CORPORA = {"en": english_corpus, "it": italian_corpus}
_STAND_IN_DEV = 500


def main(lang: str) -> None:
    """Write train.txt, dev.txt, gazetteer.txt and lexicon.txt, and for English finish.txt."""
    random, folder = Random(0), CORPUS / "heads" / lang
    names, gazetteer, lexicon, finishing = _CORPORA[lang](random)
    for file, found in (("train.txt", names), ("finish.txt", finishing)):
        # A brace might make the reader take the file for marked values.
        kept = without_heldout((n for n in found if "{" not in n.text), lambda name: name.text)
        if kept:
            write_bracket_file(folder / file, kept)
            print(f"Wrote {len(kept):,} names to {folder / file}")
    # spaCy needs a dev set, though only for its log, since the last weights are kept.
    dev = [name for found in dev_sets(lang).values() for name in found]
    write_bracket_file(folder / "dev.txt", dev or random.sample(names, _STAND_IN_DEV))
    write_lines(folder / "gazetteer.txt", without_heldout(gazetteer))
    write_lines(folder / "lexicon.txt", without_heldout(sorted(set(lexicon))))


if __name__ == "__main__":
    typer.run(main)
