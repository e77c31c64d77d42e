"""Inputs on which scripts/command/fuzz.py made a reader fail."""

from pathlib import Path

import pytest
import spacy

from spacy_attr.formats.heads import read_heads


def test_labelled_names_that_are_not_utf8_are_refused_by_file_name():
    Path("names.jsonl").write_bytes(b'\x85\xdd\x8b\x9a\x87\x8b\xdd\xbd "red mug", "heads": []}\n')
    with pytest.raises(ValueError, match="names.jsonl"):
        list(read_heads(Path("names.jsonl"), spacy.blank("en")))
