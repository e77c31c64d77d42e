"""The words with which made-up titles and attribute names are put together in each language."""

from typing import NamedTuple


class Wording(NamedTuple):
    """A word that is listed twice is drawn twice as often."""

    alternatives: tuple[str, ...]  # Between two values of one attribute.
    with_part: tuple[str, ...]
    pieces: tuple[str, ...]  # After a count.
    type_names: tuple[str, ...]  # Headings for the type of a `kind` of product, or its `last` word.
    longer_names: tuple[str, ...]  # Headings made from an attribute's `name`.
    fillers: tuple[str, ...]  # Last words that a heading can do without.
    articles: tuple[str, ...]
    # How often an adjective stands after its noun.
    adjective_follows: float


ENGLISH = Wording(
    alternatives=(" & ", " & ", " and ", " or ", "/", ", "),
    with_part=(" with ", " with ", " with a ", " w/ "),
    pieces=(" pc(s)", " pc", " pcs.", "pcs", "-pk", " ct", " Pieces", " units", "/Box"),
    type_names=("{kind} type", "{last} type", "type of {kind}"),
    longer_names=("{name} type", "product {name}", "item {name}", "{last} {name}"),
    fillers=("type", "name", "style", "level"),
    articles=("a ", "the "),
    adjective_follows=0.0,
)
ITALIAN = Wording(
    alternatives=(" e ", " e ", " e ", " & ", " o ", "/", ", "),
    with_part=(" con ",),
    pieces=(" pz", " pezzi", "pz", " pz.", " bustine", " porzioni"),
    type_names=("tipo di {kind}", "tipologia {kind}"),
    longer_names=("tipo di {name}", "{name} prodotto", "{name} del prodotto"),
    fillers=("prodotto",),
    articles=("un ", "una ", "un'", "il ", "la ", "l'", "i ", "le "),
    adjective_follows=0.75,
)
