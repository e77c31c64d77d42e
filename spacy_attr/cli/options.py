"""Options that several commands share."""

import codecs
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer


class InputFormat(str, Enum):
    txt = "txt"
    csv = "csv"
    tsv = "tsv"
    json = "json"
    jsonl = "jsonl"
    xlsx = "xlsx"
    parquet = "parquet"


class TaskName(str, Enum):
    heads = "heads"
    attributes = "attributes"


class Unmarked(str, Enum):
    skip = "skip"
    headless = "headless"


def _check_encoding(name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise typer.BadParameter(f"unknown encoding {name!r}. Try utf-8 or cp1252.") from None
    return name and codecs.lookup(name).name


Source = Annotated[
    Path | None,
    typer.Argument(
        metavar="FILE",
        help="Text lines, CSV, TSV, JSON, xlsx, Parquet, or a folder of .txt or Parquet files. "
        "Standard input if left out, or -.",
        show_default=False,
    ),
]
Column = Annotated[
    str | None, typer.Option("--column", "-c", help="The text's column. Default: title or text.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        "-c",
        help="The text's column. Default: title or text. Repeat it for columns that fill the "
        "first one's gaps, such as a description.",
        show_default=False,
    ),
]
CategoryColumn = Annotated[
    str | None,
    typer.Option(help="Give each row the attributes of its category, as --inventory lists them."),
]
Categories = Annotated[
    Path | None,
    typer.Option(help="Pick each row's category from this list, or Shopify's or Google's file."),
]
GroupColumn = Annotated[
    str | None,
    typer.Option(help="Rows with no title take the texts of the row with the same value here."),
]
Threshold = Annotated[
    float, typer.Option(min=0, max=1, help="Leave out whatever has a lower score.")
]
From = Annotated[
    InputFormat | None, typer.Option("--from", help="The input's format. Default: by extension.")
]
Sheet = Annotated[str | None, typer.Option(help="The workbook's sheet, if several could be meant.")]
Encoding = Annotated[
    str | None,
    typer.Option(
        help="For text in other than UTF-8, UTF-16 or Windows-1252.", callback=_check_encoding
    ),
]
Lang = Annotated[
    str | None, typer.Option("--lang", "-l", help="Language code. Default: the model's, or en.")
]
Model = Annotated[
    str | None,
    typer.Option("--model", "-m", help="A pipeline's folder or package. Default: the bundled."),
]
InventoryOption = Annotated[
    str | None,
    typer.Option("--inventory", "-i", help="A built-in inventory's name, or a file of attributes."),
]
Heads = Annotated[bool, typer.Option(help="Find heads. Turn this off for reviews and other prose.")]
Labelled = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...",
        help="Names with their heads in brackets, lines with marked values, a table of adjective, "
        "noun and attributes, or one with value columns. A later file corrects an earlier one.",
        show_default=False,
    ),
]
ValueColumns = Annotated[
    list[str] | None,
    typer.Option(
        "--value-column",
        help="A column that holds an attribute's values. Repeat it for each.",
        show_default=False,
    ),
]
CategoryList = Annotated[
    Path | None,
    typer.Option("--categories", help="The categories to choose from, beside --category-column."),
]
LabelledCategory = Annotated[
    str | None,
    typer.Option(
        help="Learn the categories in this column. With --value-column, give each of them the "
        "attributes that it has values for instead."
    ),
]
TaskOption = Annotated[
    TaskName | None, typer.Option("--task", help="What the files label. Default: by their content.")
]
UnmarkedOption = Annotated[
    Unmarked | None,
    typer.Option(help="Names without brackets are not labelled yet (skip), or have no head."),
]
