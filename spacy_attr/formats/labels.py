"""Labels as people type them in a spreadsheet, which must not be learnt as new attributes."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..attributes.named import NAMED_INVENTORIES
from ..gold import NONE

_PLACEHOLDER = re.compile(
    r"[\W_]*(?:n[./ ]?a|null|nan|nil|no|no attribute|not applicable|tbd|todo|unknown|unsure|skip"
    r"|x|0)?[\W_]*",
    re.IGNORECASE,
)
_JOINER = re.compile(r"\s*[/+&]\s*|\s+(?:or|and)\s+", re.IGNORECASE)
_SHOWN = 10


def check_labels(path: Path, rows: Mapping[int, Sequence[str]]) -> None:
    """Refuse placeholders, lists and second spellings among the labels of these numbered rows."""
    counts = Counter(label for labels in rows.values() for label in labels)
    built_in = {name.casefold() for names in NAMED_INVENTORIES.values() for name in names}
    known = built_in | set(map(str.casefold, counts))
    usual: dict[str, str] = {}
    for label in sorted(counts, key=lambda name: (name.casefold() not in built_in, -counts[name])):
        usual.setdefault(_spelling_key(label), label)
    advice = {label: _advise(label, known, built_in, usual) for label in counts}
    lines = defaultdict(list)
    for number, labels in rows.items():
        for label in filter(advice.get, labels):
            lines[label].append(number)
    if lines:
        faults = [
            f"  line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:_SHOWN]))}"
            f"{' ...' * (len(numbers) > _SHOWN)}: {label[:60]!r} {advice[label]}"
            for label, numbers in list(lines.items())[:_SHOWN]
        ]
        heading = f"{path} has labels that would be learnt as attributes of their own:"
        raise ValueError("\n".join([heading, *faults]))


def _advise(label: str, known: set[str], built_in: set[str], usual: dict[str, str]) -> str | None:
    if label.casefold() in built_in:
        return None
    if _PLACEHOLDER.fullmatch(label):
        return f"is no name. Write {NONE} for no attribute, or leave the cell empty if unsure."
    parts = [part.strip() for part in re.split("[,;]", label)]
    if len(parts) == 1:
        parts = _JOINER.split(label)
        parts = parts if known.issuperset(map(str.casefold, parts)) else [label]
    if len(parts) > 1:
        return f"is a list. Write {'|'.join(filter(None, parts))[:60]} if any of them is right."
    other = usual[_spelling_key(label)]
    if other.casefold() != label.casefold():
        return f"is another spelling of {other}. Write it one way."
    return None


def _spelling_key(label: str) -> str:
    """The same for COLOR, Colour and colors, and for BATTERY_LIFE and Battery life."""
    return re.sub(r"[\W_]+", "", label.casefold()).replace("our", "or").removesuffix("s")
