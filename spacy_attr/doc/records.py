"""The one owner of what is stored on a Doc.

Each pipe stores one JSON-safe record: its name, the text that it read, and its results, which are
dicts with character offsets in that text. The record lies in `doc.user_data` under a key like
that of a Token extension, so spaCy moves it when Docs are cut or joined. The key's name is unique
to the pipe and the text, so records never overwrite each other in a joined Doc.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from spacy.tokens import Doc

from .joined import Result, own_results
from .version1 import upgrade_records

STORAGE_VERSION = 2

Record = dict[str, Any]


@dataclass(frozen=True)
class Store:
    """One kind of result. Its name is also that of the Doc extension that `to_json` writes."""

    name: str

    def write(self, doc: Doc, pipe: str, results: list[Result], **fields: Any) -> list[Record]:
        """Replace a pipe's results, which are in text order, and return every pipe's record."""
        records = [record for record in self.read(doc) if record["pipe"] != pipe]
        if "text" not in fields:
            fields["text"] = text_of(doc)
        records.append({"pipe": pipe, "results": results, **fields})
        self._replace(doc, records)
        return records

    def read(self, doc: Doc) -> list[Record]:
        """A record for each pipe that wrote one, with offsets that hold in this Doc."""
        data: dict = doc.user_data
        keys = self._keys(doc)
        if not keys:
            return []
        length = _length(doc)
        records = [data[key] for key in keys]
        if all(key[2] == 0 and self._is_whole(data[key], length) for key in keys) and (
            len(keys) == 1 or len({record["pipe"] for record in records}) == len(keys)
        ):
            return records
        return self._settle(doc, keys)

    def clear(self, doc: Doc) -> None:
        """Remove every pipe's results."""
        for key in self._keys(doc):
            doc.user_data.pop(key, None)

    def to_json(self, doc: Doc) -> dict[str, Any]:
        """The getter of the Doc extension."""
        return {"version": STORAGE_VERSION, "records": self.read(doc)}

    def from_json(self, doc: Doc, stored: dict[str, Any] | int) -> None:
        """Its setter. Version 1 wrote only its number here, and its records on the tokens."""
        _check_version(stored if isinstance(stored, int) else stored["version"])
        if isinstance(stored, dict):
            self._replace(doc, stored["records"])

    def _is_whole(self, record: Any, length: int) -> bool:
        return (
            isinstance(record, dict)
            and record["version"] == STORAGE_VERSION
            and len(record["text"]) == length
        )

    def _settle(self, doc: Doc, keys: list[Any]) -> list[Record]:
        """Rewrite the records of an older version, or of a cut or joined Doc, as its own."""
        data: dict = doc.user_data
        placed = defaultdict(list)
        old = {key[2]: data[key] for key in keys if key[1] == self.name}
        for record in upgrade_records(self.name, old, doc) if old else ():
            placed[record["pipe"]].append((0, record))
        for key in keys:
            if key[1] != self.name:
                _check_version(data[key]["version"])
                placed[data[key]["pipe"]].append((key[2], data[key]))
        text = doc.text
        records = [
            {**parts[-1][1], "text": text, "results": own_results(doc, text, parts)}
            for parts in placed.values()
        ]
        self._replace(doc, records)
        return records

    def _replace(self, doc: Doc, records: Iterable[Record]) -> None:
        self.clear(doc)
        data: dict = doc.user_data
        for record in records:
            record["version"] = STORAGE_VERSION
            mark = crc32(record["text"].encode("utf8", "replace"))
            data["._.", f"{self.name}/{record['pipe']}/{mark}", 0, None] = record

    def _keys(self, doc: Doc) -> list[Any]:
        return [
            key
            for key in doc.user_data
            if type(key) is tuple
            and len(key) == 4
            and key[0] == "._."
            and key[1].partition("/")[0] == self.name
        ]


def text_of(doc: Doc) -> str:
    """The Doc's text, which spaCy joins anew each time: from the tagger's record, if it has one."""
    records = HEADS.read(doc) if doc.user_data else ()
    return records[0]["text"] if records else doc.text


def _length(doc: Doc) -> int:
    last = doc[-1] if len(doc) else None
    return 0 if last is None else last.idx + len(last) + len(last.whitespace_)


def _check_version(version: int) -> None:
    if version > STORAGE_VERSION:
        raise ValueError(f"This Doc has storage version {version}. Upgrade spacy-attr to read it.")


HEADS = Store("stored_heads")
PAIRS = Store("stored_pairs")
