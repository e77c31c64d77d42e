"""The trainable pipe that finds the head of each name."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..archive import Arrays
from ..extensions import HEAD_LABEL, set_heads
from ..formats.heads import read_names
from ..pipe import BundledPipe, is_placeholder
from ..scope import check_scope, scope_bounds
from ..words.spelling import fold
from .alignment import Supervision, require_gold, supervise
from .decoding import BEGIN
from .features import Featurizer
from .gazetteer import Gazetteer
from .inference import Predictor
from .names import Bounds, Names, check_lengths, collect_names
from .packing import length_groups

Head = tuple[int, int, float]
NameList = str | Path | list[str] | None

_LISTS = ("gazetteer", "lexicon")
_PADDED_TOKENS = 2048


class HeadNounTagger(BundledPipe):
    """Tags the heads of names with a BiLSTM-CRF. docs/heads.md describes the settings."""

    kind = "heads"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        weights: str,
        single_head: bool | None,
        scope: str,
        spans_key: str | None,
        max_length: int,
        scorer: Callable | None,
    ) -> None:
        check_scope(scope, spans_key)
        super().__init__(vocab, model, name, weights=weights, scorer=scorer)
        self.single_head = single_head
        self.scope = scope
        self.spans_key = spans_key
        self.max_length = max_length
        self._lists: dict[str, Gazetteer] = {}
        self._featurizer: Featurizer | None = None
        self._predictor: Predictor | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        """The one label that heads have."""
        return (HEAD_LABEL,)

    @property
    def label_data(self) -> list[str]:
        """The labels, as `spacy init labels` writes them."""
        return list(self.labels)

    def add_label(self, label: str) -> int:
        """Accept the one label that the tagger has, and refuse any other."""
        if label != HEAD_LABEL:
            raise ValueError(f"{self.name} has only the label {HEAD_LABEL!r}, not {label!r}.")
        return 0

    def check(self, doc: Doc) -> None:
        """Raise the NameTooLongError that tagging this Doc would raise, without tagging it."""
        self._bounds(doc)

    def __call__(self, doc: Doc) -> Doc:
        """Tag one Doc."""
        set_heads(doc, self._find([doc], [self._bounds(doc)])[0])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        """Tag Docs in batches. A Doc that is refused goes to the error handler by itself."""
        handle = self.get_error_handler()
        for batch in minibatch(stream, size=batch_size):
            docs, bounds = [], []
            for doc in batch:
                try:
                    bounds.append(self._bounds(doc))
                except ValueError as error:
                    handle(self.name, self, [doc], error)
                else:
                    docs.append(doc)
            try:
                self.set_annotations(docs, self._find(docs, bounds))
            except Exception as error:
                handle(self.name, self, docs, error)
            else:
                yield from docs

    def predict(self, docs: Iterable[Doc]) -> list[list[Head]]:
        """Each Doc's heads, as (start token, end token, probability) in text order."""
        docs = list(docs)
        return self._find(docs, list(map(self._bounds, docs)))

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[Iterable[Head]]) -> None:
        """Replace each Doc's heads by those that `predict` gave."""
        for doc, heads in zip(docs, scores):
            set_heads(doc, heads)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        vectors: str = "bundled",
        gazetteer: NameList = None,
        lexicon: NameList = None,
        labels: list[str] | None = None,
    ) -> None:
        """Get ready to train, from scratch or from the present weights.

        `gazetteer` (whole names) and `lexicon` (heads alone) are each a file with an entry a
        line, a folder of such files, or a list. They add to the lists that the weights came with.
        From scratch, the training names serve where no gazetteer is given.
        """
        for label in labels or ():
            self.add_label(label)
        examples = list(get_examples())
        if self.from_scratch or not is_placeholder(examples):
            require_gold(examples, self.name)
        gold = self._supervise(examples)
        if gold.misaligned:
            warnings.warn(
                f"{len(gold.misaligned)} of {gold.n_heads} gold heads miss the token boundaries, "
                f"so {self.name} will not learn from their names. The first are "
                f"{gold.misaligned[:5]}.",
                stacklevel=2,
            )
        self._start_training(vectors)
        if self.from_scratch:
            self._lists = {key: Gazetteer() for key in _LISTS if getattr(self.network.design, key)}
            self.cfg = {"single_head": True}
        for key, source in zip(_LISTS, (gazetteer, lexicon)):
            if key in self._lists and source is not None:
                self._extend(key, _tokenize(source, nlp))
        if "gazetteer" in self._lists and not self._lists["gazetteer"]:
            self._extend("gazetteer", _words(gold.names, examples[0].x.vocab))
        if self.single_head is not None:
            self.cfg["single_head"] = self.single_head
        elif (np.add.reduceat(gold.tags == BEGIN, gold.names.starts, dtype=int) != 1).any():
            self.cfg["single_head"] = False
        self._featurizer = self._predictor = None

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Accumulate gradients, and apply them if `sgd` is given. Dropout is the model's own."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "HeadNounTagger.update")
        gold = self._supervise(examples)
        n_names = len(gold.names.lengths)
        for group in length_groups(gold.names.lengths, _PADDED_TOKENS):
            names, rows = gold.names.select(group)
            inputs = self._get_featurizer().training_inputs(names, examples[0].x.vocab.strings)
            emissions, backprop = self.model.begin_update(inputs)
            loss, gradient = self._loss(emissions, gold.tags[rows], names.lengths, n_names)
            backprop(gradient)
            losses[self.name] += loss
        if sgd not in (None, False):
            self.finish_update(sgd)
        return losses

    def get_loss(self, examples: Iterable[Example], scores: np.ndarray) -> tuple[float, np.ndarray]:
        """The mean loss a name and its gradient, for a row of O, B and I scores a token.

        The gradient of the CRF's own weights accumulates in the network.
        """
        gold = self._supervise(list(examples))
        if not len(gold.tags):
            return 0.0, np.zeros_like(scores)
        return self._loss(scores, gold.tags, gold.names.lengths, len(gold.names.lengths))

    def _loss(
        self, scores: np.ndarray, tags: np.ndarray, lengths: np.ndarray, n_names: int
    ) -> tuple[float, np.ndarray]:
        emissions = torch.tensor(scores, requires_grad=True)
        loss = self.network.loss(emissions, torch.tensor(tags), torch.tensor(lengths)) / n_names
        loss.backward()
        assert emissions.grad is not None
        return loss.item(), emissions.grad.numpy()

    def _bounds(self, doc: Doc) -> Bounds:
        bounds = scope_bounds(doc, self.scope, self.spans_key)
        if len(doc) > self.max_length:
            check_lengths(doc, bounds, self.max_length)
        return bounds

    def _find(self, docs: Sequence[Doc], bounds: Sequence[Bounds]) -> list[list[Head]]:
        # A pipe that came by `source=` keeps its old vocab, so words are read from the Docs' own.
        vocab = docs[0].vocab if docs else self.vocab
        if len(docs) > 1 and any(doc.vocab is not vocab for doc in docs):
            return [self._find([doc], [ranges])[0] for doc, ranges in zip(docs, bounds)]
        found = self._get_predictor()(collect_names(docs, bounds), vocab.strings)
        heads: list[list[Head]] = [[] for _ in docs]
        for index, start, end, probability in sorted(found):
            # Overlapping names may share a head, which keeps its highest probability.
            if heads[index] and heads[index][-1][:2] == (start, end):
                heads[index].pop()
            heads[index].append((start, end, probability))
        return heads

    def _supervise(self, examples: Sequence[Example]) -> Supervision:
        return supervise(examples, self.scope, self.spans_key, self.max_length)

    def _extend(self, key: str, names: Iterable[list[str]]) -> None:
        self._lists[key] = self._lists[key].extended(names)

    def _get_featurizer(self) -> Featurizer:
        if self._featurizer is None:
            design = self.network.design
            self._featurizer = Featurizer(design, self.words, list(self._lists.values()))
        return self._featurizer

    def _get_predictor(self) -> Predictor:
        self._require_weights()
        single_head = self.cfg["single_head"] if self.single_head is None else self.single_head
        predictor = self._predictor
        if predictor is None or predictor.single_head != single_head:
            predictor = Predictor(self.network, self._get_featurizer(), single_head=single_head)
            self._predictor = predictor
        return predictor

    def _weights_changed(self) -> None:
        self._predictor = None

    def _dump_extra(self) -> Arrays:
        return {
            f"{key}.{name}": array
            for key, names in self._lists.items()
            for name, array in names.arrays.items()
        }

    def _load_extra(self, arrays: Arrays) -> None:
        parts: dict[str, Arrays] = {}
        for full_name, array in arrays.items():
            key, _, name = full_name.partition(".")
            parts.setdefault(key, {})[name] = array
        self._lists = {key: Gazetteer(parts[key]) for key in _LISTS if key in parts}
        self._featurizer = None


def _tokenize(source: str | Path | list[str], nlp: Language | None) -> Iterator[list[str]]:
    """The folded words of each name in a list."""
    if nlp is None:
        raise ValueError("`initialize` needs `nlp` to tokenize a gazetteer or lexicon.")
    for text in source if isinstance(source, list) else read_names(source):
        yield [fold(token.text) for token in nlp.make_doc(text) if not token.is_space]


def _words(names: Names, vocab: Vocab) -> Iterator[list[str]]:
    for orths in np.split(names.orths, names.starts[1:]):
        yield [fold(vocab.strings[orth]) for orth in orths.tolist()]
