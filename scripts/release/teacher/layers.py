"""What both teachers are made of: an encoder of pieces, and a tagger of spans."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF
from transformers import AutoModel, AutoTokenizer

from spacy_attr.formats.marks import MarkedText, Range
from spacy_attr.words.cache import PIECE

HEAD = ("HEAD",)

Labels = tuple[str, ...]
# A span's first piece, the piece after its last, and its labels.
Span = tuple[int, int, Labels]


class PieceEncoder(nn.Module):
    """A pretrained encoder. It is uncased, so it is told each piece's case and spacing."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        # On a CPU, the fused attention's backward pass is slow in bfloat16.
        self.encoder = AutoModel.from_pretrained(
            name,
            attn_implementation="eager",
            hidden_dropout_prob=0.05,
            attention_probs_dropout_prob=0.0,
        )
        self.encoder.embeddings.requires_grad_(False)
        self.width = self.encoder.config.hidden_size
        self.shapes = nn.Embedding(7, self.width, padding_idx=0, _weight=torch.zeros(7, self.width))

    def forward(self, texts: Sequence[str]) -> tuple[Tensor, Tensor, list[list[Range]]]:
        """Each piece's state, the mask of real pieces, and the pieces' characters."""
        pieces = [[match.span() for match in PIECE.finditer(text)] for text in texts]
        words = [[text[a:b] for a, b in ranges] for text, ranges in zip(texts, pieces)]
        inputs = self.tokenizer(
            words, is_split_into_words=True, padding=True, truncation=True, return_tensors="pt"
        )
        owners = [[-1 if w is None else w for w in inputs.word_ids(i)] for i in range(len(texts))]
        shapes = [[*(_shape(text, r) for r in ranges), 0] for text, ranges in zip(texts, pieces)]
        shape_ids = torch.tensor([[row[w] for w in ws] for row, ws in zip(shapes, owners)])
        embedded = self.encoder.get_input_embeddings()(inputs.pop("input_ids"))
        embedded = embedded + 0.1 * self.shapes(shape_ids).to(embedded.dtype)
        with torch.autocast("cpu", torch.bfloat16):
            output = self.encoder(inputs_embeds=embedded, **inputs)
        places = torch.arange(max(map(len, pieces)))
        states = mean(torch.tensor(owners)[:, None] == places[:, None], output[0].float())
        return states, places < torch.tensor(list(map(len, pieces)))[:, None], pieces


class SpanTagger(nn.Module):
    """A CRF whose tags are outside, and then the first and later pieces of each label."""

    def __init__(self, width: int, labels: list[Labels]) -> None:
        super().__init__()
        self.labels = labels
        self.own = nn.Linear(width, 1 + 2 * len(labels))
        self.shared = nn.Linear(width, 2 + len(labels))
        self.crf = CRF(1 + 2 * len(labels), batch_first=True)
        with torch.no_grad():
            self.crf.start_transitions[2::2] = self.crf.transitions[:, 2::2] = -12
            for later in range(2, self.crf.num_tags, 2):
                self.crf.transitions[later - 1 : later + 1, later] = 0

    def forward(self, states: Tensor) -> Tensor:
        """Each piece's score for each tag."""
        shared = self.shared(states)
        inside = (shared[..., 2:, None] + shared[..., None, :2]).flatten(-2)
        return self.own(states) + nn.functional.pad(inside, (1, 0))

    def loss(self, states: Tensor, mask: Tensor, spans: list[list[Span]]) -> Tensor:
        """The gold spans' surprisal."""
        tags = torch.zeros(mask.shape, dtype=torch.long)
        for row, found in zip(tags, spans):
            for first, end, labels in found:
                index = self.labels.index(labels if labels in self.labels else labels[:1])
                row[first:end], row[first] = 2 * index + 2, 2 * index + 1
        return -self.crf(self(states), tags, mask)

    def decode(self, states: Tensor, mask: Tensor) -> tuple[list[list[Span]], list[float]]:
        """Each text's likeliest spans, and their surprisal."""
        scores = self(states)
        paths = self.crf.decode(scores, mask)
        tags = pad_sequence(list(map(torch.tensor, paths)), batch_first=True)
        surprisals = -self.crf(scores, tags, mask, reduction="none")
        return [list(self._spans(path)) for path in paths], surprisals.tolist()

    def _spans(self, path: list[int]) -> Iterator[Span]:
        for first, tag in enumerate(path):
            if tag % 2:
                end = first + 1
                while path[end : end + 1] == [tag + 1]:
                    end += 1
                yield first, end, self.labels[tag // 2]


def gold_spans(marked: MarkedText, pieces: list[Range]) -> list[Span]:
    """A text's values and heads."""
    values = [(*cover(pieces, mark[:2]), mark.labels) for mark in marked.marks]
    return values + [(*cover(pieces, head), HEAD) for head in marked.heads]


def _shape(text: str, piece: Range) -> int:
    """Lower, capitalised or upper case, with or without a space before it."""
    start, end = piece
    case = text[start].isupper() + (end - start > 1 and text[start:end].isupper())
    return 1 + case + 3 * bool(text[start - 1 : start].strip())


def mean(members: Tensor, states: Tensor) -> Tensor:
    """The mean of the states that each row of `members` selects."""
    return members.float() @ states / members.sum(2, keepdim=True).clamp(min=1)


def cover(pieces: list[Range], offsets: Range) -> Range:
    """The pieces that these characters touch."""
    start, end = offsets
    first = min(sum(b <= start for _, b in pieces), len(pieces) - 1)
    return first, max(sum(a < end for a, _ in pieces), first + 1)


def characters(pieces: list[Range], first: int, end: int) -> Range:
    """The characters of a run of pieces."""
    return pieces[first][0], pieces[end - 1][1]
