"""Save a small pipeline and an annotated DocBin in today's format, for later releases to open.

Run it once for each new format version. An existing fixture is never replaced.
"""

import json
import tempfile
from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_attr.archive import FORMAT_VERSION
from spacy_attr.categories.extensions import get_category, get_category_score
from spacy_attr.gold import GoldPair, set_gold_heads, set_gold_pairs
from spacy_attr.words.sources import bundled_words
from spacy_attr.words.table import WordTable

from .paths import ROOT

NAMES = {
    "green kettle": "COLOR",
    "huge sofa": "SIZE",
    "yellow bucket with lid": "COLOR",
    "tiny drawer for keys": "SIZE",
}
CATEGORIES = {"COLOR": "Home > Kitchen", "SIZE": "Home > Furniture: $5 and up"}


def describe(doc: Any) -> dict[str, Any]:
    """A Doc's text and results, as JSON."""
    category = get_category(doc), round(get_category_score(doc) or 0.0, 2)
    return {
        # Format 1 had no categorizer.
        **({"category": list(category)} if category[0] else {}),
        "text": doc.text,
        "heads": [[head.text, round(head._.head_score, 2)] for head in doc._.head_nouns],
        "pairs": [
            [pair.adjective.text, pair.noun.text, pair.label, round(pair.score, 2)]
            for pair in doc._.attribute_pairs
        ],
    }


def annotate(doc: Doc, label: str) -> Doc:
    set_gold_heads(doc, [doc[1:2]])
    set_gold_pairs(doc, [GoldPair(doc[0:1], doc[1:2], (label,))])
    doc.cats = {CATEGORIES[label]: 1.0}
    return doc


def main() -> None:
    folder = ROOT / "tests" / "fixtures" / f"format-{FORMAT_VERSION}"
    folder.mkdir()
    fix_random_seed(0)
    nlp = spacy.blank("en")
    selector = {"weights": "scratch", "inventory": {"COLOR": [], "SIZE": ["huge"]}}
    small = {"finder_width": 16, "finder_hidden": 16, "finder_affix_rows": 256}
    nlp.add_pipe("attribute_selector", config={**selector, "model": small})
    sizes = {"pieces": True, "lexicon": True, "affix_rows": 256, "char_hidden": 8, "hidden": 16}
    tagger = {"@architectures": "spacy_attr.HeadBiLSTM.v1", **sizes}
    nlp.add_pipe("head_noun_tagger", config={"weights": "scratch", "model": tagger})
    matcher = {"width": 8, "match_width": 8, "word_hidden": 16, "context": 8}
    categories = {"Home > Kitchen": ["kettle with lid"], "Keys": []}
    nlp.add_pipe(
        "product_categorizer",
        config={"weights": "scratch", "categories": categories, "model": matcher},
    )
    examples = [
        Example(nlp.make_doc(name), annotate(nlp.make_doc(name), label))
        for name, label in NAMES.items()
    ]
    words = sorted({*" ".join(NAMES).split(), "color", "size"})
    table = WordTable.build(words, bundled_words("en").lookup(words).vectors[:, :16])
    with tempfile.TemporaryDirectory() as scratch:
        vectors = Path(scratch, "words.npz")
        vectors.write_bytes(table.to_bytes())
        pipes: list[Any] = [pipe for _, pipe in nlp.pipeline]
        for pipe in pipes:
            settings = {"finder": "scratch"} if pipe.kind == "attributes" else {}
            pipe.initialize(lambda: examples, nlp=nlp, vectors=str(vectors), **settings)
    optimizer = Adam(0.01)
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(folder / "pipeline")
    docs = list(nlp.pipe(NAMES))
    DocBin(docs=docs, store_user_data=True).to_disk(folder / "annotated.spacy")
    (folder / "expected.json").write_text(json.dumps(list(map(describe, docs)), indent=2))


if __name__ == "__main__":
    main()
