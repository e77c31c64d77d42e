"""What the HTML pages share."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined


def fill_page(template: str, **values: Any) -> str:
    """A template of the package, with its values escaped. It is ASCII, so any encoding saves it."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parents[1]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number="{:,}".format, percent=_percent)
    page = environment.get_template(template).render(values)
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _percent(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    share = 100 * part / (whole or 1)
    return "<1%" if 0 < share < 1 else f"{min(round(share), 99 + (part == whole))}%"
