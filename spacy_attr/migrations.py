"""Brings the archives that earlier releases saved up to today's format."""

from .archive import FORMAT_VERSION, Archive

# What spacy_attr.BundledHeadBiLSTM.v1 built in format 1, which did not save its design.
_FORMAT_1_TAGGER = {
    **{"characters": False, "gazetteer": True, "crf": True, "lexicon": True, "spacing": True},
    **{"pieces": False, "char_width": 30, "char_hidden": 50, "affix_rows": 8192},
    **{"word_hidden": 128, "word_width": 32, "hidden": 32, "dropout": 0.3, "input_dropout": 0.2},
}
_WORD_LAYERS = ("net.char_", "net.affix_", "net.word_")


def upgrade(kind: str, archive: Archive) -> Archive:
    """The same model in today's format."""
    header, arrays, version = archive
    if version == 1:
        header = {**header, "words": [header["words"]]}
        if kind == "heads":
            header["design"] = _FORMAT_1_TAGGER
            arrays = {
                name.replace("net.", "net.words.") if name.startswith(_WORD_LAYERS) else name: array
                for name, array in arrays.items()
            }
        else:
            # The finder was not saved, so the selector takes the package's when it loads.
            header |= {"finder": None, "context": False}
            header["cfg"]["needs_finder"] = True
    return Archive(header, arrays, FORMAT_VERSION)
