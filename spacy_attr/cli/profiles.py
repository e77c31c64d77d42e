"""Where `--summary` goes: a table, a report, an ontology, or the terminal."""

from collections.abc import Iterator

from ..profile import Profile
from ..profile.counts import Counts
from ..profile.ontology import import_rdflib
from ..profile.rows import list_values
from ..profile.tally import Tally
from ..tables.files.writing import Output
from ..tables.table import OutputTable, Table, batch_rows
from .messages import print_table, say
from .outputs import HTML, TERMINAL, TURTLE, write_output, write_text

_NOUNS = 5
_VALUES = 4


def check_profile_output(output: Output, *, summary: bool, by: str | None, per: str | None) -> None:
    """Refuse before any work a report or an ontology that cannot be written."""
    if output.kind not in (HTML, TURTLE):
        return
    if not summary:
        raise ValueError(
            f"Only a profile can be written as {output.kind}: add --summary. For a page of each "
            "row's results, use `spacy-attr render`."
        )
    if per:
        raise ValueError(f"--per chooses the rows of a table, and {output.kind} is no table.")
    if output.kind == TURTLE:
        if by is not None:
            raise ValueError("An ontology has no groups. Leave out --by.")
        import_rdflib()


def write_profile(
    output: Output, profile: Profile, per: str | None, table: Table, name: str
) -> None:
    """Show or write the profile of this table, which the report calls by this name."""
    if output.kind == HTML:
        write_text(output.path, profile.to_html(name))
    elif output.kind == TURTLE:
        write_text(output.path, profile.to_graph().serialize(format="turtle"))
    elif output.kind == TERMINAL and per is None:
        _show_overview(profile)
    else:
        schema = profile.schema(per or "value")
        rows = enumerate((tuple(row.values()) for row in profile.rows(per or "value")), 1)
        write_output(output, OutputTable(schema.names, batch_rows(rows, ()), schema.types, table))


def _show_overview(profile: Profile) -> None:
    for group, counts in [("", profile.whole)] if profile.by is None else profile.groups:
        title = "All" if profile.by is None else f"{profile.by}: {group}"
        names = [title, "documents", "positive", "negative", "values"]
        print_table(names, _overview_rows(profile, counts))
    say(f"Each attribute shows its {_NOUNS} commonest nouns. A file from --output has them all.")


def _overview_rows(profile: Profile, counts: Counts) -> Iterator[list[str]]:
    def row(name: str, tally: Tally, values: str = "") -> list[str]:
        return [
            name,
            *map("{:,}".format, (tally.documents, tally.positive, tally.negative)),
            values,
        ]

    yield row("any attribute", counts.attributes, f"of {counts.documents:,} documents")
    for label, attribute in counts.attributes.ranked():
        yield row(label, attribute)
        for noun, tally in attribute.ranked()[:_NOUNS]:
            values = list_values(label, tally, profile.spellings, _VALUES)
            yield row(f"  {noun or '(no noun)'}", tally, values)
