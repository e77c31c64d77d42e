"""The shops that the categorizers are scored on. Each needs an optional file."""

from collections import defaultdict
from collections.abc import Iterable

from spacy.language import Language
from spacy.training import Example

from spacy_attr.categories.files import make_gold_doc

from ...data.labels import read_labels
from ...data.names import listed_names
from ...paths import optional_file, read_rows

# A title and its category.
Row = tuple[str, str]


def dev_shops(lang: str) -> dict[str, list[Row]]:
    """Each shop's rows. The Italian one is real food names in model-labelled categories."""
    shops = defaultdict(list)
    if lang == "it":
        for marked, category in read_labels(
            "it-names", (" ".join(name.split()) for name in listed_names(lang))
        ):
            shops["Open Food Facts"].append((marked.text, category))
    elif path := optional_file("evaluation-only/categories.tsv"):
        for row in read_rows(path):
            shops[row["shop"]].append((row["title"], row["category"]))
    return dict(shops)


def bare_names(rows: Iterable[Row]) -> list[str]:
    """The categories that occur in a shop's rows."""
    return sorted({category for _, category in rows})


def make_examples(nlp: Language, rows: Iterable[Row]) -> list[Example]:
    """Examples that no pipe has annotated."""
    return [Example(nlp.make_doc(row[0]), make_gold_doc(nlp, *row)) for row in rows]
