"""`spacy-attr annotate`."""

import os
from contextlib import closing
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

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


class OutputFormat(str, Enum):
    table = "table"
    csv = "csv"
    tsv = "tsv"
    jsonl = "jsonl"
    xlsx = "xlsx"
    parquet = "parquet"
    spacy = "spacy"
    html = "html"
    ttl = "ttl"


class Per(str, Enum):
    each_value = "value"
    each_noun = "noun"
    each_attribute = "attribute"


def annotate(
    source: Source = None,
    column: Columns = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="A .csv, .tsv, .jsonl, .xlsx, .parquet or .spacy file. With --summary, also a "
            "report (.html) or an ontology (.ttl).",
        ),
    ] = None,
    inventory: InventoryOption = None,
    lang: Lang = None,
    model: Model = None,
    heads: Heads = True,
    facets: Annotated[
        bool,
        typer.Option(
            "--facets", help="The product's type, and canonical values and numbers for a shop."
        ),
    ] = False,
    wide: Annotated[
        bool,
        typer.Option("--wide", help="A column for each attribute, with its values as written."),
    ] = False,
    long: Annotated[
        bool, typer.Option("--long", help="A row for each pair, with its sentence and degree.")
    ] = False,
    summary: Annotated[
        bool,
        typer.Option(
            "--summary", help="A profile: each attribute's nouns and values, praise and complaints."
        ),
    ] = False,
    by: Annotated[
        str | None, typer.Option(help="With --summary: a profile for each value of this column.")
    ] = None,
    per: Annotated[
        Per | None, typer.Option(help="With --summary: what each row counts. Default: value.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(
            help="Of the input's columns, write only this one. Repeat it for more, or give '' for "
            "none.",
            show_default=False,
        ),
    ] = None,
    categories: Categories = None,
    category_column: CategoryColumn = None,
    group_column: GroupColumn = None,
    threshold: Threshold = 0.0,
    adjective_column: Annotated[
        str | None, typer.Option(help="For ready-made pairs: the adjectives' column.")
    ] = None,
    noun_column: Annotated[
        str | None, typer.Option(help="For ready-made pairs: the nouns' column.")
    ] = None,
    prefix: Annotated[str, typer.Option(help="Put this before the new columns' names.")] = "",
    workers: Annotated[int, typer.Option("--workers", "-w", min=1, help="Processes to use.")] = 1,
    input_format: From = None,
    to: Annotated[
        OutputFormat | None,
        typer.Option(help="Default: by extension; a table on a terminal; JSONL in a pipe."),
    ] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    escape_formulas: Annotated[
        bool, typer.Option(help="In CSV, write =1+1 as '=1+1, so that no spreadsheet runs it.")
    ] = True,
) -> None:
    """Add each row's head and attributes to a table, or to lines of text."""
    if facets + wide + long + summary > 1:
        raise ValueError("Choose one of --facets, --wide, --long and --summary.")
    if not summary and (by is not None or per):
        raise ValueError("--by and --per go with --summary.")
    if summary and keep:
        raise ValueError("--summary has none of the input's columns to --keep. Group it with --by.")
    if (adjective_column is None) != (noun_column is None):
        raise ValueError("--adjective-column and --noun-column go together.")
    pair_columns = (adjective_column, noun_column) if adjective_column and noun_column else None
    # The networks are too small to gain from threads, which would only slow the other workers.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")

    from ..categories.files import read_categories
    from ..profile.sources import profile_results
    from ..tables.annotator import Annotator
    from ..tables.columns import find_columns
    from ..tables.files.atomic import check_output
    from ..tables.job import annotate_batches, join_results
    from .inputs import name_of, open_table, resolve_inventories
    from .outputs import choose_output, write_output
    from .profiles import check_profile_output, write_profile
    from .progress import Progress, note_fit

    inputs = [source, categories, Path(inventory) if inventory else None]
    destination = choose_output(output, to and to.value, inputs, escape_formulas=escape_formulas)
    check_profile_output(destination, summary=summary, by=by, per=per)
    chosen = {"facets": facets, "wide": wide, "long": long or (summary and not pair_columns)}
    layout = next(filter(chosen.get, chosen), "nested")
    if destination.kind == "spacy":
        if layout != "nested" or pair_columns:
            raise ValueError("A .spacy file holds the Docs of texts, and has no other layout.")
        layout = "docs"
    annotator = Annotator(
        column,
        pair_columns=pair_columns,
        category_column=category_column,
        group_column=group_column,
        lang=lang,
        model=model,
        inventory=resolve_inventories(inventory),
        categories=read_categories(categories) if categories else None,
        heads=heads and not summary,
        threshold=threshold,
        layout=layout,
        prefix=prefix,
    )
    named = bool(column or by or any(keep or ())) or len(annotator.wanted) > 1
    with open_table(
        source, annotator.wanted, input_format, named=named, encoding=encoding, sheet=sheet
    ) as table:
        if destination.path and table.files:
            check_output(destination.path, table.files)
        name = name_of(source)
        groups = None if by is None else find_columns(name, table.names, [[by]])[0]
        wanted = [[kept] for kept in keep or () if kept]
        own = list(dict.fromkeys(find_columns(name, table.names, wanted))) if keep else None
        progress = Progress(table, annotator)
        annotator.added_schema([])  # Settings that do not fit the model fail before any note.
        note_fit(table, annotator)
        with closing(annotate_batches(table, annotator, workers)) as batches:
            results = progress.follow(batches)
            if summary:
                profile = profile_results(table, annotator, results, groups)
                write_profile(destination, profile, per and per.value, table, name)
            else:
                write_output(destination, join_results(table, annotator, results, own))
        progress.finish(destination.path)
