""".spacy files, which are read and built in memory."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from pydantic_core import from_json
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..cells import column_values, dump_json
from ..columns import distinct_names
from ..table import OutputTable


def read_docbin(path: Path, nlp: Language) -> Iterator[Doc]:
    """The Docs in a file."""
    try:
        return DocBin().from_disk(path).get_docs(nlp.vocab)
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is damaged, or is not a DocBin.") from error


def write_docbin(file: BinaryIO, table: OutputTable) -> None:
    """The table's last two columns are the errors and the serialised Docs.

    A Doc has its row in `user_data["row"]`. A refused row is an empty Doc with its error.
    """
    keys, docs = distinct_names(table.names[: len(table.own)]), DocBin(store_user_data=True)
    for _, columns in table.batches:
        vocab = Vocab()
        for *cells, error, data in zip(*map(column_values, [*columns[: len(keys)], *columns[-2:]])):
            doc = Doc(vocab) if data is None else Doc(vocab).from_bytes(data)
            doc.user_data["row"] = from_json(dump_json(dict(zip(keys, cells))))
            if error is not None:
                doc.user_data["annotation_error"] = error
            docs.add(doc)
    file.write(docs.to_bytes())
