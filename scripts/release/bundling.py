"""Puts a trained pipe's weights in the package."""

import numpy as np

from spacy_attr.archive import dump_archive, load_archive
from spacy_attr.lang import bundled_path
from spacy_attr.pipe import BundledPipe


def bundle(pipe: BundledPipe) -> None:
    """The network's weights are stored in half precision, which halves the download."""
    header, arrays, _ = load_archive(pipe.kind, pipe.dump_model())
    halved = {
        name: array.astype(np.float16)
        for name, array in arrays.items()
        if name.startswith("net.") and array.dtype == np.float32
    }
    path = bundled_path(pipe.lang, pipe.kind)
    size = path.write_bytes(dump_archive(pipe.kind, header, arrays | halved))
    print(f"Temperature {pipe.temperature}: {size:,} bytes in {path}")
