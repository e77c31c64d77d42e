"""What both trainable pipes share: bundled weights, their word table, saving and loading."""

import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from configparser import RawConfigParser
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import srsly
import torch
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from .archive import Archive, Arrays, dump_archive, load_archive
from .extensions import register_extensions
from .lang import bundled_languages, bundled_path
from .migrations import upgrade
from .network import build_network, dump_weights, get_network, load_weights
from .words.sources import bundled_words, resolve_words
from .words.table import WordTable

SCRATCH = "scratch"
# Where a saved pipeline keeps the word tables of all its pipes. No pipe's name can have a dot.
SHARED_TABLES = "spacy_attr.words"

# A selector with vectors of its own has a second table, for a finder that it took over.
_TABLE_NAMES = ("words", "finder-words")
_TEMPERATURES = (0.7, 0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0)

_Self = TypeVar("_Self", bound="BundledPipe")
_loading = threading.RLock()


def is_placeholder(examples: Sequence[Example]) -> bool:
    """Whether these are what a bare `nlp.initialize()` supplies."""
    return [example.reference.text.split() for example in examples[:2]] in ([], [["x", "y", "z"]])


def pipeline_config(folder: Path, exclude: Iterable[str]) -> Path | None:
    """The config of the pipeline that is saving a pipe in this folder, if one is.

    A pipeline saves its config first, and saves the vocab for its pipes.
    """
    path = folder.parent / "config.cfg"
    return path if "vocab" in exclude and path.exists() else None


def empty_setting(config: Path, pipe: str, setting: str) -> None:
    """Turn a setting of a saved config into an empty section, since the pipe saves it itself.

    spaCy merges a dict that is given at load into the saved one, refuses it where a list was
    saved, and doubles each dollar sign. An empty section takes any value as it is.
    """
    parser = RawConfigParser()
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    parser.read(config, encoding="utf8")
    owner, own = f"components.{pipe}", f"components.{pipe}.{setting}"
    if parser.has_section(owner):
        parser.remove_option(owner, setting)
        for section in parser.sections():
            if f"{section}.".startswith(f"{own}."):
                parser.remove_section(section)
        parser.add_section(own)
        with config.open("w", encoding="utf8") as file:
            parser.write(file)


