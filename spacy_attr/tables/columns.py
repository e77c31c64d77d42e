"""Column names, matched as people type them."""

import unicodedata
from collections.abc import Sequence

from .table import MAX_COLUMNS, Wanted

# Where the text is, unless a column is named.
DEFAULT_COLUMNS = ("title", "text")


def fold_name(name: str) -> str:
    """A column's name, whatever its letter case, spacing and composition of accents."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def has_columns(names: Sequence[str], wanted: Wanted) -> bool:
    """Whether each wanted column is among these."""
    folded = set(map(fold_name, names))
    return all(folded.intersection(map(fold_name, aliases)) for aliases in wanted)


def find_columns(where: object, names: Sequence[str], wanted: Wanted) -> list[int]:
    """The place of each wanted column. `where` names the table in errors."""
    if len(names) > MAX_COLUMNS:
        raise ValueError(f"{where} has more than {MAX_COLUMNS:,} columns.")
    return [_find_column(where, names, aliases) for aliases in wanted]


def distinct_names(names: Sequence[str]) -> list[str]:
    """Names fit to be keys: a repeated one gets its column's number."""
    taken, distinct = set(names), dict[str, None]()
    for number, name in enumerate(names, 1):
        if name in distinct:
            while name in taken:
                name = f"{name}_{number}"
            taken.add(name)
        distinct[name] = None
    return list(distinct)


def _find_column(where: object, names: Sequence[str], aliases: Sequence[str]) -> int:
    folded = set(map(fold_name, aliases))
    places = [i for i, name in enumerate(names) if fold_name(name) in folded]
    if len(places) > 1 and len(aliases) == 1:
        places = [i for i in places if names[i] == aliases[0]] or places
    if len(places) == 1:
        return places[0]
    if places:
        raise ValueError(
            f"{where} has several columns that could be meant: "
            f"{_listed([names[i] for i in places])}. Name the one to read, or rename the others."
        )
    present = [name for name in names if name.strip()]
    raise ValueError(
        f"{where} has no column {' or '.join(map(repr, aliases))}. "
        + (f"Its columns are {_listed(present)}." if present else "It is empty.")
    )


def _listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:60]) for name in names[:200]) + " ..." * (len(names) > 200)
