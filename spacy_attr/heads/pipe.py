"""The head_noun_tagger component."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..archive import Arrays
from ..doc.scope import check_scope, scope_bounds
from ..extensions import HEAD_LABEL, set_heads
from ..gold import get_gold_heads
from ..layers.crf import Chain
from ..network import build_network
from ..pipe import BundledPipe, is_placeholder
from ..words.pieces import Pieces, read_pieces
from ..words.table import WordTable
from .alignment import Supervision, require_gold, supervise
from .decoding import BEGIN, constrain, decode_heads
from .features import Featurizer
from .gazetteer import Gazetteer
from .names import Bounds, Names, check_lengths, collect_names
from .network import Design

# A head's first character, the character after its last, and its probability.
Head = tuple[int, int, float]
NameList = str | Path | list[str] | None

_LISTS = ("gazetteer", "lexicon")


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
        self._chains: dict[tuple[bool, float], Chain] = {}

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

    def predict(self, docs: Iterable[Doc]) -> list[list[Head]]:
        """Each Doc's heads, in text order."""
        docs = list(docs)
        heads: list[list[Head]] = [[] for _ in docs]
        bounds = list(map(self._bounds, docs))
        names = collect_names(self._pieces(docs), bounds) if docs else None
        if names is None or not len(names.lengths):
            return heads
        emissions = self._get_featurizer().emissions(names) / self.temperature
        first, last, probabilities = decode_heads(self._chain(), emissions, names.lengths)
        pieces, first, last = names.pieces, names.rows[first], names.rows[last]
        columns = (pieces.docs_of(first), pieces.starts[first], pieces.ends[last])
        found = zip(*(column.tolist() for column in (*columns, probabilities.round(4))))
        for index, start, end, probability in sorted(found):
            # Overlapping names may share a head, which keeps its highest probability.
            if heads[index] and heads[index][-1][:2] == (start, end):
                heads[index].pop()
            heads[index].append((start, end, probability))
        return heads

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[Sequence[Head]]) -> None:
        """Replace each Doc's heads by those that `predict` gave."""
        for doc, heads in zip(docs, scores):
            set_heads(doc, heads, self.name)

    def judge(self, examples: Sequence[Example]) -> Iterator[tuple[float, bool]]:
        """The score of each predicted head, and whether it is right."""
        examples = [example for example in examples if get_gold_heads(example.y) is not None]
        for example, heads in zip(examples, self.predict(example.y for example in examples)):
            gold = {(head.start_char, head.end_char) for head in get_gold_heads(example.y) or ()}
            yield from ((score, (start, end) in gold) for start, end, score in heads)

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
        if self.starts_anew or not is_placeholder(examples):
            require_gold(examples, self.name)
        self._start_training(vectors)
        gold = self._supervise(examples)
        if gold.misaligned:
            warnings.warn(
                f"{len(gold.misaligned)} of {gold.n_heads} gold heads miss the token boundaries, "
                f"so {self.name} will not learn from their names. The first are "
                f"{gold.misaligned[:5]}.",
                stacklevel=2,
            )
        if self.starts_anew:
            self._lists = {key: Gazetteer() for key in _LISTS if getattr(self.network.design, key)}
            self.cfg = {"single_head": True}
        for key, source in zip(_LISTS, (gazetteer, lexicon)):
            if key in self._lists and source is not None:
                self._extend(key, self._listed_words(source, nlp))
        if "gazetteer" in self._lists and not self._lists["gazetteer"]:
            self._extend("gazetteer", _folded(gold.names))
        if self.single_head is not None:
            self.cfg["single_head"] = self.single_head
        elif (np.add.reduceat(gold.tags == BEGIN, gold.names.starts, dtype=int) != 1).any():
            self.cfg["single_head"] = False
        self._weights_changed()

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
        if len(gold.tags):
            inputs = self._get_featurizer().training_inputs(gold.names)
            emissions, backprop = self.model.begin_update(inputs)
            loss, gradient = self._loss(emissions, gold)
            backprop(gradient)
            losses[self.name] += loss
        if sgd not in (None, False):
            self.finish_update(sgd)
        return losses

    def get_loss(self, examples: Iterable[Example], scores: np.ndarray) -> tuple[float, np.ndarray]:
        """The mean loss a name and its gradient, for a row of tag scores a piece.

        The gradient of the CRF's own weights accumulates in the network.
        """
        gold = self._supervise(list(examples))
        return self._loss(scores, gold) if len(gold.tags) else (0.0, np.zeros_like(scores))

    def _loss(self, scores: np.ndarray, gold: Supervision) -> tuple[float, np.ndarray]:
        emissions, lengths = torch.tensor(scores, requires_grad=True), gold.names.lengths
        loss = self.network.loss(emissions, torch.tensor(gold.tags), lengths) / len(lengths)
        loss.backward()
        assert emissions.grad is not None
        return loss.item(), emissions.grad.numpy()

    def _bounds(self, doc: Doc) -> Bounds:
        bounds = scope_bounds(doc, self.scope, self.spans_key)
        if len(doc) > self.max_length:
            check_lengths(doc, bounds, self.max_length)
        return bounds

    def _pieces(self, docs: Sequence[Doc]) -> Pieces:
        return read_pieces(docs, self.words, whole_tokens=not self.network.design.pieces)

    def _supervise(self, examples: Sequence[Example]) -> Supervision:
        pieces = self._pieces([example.predicted for example in examples] or [Doc(self.vocab)])
        return supervise(examples, pieces, self.scope, self.spans_key, self.max_length)

    def _listed_words(self, source: str | Path | list[str], nlp: Language | None) -> Iterator[list]:
        """The folded words of each name in a list."""
        from ..formats.heads import read_names

        if nlp is None:
            raise ValueError("`initialize` needs `nlp` to tokenize a gazetteer or lexicon.")
        texts = source if isinstance(source, list) else read_names(source)
        for docs in minibatch(map(nlp.make_doc, texts), size=1000):
            yield from _folded(collect_names(self._pieces(docs), [[(0, len(d))] for d in docs]))

    def _extend(self, key: str, names: Iterable[list[str]]) -> None:
        self._lists[key] = self._lists[key].extended(names)

    def _get_featurizer(self) -> Featurizer:
        if self._featurizer is None:
            self._featurizer = Featurizer(self.network, self.words, list(self._lists.values()))
        return self._featurizer

    def _chain(self) -> Chain:
        single_head = self.cfg["single_head"] if self.single_head is None else self.single_head
        key = single_head, self.temperature
        if key not in self._chains:
            self._chains[key] = constrain(self.network.chain(key[1]), single_head=single_head)
        return self._chains[key]

    def _weights_changed(self) -> None:
        self._featurizer, self._chains = None, {}

    def _build(self, header: dict[str, Any], tables: Sequence[WordTable]) -> Any:
        follows = self.model.attrs.get("follows_weights")
        settings = {"design": Design(**header["design"])} if follows else {}
        return build_network(self.model, tables[0].width, **settings)

    def _dump_extra(self) -> tuple[dict[str, Any], Arrays]:
        return {"design": asdict(self.network.design)}, {
            f"{key}.{name}": array
            for key, names in self._lists.items()
            for name, array in names.arrays.items()
        }

    def _load_extra(self, arrays: Arrays, tables: list[WordTable]) -> None:
        parts: dict[str, Arrays] = {}
        for full_name, array in arrays.items():
            key, _, name = full_name.partition(".")
            parts.setdefault(key, {})[name] = array
        self._lists = {key: Gazetteer(parts[key]) for key in _LISTS if key in parts}


def _folded(names: Names) -> Iterator[list[str]]:
    for ids in np.split(names.ids, names.starts[1:]):
        yield list(map(names.pieces.words.folded.__getitem__, ids.tolist()))
