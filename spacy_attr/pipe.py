"""What both trainable pipes share: bundled weights, their word table, saving and loading."""

import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import srsly
import torch
from spacy.pipeline import TrainablePipe
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from .archive import Archive, Arrays, dump_archive, load_archive
from .extensions import register_extensions
from .network import build_network, dump_weights, get_network, load_weights
from .pretrained import bundled_languages, bundled_path
from .words.sources import bundled_words, resolve_words
from .words.table import WordTable

SCRATCH = "scratch"

_Self = TypeVar("_Self", bound="BundledPipe")
_loading = threading.Lock()


def is_placeholder(examples: Sequence[Example]) -> bool:
    """Whether these are what a bare `nlp.initialize()` supplies."""
    return [example.reference.text.split() for example in examples[:2]] in ([], [["x", "y", "z"]])


class BundledPipe(TrainablePipe):
    """A trainable pipe that owns its word vectors and can start from bundled weights.

    `weights` is "bundled" (those for the pipeline's language), a language code, or "scratch".
    Bundled weights load on first use, so a saved pipeline never depends on them.
    `cfg` holds what training learnt; settings are plain attributes, so overrides at load work.
    """

    kind: ClassVar[str]

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, weights: str, scorer: Callable | None
    ) -> None:
        super().__init__(vocab, model, name)
        self.scorer = scorer
        self.from_scratch = weights == SCRATCH
        self.lang = vocab.lang if weights in ("bundled", SCRATCH) else weights
        self._words: WordTable | None = None
        languages = bundled_languages(self.kind)
        if not self.from_scratch and self.lang not in languages:
            raise ValueError(
                f"{name} has bundled weights for {', '.join(languages)}, but none for "
                f"{self.lang!r}. Use a pipeline of such a language, or add the pipe with "
                'config={"weights": "scratch"} and train it.'
            )
        register_extensions()

    @property
    def has_weights(self) -> bool:
        """False for a pipe that starts from scratch and is not yet initialized or loaded."""
        return self._words is not None or not self.from_scratch

    @property
    def words(self) -> WordTable:
        """The word table that the weights were trained on."""
        self._require_weights()
        assert self._words is not None
        return self._words

    @property
    def network(self) -> Any:
        """The torch module inside `model`."""
        self._require_weights()
        return get_network(self.model)

    def finish_update(self, sgd: Optimizer) -> None:
        """Apply the accumulated gradients."""
        super().finish_update(sgd)
        self._weights_changed()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialise the weights and the word table."""
        return srsly.msgpack_dumps({"model": self.dump_model(), "words": self.words.to_bytes()})

    def from_bytes(self: _Self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> _Self:
        """Load what `to_bytes` returned."""
        try:
            parts = srsly.msgpack_loads(bytes_data)
            model, words = parts["model"], parts["words"]
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"The bytes for {self.name} are truncated or damaged.") from error
        self._restore(load_archive(self.kind, model), WordTable.load(words))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the weights and the word table in a folder."""
        model, folder = self.dump_model(), Path(path)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "model.npz").write_bytes(model)
        (folder / "words.npz").write_bytes(self.words.to_bytes())

    def from_disk(self: _Self, path: str | Path, *, exclude: Iterable[str] = ()) -> _Self:
        """Load what `to_disk` saved."""
        archive = load_archive(self.kind, Path(path) / "model.npz")
        self._restore(archive, WordTable.load(Path(path) / "words.npz"))
        return self

    def dump_model(self) -> bytes:
        """Everything but the word table, which is named by its fingerprint: the bundled form."""
        header = {"words": self.words.fingerprint, "architecture": self.model.name, "cfg": self.cfg}
        return dump_archive(self.kind, header, {**dump_weights(self.network), **self._dump_extra()})

    def _start_training(self, vectors: str) -> None:
        """The part of `initialize` that sets up the word table and the network."""
        if self.from_scratch:
            words = resolve_words(vectors, self.vocab, self.lang)
            build_network(self.model, words.width)
            self._words = words
        elif vectors != "bundled":
            raise ValueError(
                f"The bundled weights of {self.name} only fit the bundled vectors. To train on "
                f'{vectors!r}, set weights = "scratch" in the pipe\'s config.'
            )
        self._require_weights()
        self._weights_changed()

    def _dump_extra(self) -> Arrays:
        """Arrays to save beside the network's weights."""
        return {}

    def _load_extra(self, arrays: Arrays) -> None:
        """The inverse of `_dump_extra`. `cfg` is loaded by now; `words` and `network` are not."""

    def _weights_changed(self) -> None:
        """Drop whatever was computed from the old weights."""

    def _require_weights(self) -> None:
        if self._words is not None:
            return
        if not self.has_weights:
            raise ValueError(
                f'{self.name} has weights="scratch" and is not initialized. Train it, or call '
                "nlp.initialize(get_examples)."
            )
        with _loading:
            if self._words is None:
                archive = load_archive(self.kind, bundled_path(self.lang, self.kind))
                self._restore(archive, bundled_words(self.lang))

    def _restore(self, archive: Archive, words: WordTable) -> None:
        header, arrays = archive
        if header["words"] != words.fingerprint:
            raise ValueError(
                f"The weights of {self.name} were trained on other word vectors than those "
                "beside them. Restore both files from the same saved pipeline."
            )
        mismatch = (
            f"The `model` config of {self.name} does not match the weights being loaded. Restore "
            'the config, or set weights = "scratch" to train a different model.'
        )
        if header["architecture"] != self.model.name:
            raise ValueError(f"{mismatch} The weights are for {header['architecture']}.")
        # A failed load must not leave random weights in service.
        self._words = None
        try:
            with torch.random.fork_rng(devices=[]):
                load_weights(build_network(self.model, words.width), arrays)
        except RuntimeError as error:
            raise ValueError(f"{mismatch}\n{error}") from error
        self.cfg = header["cfg"]
        self._load_extra(arrays)
        self._weights_changed()
        self._words = words
