"""A page for checking facets: a chart of each one, and the rows with the least sure first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..extensions import HEAD_LABEL
from ..render import Note, label_color, render_notes
from .facets import CATEGORY, TYPE, Record, RecordReader
from .findings import PART, Findings, Pair, excerpt
from .layouts import Contents
from .templates import fill_page

_COMMONEST = 6
_SHOWN_CHARACTERS = 2_000
_QUOTED_CHARACTERS = 40
_SHOWN_NUMBERS = 3


class _Entry(NamedTuple):
    """One value of a record."""

    label: str
    text: str
    score: float
    color: str
    column: str = ""  # Where it comes from, and the words around it there, if not the title.
    quote: str = ""


class _Row(NamedTuple):
    numbers: Sequence[int]
    marked_text: str
    entries: list[_Entry]
    score: float | None
    error: str | None


class _Facet(NamedTuple):
    label: str
    color: str
    n_rows: int
    n_values: int
    commonest: list[tuple[str, int]]


def review_page(
    name: str,
    found: Sequence[tuple[Sequence[int], Findings]],
    contents: Contents,
    n_rows_in_table: int,
) -> str:
    """Self-contained HTML for some findings, each with the numbers of the rows that have them."""
    reader, rows, n_empty = RecordReader(contents), [], 0
    for numbers, findings in found:
        if not any(cell.text.strip() for cell in findings.texts):
            n_empty += len(numbers)
            continue
        record = reader.read(findings)
        entries = list(_entries(findings, record, contents))
        rows.append(_Row(numbers, _mark(findings), entries, record.score, findings.error))
    facets = _facets(rows)
    return fill_page(
        "tables/page.html",
        name=name,
        lang=contents.lang,
        rows=sorted(rows, key=lambda row: (not row.error, row.score is None, row.score or 0.0)),
        facets=facets,
        unused=sorted(set(contents.labels) - {facet.label for facet in facets}),
        n_rows=sum(len(row.numbers) for row in rows),
        n_empty=n_empty,
        n_rows_in_table=n_rows_in_table,
        shown_numbers=_SHOWN_NUMBERS,
    )


def _entries(findings: Findings, record: Record, contents: Contents) -> Iterator[_Entry]:
    color = label_color(HEAD_LABEL)
    if record.type:
        yield _Entry(TYPE, record.type, findings.head_score or 0.0, color)
    if record.category:
        yield _Entry(CATEGORY, record.category, findings.category_score or 0.0, color)
    for label, values in record.values.items():
        for text, pair, _ in values:
            entry = _Entry(label, text, pair["score"], label_color(label))
            if (source := pair["source"]) != findings.title:
                cell = findings.texts[source].text
                quote = excerpt(cell, pair["start"], pair["end"], _QUOTED_CHARACTERS)
                entry = entry._replace(column=contents.columns[source], quote=quote)
            yield entry


def _mark(findings: Findings) -> str:
    text = findings.texts[findings.title].text
    notes = [_note(pair) for pair in findings.pairs or () if pair["source"] == findings.title]
    if findings.head:
        end = findings.head_start + len(findings.head)
        notes.append(Note(findings.head_start, end, HEAD_LABEL, ""))
    if len(text) > _SHOWN_CHARACTERS:
        text = f"{text[:_SHOWN_CHARACTERS]}…"
        notes = [note for note in notes if note.end <= _SHOWN_CHARACTERS]
    return render_notes([(text, notes)], jupyter=False)


def _note(pair: Pair) -> Note:
    """The caption says why a value is not in the record."""
    reasons = {
        f"of {pair['noun']}": pair["describes"] == PART,
        "negated": pair["negated"],
        "hypothetical": pair["hypothetical"],
        "not in the list": pair["canonical"] is None,
    }
    return Note(pair["start"], pair["end"], pair["label"], ", ".join(filter(reasons.get, reasons)))


def _facets(rows: Sequence[_Row]) -> list[_Facet]:
    """The best covered first."""
    covered, values = Counter[tuple[str, str]](), defaultdict[tuple[str, str], Counter](Counter)
    for row in rows:
        covered.update({(entry.label, entry.color): len(row.numbers) for entry in row.entries})
        for entry in row.entries:
            values[entry.label, entry.color][entry.text] += len(row.numbers)
    return [
        _Facet(*key, n_rows, len(values[key]), values[key].most_common(_COMMONEST))
        for key, n_rows in covered.most_common()
    ]
