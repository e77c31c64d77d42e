"""Fine-tune an encoder on QueryNER, and have it label made-up queries for the tagger to learn from.

QueryNER's other sixteen labels are a side task. Its weights and labels are kept under cache/.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torchcrf import CRF
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from spacy_attr.formats.brackets import LabelledName
from spacy_attr.heads.decoding import BEGIN, INSIDE, N_TAGS, OUTSIDE

from ..paths import CACHE
from . import queries, sources
from .sources import PRODUCT_TYPE, Segment

ENCODER = "intfloat/e5-small-v2"
WEIGHTS = CACHE / "heads" / "teacher.pt"
EPOCHS = 3
BATCH = 48
LEARN_RATE = 2.5e-4

Query = Sequence[Segment]


class Teacher(nn.Module):
    """An encoder with a CRF for heads, and a softmax over every label's B and I tags."""

    def __init__(self, n_side_tags: int) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(
            ENCODER, hidden_dropout_prob=0.1, attention_probs_dropout_prob=0.0
        )
        self.encoder.embeddings.requires_grad_(False)
        self.output = nn.Linear(self.encoder.config.hidden_size, N_TAGS + n_side_tags)
        self.crf = CRF(N_TAGS, batch_first=True)

    def forward(self, batch: list[list[str]]) -> tuple[Tensor, Tensor]:
        """Scores for each word, from the mean of its pieces, and the mask of real words."""
        pieces = self.tokenizer(batch, is_split_into_words=True, padding=True, return_tensors="pt")
        owners = [[-1 if w is None else w for w in pieces.word_ids(i)] for i in range(len(batch))]
        places = torch.arange(max(map(len, batch)))
        pooling = (torch.tensor(owners)[:, None] == places[:, None]).float()
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(**pieces).last_hidden_state
        words = pooling @ states.float() / pooling.sum(2, keepdim=True).clamp(min=1)
        return self.output(words), places < torch.tensor(list(map(len, batch)))[:, None]

    def batches(self, texts: Sequence[str], size: int, random: Random) -> list[list[int]]:
        """Indices in shuffled batches of like length."""
        lengths = [len(ids) + random.random() for ids in self.tokenizer(list(texts))["input_ids"]]
        order = np.argsort(lengths).tolist()
        found = [order[start : start + size] for start in range(0, len(order), size)]
        return random.sample(found, len(found))


def fit(teacher: Teacher, training: Sequence[Query], labels: list[str]) -> None:
    """Train on both tasks."""
    texts = [sources.join_segments(query).text for query in training]
    tags = [torch.tensor(list(_tags(query, labels))) for query in training]
    random = Random(0)
    batches = list(chain(*(teacher.batches(texts, BATCH, random) for _ in range(EPOCHS))))
    heads = [*teacher.output.parameters(), *teacher.crf.parameters()]
    groups = [{"params": teacher.encoder.parameters()}, {"params": heads, "lr": 3e-3}]
    optimizer = torch.optim.AdamW(groups, LEARN_RATE, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 10, len(batches))
    teacher.train()
    for batch in batches:
        scores, mask = teacher([texts[i].split() for i in batch])
        gold = nn.utils.rnn.pad_sequence([tags[i] for i in batch], batch_first=True)
        side = cross_entropy(scores[mask][:, N_TAGS:], gold[mask][:, 1], reduction="sum")
        loss = side - teacher.crf(scores[..., :N_TAGS], gold[..., 0], mask)
        (loss / len(batch)).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


@torch.no_grad()
def label(teacher: Teacher, texts: Sequence[str]) -> list[LabelledName]:
    """The texts with the heads that the teacher finds."""
    teacher.eval()
    found = {}
    for batch in teacher.batches(texts, 256, Random(0)):
        scores, mask = teacher([texts[i].split() for i in batch])
        for i, tags in zip(batch, teacher.crf.decode(scores[..., :N_TAGS], mask)):
            segments: list[Segment] = []
            for word, tag in zip(texts[i].split(), tags):
                if tag == INSIDE and segments and segments[-1].label:
                    word = f"{segments.pop().text} {word}"
                segments.append(Segment(word, "" if tag == OUTSIDE else PRODUCT_TYPE))
            found[i] = sources.join_segments(segments)
    return [found[i] for i in range(len(texts))]


def _tags(query: Query, labels: list[str]) -> Iterator[tuple[int, int]]:
    for text, name in query:
        for place in range(len(text.split())):
            head = (INSIDE if place else BEGIN) if name == PRODUCT_TYPE else OUTSIDE
            yield head, 2 * labels.index(name) + bool(place)


def main() -> None:
    torch.manual_seed(0)
    training = queries.training_queries()
    labels = sorted({segment.label for query in training for segment in query})
    teacher = Teacher(2 * len(labels))
    if WEIGHTS.exists():
        teacher.load_state_dict(torch.load(WEIGHTS))
    else:
        fit(teacher, training, labels)
        WEIGHTS.parent.mkdir(parents=True, exist_ok=True)
        torch.save(teacher.state_dict(), WEIGHTS)
    teacher.encoder.to(torch.bfloat16)
    dev = sources.query_names("validation")
    gold, found = (
        {(i, head) for i, name in enumerate(names) for head in name.heads}
        for names in (dev, label(teacher, [name.text for name in dev]))
    )
    print(
        f"Span F1 on QueryNER validation: {200 * len(gold & found) / (len(gold) + len(found)):.1f}",
        flush=True,
    )
    sources.write_labelled(queries.TEACHER_LABELLED, label(teacher, queries.made_up(training)))


if __name__ == "__main__":
    main()
