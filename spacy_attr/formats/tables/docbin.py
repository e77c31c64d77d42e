"""Annotated rows as a .spacy file, which is built in memory."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

from pydantic_core import from_json
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from .columns import distinct_names
from .table import Column, column_values, dump_json


def write_docbin(file: BinaryIO, names: Sequence[str], batches: Iterable[Sequence[Column]]) -> None:
    """Each batch starts with the columns named, and ends with the errors and the serialised Docs.

    A Doc has its row in `user_data["row"]`. A refused row is an empty Doc with its error.
    """
    keys, docs = distinct_names(names), DocBin(store_user_data=True)
    for columns in batches:
        vocab = Vocab()
        for *cells, error, data in zip(*map(column_values, [*columns[: len(keys)], *columns[-2:]])):
            doc = Doc(vocab) if data is None else Doc(vocab).from_bytes(data)
            doc.user_data["row"] = from_json(dump_json(dict(zip(keys, cells))))
            if error is not None:
                doc.user_data["annotation_error"] = error
            docs.add(doc)
    file.write(docs.to_bytes())
