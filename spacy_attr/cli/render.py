"""`spacy-attr render`."""

import random
from pathlib import Path
from typing import Annotated

import typer

from .messages import say
from .options import (
    Categories,
    CategoryColumn,
    Columns,
    Encoding,
    From,
    GroupColumn,
    Heads,
    InventoryOption,
    Lang,
    Model,
    Sheet,
    Source,
    Threshold,
)


def render(
    source: Source = None,
    column: Columns = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The page. Default: standard output.")
    ] = None,
    inventory: InventoryOption = None,
    lang: Lang = None,
    model: Model = None,
    heads: Heads = True,
    categories: Categories = None,
    category_column: CategoryColumn = None,
    group_column: GroupColumn = None,
    threshold: Threshold = 0.0,
    limit: Annotated[int, typer.Option(min=1, help="Show a sample of this many rows.")] = 1000,
    input_format: From = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Show what `annotate --facets` finds on one HTML page, the least sure rows first."""
    from ..categories.files import read_categories
    from ..tables.annotator import Annotator
    from ..tables.files.atomic import check_output
    from ..tables.page import review_page
    from ..tables.variants import Variants
    from .inputs import check_not_standard_input, name_of, open_table, resolve_inventories
    from .outputs import write_text
    from .progress import note_fit

    if output is not None:
        check_output(output, [source, categories, Path(inventory) if inventory else None])
        check_not_standard_input(output)
    annotator = Annotator(
        column,
        category_column=category_column,
        group_column=group_column,
        lang=lang,
        model=model,
        inventory=resolve_inventories(inventory),
        categories=read_categories(categories) if categories else None,
        heads=heads,
        threshold=threshold,
        layout="facets",
    )
    named = bool(column) or len(annotator.wanted) > 1
    with open_table(
        source, annotator.wanted, input_format, named=named, encoding=encoding, sheet=sheet
    ) as table:
        note_fit(table, annotator)
        variants = Variants(table.cells) if group_column else None
        # Exports are sorted, so their first rows would give a false picture.
        sample = set(random.Random(0).sample(range(table.n_rows), min(limit, table.n_rows)))
        numbers: dict[tuple[str, ...], list[int]] = {}
        for place, (number, cells) in enumerate(table.texts()):
            cells = variants.fill(cells) if variants else cells
            if place in sample:
                numbers.setdefault(tuple(cells), []).append(number)
    if table.n_rows > limit:
        say(f"Showing a sample of {limit:,} of {table.n_rows:,} rows. Raise --limit for more.")
    found = list(zip(numbers.values(), annotator.read(list(numbers))))
    write_text(output, review_page(name_of(source), found, annotator.contents, table.n_rows))
    if output is not None:
        say(f"Wrote {output}.")
