"""Training, running and scoring a teacher."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

import torch
from torch import Tensor
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from spacy_attr.formats.marks import MarkedText

from ...paths import CACHE
from .layers import PieceEncoder

FOLDER = CACHE / "teacher"
OUTPUT_LEARN_RATE = 4e-3
PREDICTION_BATCH = 96

Item = TypeVar("Item")


def batches(
    teacher: PieceEncoder, items: Sequence[Item], texts: Sequence[str], size: int, random: Random
) -> list[list[Item]]:
    """The items in batches whose texts are of like length."""
    encoded = teacher.tokenizer(list(texts))["input_ids"] if texts else []
    order = sorted(range(len(texts)), key=lambda i: len(encoded[i]) + random.random())
    return [[items[i] for i in order[at : at + size]] for at in range(0, len(order), size)]


def fit(teacher: PieceEncoder, steps: Sequence[Callable[[], Tensor]], learn_rate: float) -> None:
    """Take a step on each loss in turn."""
    outputs = [p for name, p in teacher.named_parameters() if not name.startswith("encoder.")]
    groups = [
        {"params": teacher.encoder.parameters()},
        {"params": outputs, "lr": OUTPUT_LEARN_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, learn_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(steps) // 15, len(steps))
    teacher.train()
    for loss in tqdm(steps, mininterval=20):
        loss().backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


@torch.no_grad()
def run(
    teacher: PieceEncoder, predict: Callable[[list[str]], list[Item]], texts: Sequence[str]
) -> list[Item]:
    """What `predict` makes of each text. It leaves the encoder in bfloat16, which is faster."""
    teacher.eval().encoder.to(torch.bfloat16)
    found: dict[str, Item] = {}
    for batch in batches(teacher, texts, texts, PREDICTION_BATCH, Random(0)):
        found.update(zip(batch, predict(batch)))
    return [found[text] for text in texts]


def f1(
    gold: Sequence[MarkedText], found: Sequence[MarkedText], items: Callable[[MarkedText], Iterable]
) -> float:
    """F1 over whatever `items` takes from each text."""
    right, given = ({(i, x) for i, t in enumerate(ts) for x in items(t)} for ts in (gold, found))
    return 2 * len(right & given) / (len(right) + len(given))
