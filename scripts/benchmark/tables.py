"""The timed jobs on tables. Each returns rows per CPU second."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import typer

from spacy_attr.batch import Annotator
from spacy_attr.cli import app
from spacy_attr.profile import profile_table

from .timing import WARM_UP, rate


def table(titles: Sequence[str], **settings: Any) -> float:
    """Whole records as columns: by default the wide layout, with `retail`."""
    annotator = Annotator("title", **{"inventory": "retail", "layout": "wide", **settings})
    list(annotator([pa.record_batch({"title": [WARM_UP]})]))
    batch = pa.record_batch({"title": titles})
    return rate(lambda: list(annotator([batch])), len(titles))


def profile(reviews: Sequence[str]) -> float:
    """From the texts to the rows of their profile."""
    profile_table(pa.table({"text": [WARM_UP]}))
    texts = pa.table({"text": reviews})
    return rate(lambda: list(profile_table(texts).rows()), len(reviews))


def command(titles: Sequence[str], extension: str) -> float:
    """`annotate --facets` from a file to one of the same format, without Python's start-up."""
    import pandas as pd

    run = typer.main.get_command(app).main

    def annotate(source: Path) -> None:
        output = source.with_stem(f"{source.stem}-out")
        run(["annotate", str(source), "--facets", "--output", str(output)], standalone_mode=False)

    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{name}.{extension}") for name in ("first", "timed")]
        for path, texts in zip(paths, ([WARM_UP], titles)):
            frame = pd.DataFrame({"title": texts, "price": 19.9})
            (frame.to_excel if extension == "xlsx" else frame.to_csv)(path, index=False)
        annotate(paths[0])
        return rate(lambda: annotate(paths[1]), len(titles))