class BundledPipe(TrainablePipe):
    """A trainable pipe that owns its word vectors and can start from bundled weights.

    `weights` is "bundled" (those for the pipeline's language), a language code, or "scratch".
    Bundled weights load on first use, so a saved pipeline never depends on them.
    `cfg` holds what training learnt; settings are plain attributes, so overrides at load work.
    """

    kind: ClassVar[str]
    cfg: dict[str, Any]

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, weights: str, scorer: Callable | None
    ) -> None:
        super().__init__(vocab, model, name)
        self.scorer = scorer
        self.from_scratch = weights == SCRATCH
        self.lang = vocab.lang if weights in ("bundled", SCRATCH) else weights
        self._tables: list[WordTable] = []
        self._is_loaded = False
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
        return bool(self._tables) or not self.from_scratch

    @property
    def starts_anew(self) -> bool:
        """Whether `initialize` makes new weights. Loaded ones are kept, however they began."""
        return self.from_scratch and not self._is_loaded

    @property
    def words(self) -> WordTable:
        """The word table that the weights were trained on."""
        self._require_weights()
        return self._tables[0]

    @property
    def network(self) -> Any:
        """The torch module inside `model`."""
        self._require_weights()
        return get_network(self.model)

    @property
    def temperature(self) -> float:
        """What `calibrate` found that the model's scores must be divided by."""
        return self.cfg.get("temperature", 1.0)

    def __call__(self, doc: Doc) -> Doc:
        """Annotate one Doc."""
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        """Annotate Docs in batches. A Doc that is refused goes to the error handler by itself."""
        for batch in minibatch(stream, size=batch_size):
            yield from self._annotate(batch)

    def finish_update(self, sgd: Optimizer) -> None:
        """Apply the accumulated gradients."""
        super().finish_update(sgd)
        self._weights_changed()

    def judge(self, examples: Sequence[Example]) -> Iterable[tuple[float, bool]]:
        """The score of each prediction that the examples can judge, and whether it is right."""
        raise NotImplementedError

    def calibrate(self, examples: Sequence[Example]) -> None:
        """Set the temperature at which scores best match how often the pipe is right.

        The examples must not have been trained on. A few of them move it only a little.
        """
        self._require_weights()
        before = self.temperature

        def cost(temperature: float) -> float:
            self.cfg["temperature"] = temperature
            errors = sum((score - right) ** 2 for score, right in self.judge(examples))
            return errors + math.log(temperature / before) ** 2

        self.cfg["temperature"] = min((before, *_TEMPERATURES), key=cost)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialise the weights and the word tables."""
        parts = {"model": self.dump_model()}
        parts |= {name: table.to_bytes() for name, table in zip(_TABLE_NAMES, self._tables)}
        return srsly.msgpack_dumps(parts)

    def from_bytes(self: _Self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> _Self:
        """Load what `to_bytes` returned."""
        try:
            parts = srsly.msgpack_loads(bytes_data)
            archive = self._read(parts["model"])
            tables = [parts[name] for name, _ in zip(_TABLE_NAMES, archive.header["words"])]
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(
                f"The bytes for {self.name} are truncated or damaged ({error})."
            ) from error
        self._restore(archive, list(map(WordTable.load, tables)), "the bytes")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the weights in a folder. A pipeline's pipes share their word tables beside it."""
        model, folder = self.dump_model(), Path(path)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "model.npz").write_bytes(model)
        in_pipeline = pipeline_config(folder, exclude) is not None
        for name, table in zip(_TABLE_NAMES, self._tables):
            own, shared = _table_paths(folder, name, table.fingerprint)
            target = shared if in_pipeline else own
            target.parent.mkdir(exist_ok=True)
            target.write_bytes(table.to_bytes())
            if in_pipeline:
                own.unlink(missing_ok=True)

    def from_disk(self: _Self, path: str | Path, *, exclude: Iterable[str] = ()) -> _Self:
        """Load what `to_disk` saved."""
        folder = Path(path)
        archive = self._read(folder / "model.npz")
        tables = []
        for name, fingerprint in zip(_TABLE_NAMES, archive.header["words"]):
            own, shared = _table_paths(folder, name, fingerprint)
            is_shared = shared.parent.exists() and not own.exists()
            tables.append(WordTable.load(shared if is_shared else own))
        self._restore(archive, tables, str(folder / "model.npz"))
        return self

    def dump_model(self) -> bytes:
        """Everything but the word tables, which are named by fingerprint: the bundled form."""
        weights = dump_weights(self.network)
        header, arrays = self._dump_extra()
        header |= {"architecture": self.model.name, "cfg": self.cfg}
        header["words"] = [table.fingerprint for table in self._tables]
        return dump_archive(self.kind, header, {**weights, **arrays})

    def _annotate(self, docs: list[Doc]) -> Iterator[Doc]:
        try:
            self.set_annotations(docs, self.predict(docs))
        except Exception as error:
            if len(docs) == 1:
                self.get_error_handler()(self.name, self, docs, error)
                return
        else:
            yield from docs
            return
        yield from self._annotate(docs[: len(docs) // 2])
        yield from self._annotate(docs[len(docs) // 2 :])

    def _start_training(self, vectors: str) -> None:
        """The part of `initialize` that sets up the word table and the network."""
        if self.starts_anew:
            words = resolve_words(vectors, self.vocab, self.lang)
            build_network(self.model, words.width)
            self._tables, self.cfg = [words], {}
        elif vectors != "bundled" and not self.from_scratch:
            raise ValueError(
                f"The bundled weights of {self.name} only fit the bundled vectors. To train on "
                f'{vectors!r}, set weights = "scratch" in the pipe\'s config.'
            )
        self._require_weights()
        self._weights_changed()

    def _build(self, header: dict[str, Any], tables: Sequence[WordTable]) -> Any:
        """A network that the weights of an archive fit."""
        return build_network(self.model, tables[0].width)

    def _dump_extra(self) -> tuple[dict[str, Any], Arrays]:
        """Settings and arrays to save beside the network's weights."""
        return {}, {}

    def _load_extra(self, arrays: Arrays, tables: list[WordTable]) -> None:
        """The inverse of `_dump_extra`, once the network and `cfg` are loaded."""

    def _weights_changed(self) -> None:
        """Drop whatever was computed from the old weights."""

    def _require_weights(self) -> None:
        if self._tables:
            return
        if not self.has_weights:
            raise ValueError(
                f'{self.name} has weights="scratch" and is not initialized. Train it, or call '
                "nlp.initialize(get_examples)."
            )
        with _loading:
            if not self._tables:
                path = bundled_path(self.lang, self.kind)
                self._restore(self._read(path), [bundled_words(self.lang)], str(path))

    def _read(self, source: Path | bytes) -> Archive:
        return upgrade(self.kind, load_archive(self.kind, source))

    def _restore(self, archive: Archive, tables: list[WordTable], where: str) -> None:
        header, arrays, _ = archive
        if header["words"] != [table.fingerprint for table in tables]:
            raise ValueError(
                f"The weights in {where} were trained on other word vectors than those beside "
                "them. Restore both files from the same saved pipeline."
            )
        mismatch = (
            f"The `model` config of {self.name} does not match the weights in {where}. Restore "
            'the config, or set weights = "scratch" to train a different model.'
        )
        if header["architecture"] != self.model.name:
            raise ValueError(f"{mismatch} The weights are for {header['architecture']}.")
        # A failed load must not leave random weights in service.
        self._tables = []
        with torch.random.fork_rng(devices=[]):
            try:
                load_weights(self._build(header, tables), arrays)
            except RuntimeError as error:
                raise ValueError(f"{mismatch}\n{error}") from error
            self.cfg = header["cfg"]
            self._load_extra(arrays, tables)
        self._weights_changed()
        self._tables, self._is_loaded = tables, True


def _table_paths(folder: Path, name: str, fingerprint: str) -> tuple[Path, Path]:
    """Where a table lies for a pipe that was saved alone, and for one in a pipeline."""
    return folder / f"{name}.npz", folder.parent / SHARED_TABLES / f"{fingerprint}.npz"
