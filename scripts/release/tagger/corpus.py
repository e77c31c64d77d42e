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
    """Write train.txt, dev.txt, gazetteer.txt and lexicon.txt."""
    random, folder = Random(0), CORPUS / "heads" / lang
    names, gazetteer, lexicon = _CORPORA[lang](random)
    # A brace might make the reader take the file for marked values.
    names = without_heldout((n for n in names if "{" not in n.text), lambda name: name.text)
    write_bracket_file(folder / "train.txt", names)
    # spaCy needs a dev set, though only for its log, since the last weights are kept.
    dev = [name for found in dev_sets(lang).values() for name in found]
    write_bracket_file(folder / "dev.txt", dev or random.sample(names, _STAND_IN_DEV))
    write_lines(folder / "gazetteer.txt", without_heldout(gazetteer))
    write_lines(folder / "lexicon.txt", without_heldout(sorted(set(lexicon))))
    print(f"Wrote {len(names):,} names to {folder}")


if __name__ == "__main__":
    typer.run(main)
