"""`spacy-attr render`."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from .messages import say
from .options import Column, Encoding, From, Heads, InventoryOption, Lang, Model, Sheet, Source


def render(
    source: Source = None,
    column: Column = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The page. Default: standard output.")
    ] = None,
    inventory: InventoryOption = None,
    lang: Lang = None,
    model: Model = None,
    heads: Heads = True,
    limit: Annotated[int, typer.Option(min=1, help="Show this many rows at most.")] = 1000,
    input_format: From = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Show heads and attributes on one HTML page."""
    from spacy.displacy.templates import TPL_PAGE

    from ..render import render as render_docs
    from ..tables.annotator import Annotator
    from ..tables.files.atomic import atomic_path, check_output
    from ..tables.markup import VisibleText
    from .inputs import check_not_standard_input, open_table, resolve_inventory
    from .progress import note_model_fit

    if output is not None:
        check_output(output, [source, Path(inventory) if inventory else None])
        check_not_standard_input(output)
    chosen = resolve_inventory(inventory)
    annotator = Annotator(column, lang=lang, model=model, inventory=chosen, heads=heads)
    with open_table(
        source, annotator.wanted, input_format, named=bool(column), encoding=encoding, sheet=sheet
    ) as table:
        note_model_fit(table, annotator)
        rows = list(islice(table.texts(), limit))
    if table.n_rows > limit:
        say(f"Showing the first {limit:,} of {table.n_rows:,} rows. Raise --limit for more.")
    runner, figures = annotator.runner, []
    texts = [VisibleText(text).text for _, (text,) in rows]
    results = runner.run(texts, lambda doc: render_docs(doc, jupyter=False))
    for (number, _), result in zip(rows, results):
        if isinstance(result, str):
            figures.append(result)
        else:
            say(f"Row {number:,} is left out: {result.reason}.")
    page = TPL_PAGE.format(content="\n".join(figures), lang=runner.nlp.lang, dir="ltr")
    # displaCy's page names no encoding, so it is kept to ASCII.
    data = page.encode("ascii", "xmlcharrefreplace")
    if output is None:
        typer.echo(data)
    else:
        with atomic_path(output) as path:
            path.write_bytes(data)
        say(f"Wrote {output}.")
