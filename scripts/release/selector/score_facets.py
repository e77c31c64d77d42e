"""Score the columns of `annotate --facets` against shops' own numbers and stated fibres."""

import json
import random
import re
from math import isclose
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from spacy_attr.batch import Annotator

from ...paths import data_file, read_rows

N_DESCRIPTIONS = 300
NUMBER_COLUMNS = {"count": "facet_count_pieces", "millimetres": "facet_dimensions_mm"}

# A shop's 1.83 m is the 1829 mm of its title's 6 ft.
_ROUNDING = 0.005
_FIBRE = re.compile(
    r"\d ?% ?(cotton|polyester|spandex|elastane|rayon|viscose|nylon|polyamide|acrylic|wool|linen"
    r"|silk|modal|lyocell|cashmere)\b",
    re.IGNORECASE,
)
_SAME_FIBRE = {"elastane": "spandex", "polyamide": "nylon", "viscose": "rayon"}


def score_numbers(model: str | None = None) -> dict[str, float]:
    """Of the rows where the shop gives a count or a length, the share where ours is the same."""
    rows, scores = read_rows(data_file("evaluation-only/shop-columns.tsv")), {}
    for gold, ours in NUMBER_COLUMNS.items():
        found = _facets([row for row in rows if row[gold]], ["title"], model)
        right = (isclose(row[ours] or 0, float(row[gold]), rel_tol=_ROUNDING) for row in found)
        scores[gold] = sum(right) / len(found)
    return scores


def score_fibres(model: str | None = None) -> dict[str, int]:
    """Of some descriptions that state a fibre's share, how many rows get one of their fibres.

    `title_wins` counts the others whose title gives a material, such as denim, and `stray` the
    rows where the description adds a material that is none of its stated fibres.
    """
    columns = ["title", "description"]
    products = pq.read_table(data_file("titles/livostyle.parquet"), columns=columns).to_pylist()
    stating = [product for product in products if _FIBRE.search(product["description"] or "")]
    sample = random.Random(0).sample(stating, N_DESCRIPTIONS)
    counts = {"descriptions": len(sample), "found": 0, "title_wins": 0, "stray": 0}
    for row, alone in zip(_facets(sample, columns, model), _facets(sample, ["title"], model)):
        stated = {_fibre(name) for name in _FIBRE.findall(row["description"])}
        values = filter(None, (row["facet_material"] or "").split("|"))
        hits = [not stated.isdisjoint(map(_fibre, value.split())) for value in values]
        counts["found"] += any(hits)
        counts["title_wins"] += bool(alone["facet_material"]) and not any(hits)
        n_own = len(alone["facet_material"].split("|")) if alone["facet_material"] else 0
        counts["stray"] += not all(hits[n_own:])
    return counts


def _facets(rows: list[dict[str, str]], columns: list[str], model: str | None) -> list[Any]:
    annotator = Annotator(columns, model=model, inventory="retail", layout="facets")
    return [
        row for batch in annotator([pa.RecordBatch.from_pylist(rows)]) for row in batch.to_pylist()
    ]


def _fibre(name: str) -> str:
    return _SAME_FIBRE.get(name.lower(), name.lower())


if __name__ == "__main__":
    print(json.dumps({"numbers": score_numbers(), "fibres": score_fibres()}, indent=2))
