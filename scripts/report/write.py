"""Write the papers' tables and figures as one HTML page, or into the docs."""

import re
from pathlib import Path

import srsly
import typer
from jinja2 import Template

from .figures import make_figures
from .tables import Metrics, Table, make_tables

_TEMPLATE = Path(__file__).with_name("report.html")
_BLOCK = re.compile(r"<!-- table: (\w+) -->\n.*?<!-- end -->", re.DOTALL)

app = typer.Typer()


@app.command()
def html(folder: Path, output: Path) -> None:
    """Write a self-contained page from the JSON files in FOLDER."""
    metrics = _read(folder)
    template = Template(_TEMPLATE.read_text(encoding="utf8"), autoescape=True, trim_blocks=True)
    page = template.render(
        tables=make_tables(*metrics), figures=make_figures(metrics[0]), short=_is_short(metrics)
    )
    output.write_text(page, encoding="utf8")
    print(f"Wrote {output}.")


@app.command()
def docs(folder: Path, page: Path) -> None:
    """Fill the PAGE's marked blocks, and write the figures into figures/ beside it."""
    metrics = _read(folder)
    if _is_short(metrics):
        raise SystemExit(f"{folder} holds a short run. Run the full `paper` workflow first.")
    tables = make_tables(*metrics)
    text = _BLOCK.sub(
        lambda block: f"<!-- table: {block[1]} -->\n{_markdown(tables[block[1]])}\n<!-- end -->",
        page.read_text(encoding="utf8"),
    )
    page.write_text(text, encoding="utf8")
    (page.parent / "figures").mkdir(exist_ok=True)
    for key, svg in make_figures(metrics[0]).items():
        (page.parent / "figures" / f"{key}.svg").write_text(svg, encoding="utf8")


def _read(folder: Path) -> list[Metrics]:
    return [srsly.read_json(folder / f"{name}.json") for name in ("hartung", "italian", "queryner")]


def _is_short(metrics: list[Metrics]) -> bool:
    return any(part["size"] == "short" for part in metrics)


def _markdown(table: Table) -> str:
    rows = [table.header, ["---", *["---:"] * (len(table.header) - 1)], *table.rows]
    return "\n".join([table.note, "", *(f"| {' | '.join(row)} |" for row in rows), ""])


if __name__ == "__main__":
    app()
