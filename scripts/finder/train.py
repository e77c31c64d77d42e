"""Train the bundled pair finder."""

import argparse
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from spacy_attr.archive import dump_archive, pack_strings
from spacy_attr.attributes.finders import network as net
from spacy_attr.attributes.finders.features import N_SHAPES, Speller
from spacy_attr.attributes.finders.trained import KIND, MAY_MODIFY_LOGIT
from spacy_attr.lang import bundled_path
from spacy_attr.words.sources import bundled_words

from . import batches
from .corpus import Source, build_corpus

WIDTH, WORD_HIDDEN, POINTER_HIDDEN = 48, 96, 32
N_WORDS, N_SUFFIXES, N_MODIFIERS = 5_000, 1_000, 1_500
BATCH_EXAMPLES = 224
LEARNING_RATE, WEIGHT_DECAY = 4e-3, 0.1
DROPOUT = 0.2
# The chances of hiding a word's own row, and of hiding its vector too.
HIDE_ROW, HIDE_VECTOR = 0.3, 0.03
# Words this common are never unknown.
N_ALWAYS_KNOWN = 150
# The matrices that Muon trains. AdamW trains the tables, the biases and the outputs.
INNER = ["embed", "noun", "path", "modifier", *(f"conv{i}" for i in range(len(net.DILATIONS)))]


def initial_weights(vector_width: int) -> dict[str, Tensor]:
    """Random weights of the network's shapes."""
    layers = {f"conv{layer}": (3 * WIDTH, WIDTH) for layer in range(len(net.DILATIONS))}
    layers |= {"tag": (WIDTH, 3), "point": (POINTER_HIDDEN, 4)}
    matrices = {**layers, "embed": (WORD_HIDDEN, WIDTH)}
    matrices |= dict.fromkeys(("noun", "path", "modifier"), (WIDTH, POINTER_HIDDEN))
    tables = {
        "words": (N_WORDS + 1, WIDTH),
        "suffixes": (N_SUFFIXES + 1, WORD_HIDDEN),
        "shapes": (N_SHAPES, WORD_HIDDEN),
        "offsets": (len(net.OFFSETS), POINTER_HIDDEN),
    }
    weights = {name: torch.randn(shape) * 0.7 / shape[0] ** 0.5 for name, shape in matrices.items()}
    weights |= {name: torch.randn(shape) * 0.05 for name, shape in tables.items()}
    weights |= {f"{name}_bias": torch.zeros(shape[1]) for name, shape in layers.items()}
    weights["vectors"] = torch.randn(vector_width, WORD_HIDDEN) * 0.3
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _take(table: Tensor, rows: np.ndarray) -> Tensor:
    return table.index_select(0, torch.from_numpy(rows.ravel())).view(*rows.shape, table.shape[1])


def _binary_loss(logits: Tensor, targets: np.ndarray) -> Tensor:
    labels = torch.from_numpy(targets).float()
    return functional.binary_cross_entropy_with_logits(
        logits, labels, (labels != batches.UNKNOWN).float(), reduction="sum"
    )


def batch_loss(
    network: net.Network, features: net.WordFeatures, batch: batches.Batch, rng: np.random.Generator
) -> Tensor:
    """The loss of the tagger and the pointer, a token."""
    distinct, places = np.unique(batch.words, return_inverse=True)
    vectors, words, suffixes, shapes = (column[distinct] for column in features)
    luck = rng.random(len(distinct)) + ((words > 0) & (words <= N_ALWAYS_KNOWN))
    words[luck < HIDE_ROW] = 0
    vectors[luck < HIDE_VECTOR] = 0
    rows = network.embed(net.WordFeatures(torch.from_numpy(vectors), words, suffixes, shapes))
    rows = rows * torch.from_numpy(
        (rng.random(rows.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
    )
    states = network.encode(_take(rows, places), batch.layout)
    tags, targets = network.tag(states)[:-1], batch.targets
    bits = targets[:, batches.NOUNS]
    loss = _binary_loss(tags[:, net.MAY_MODIFY], np.sign(bits))
    loss += _binary_loss(tags[:, 1:], targets[:, [batches.JOINS_MODIFIER, batches.JOINS_NOUN]])

    # The pointer also meets the tokens that the tagger wrongly lets through.
    offered = tags[:, net.MAY_MODIFY].detach().numpy() > MAY_MODIFY_LOGIT - 0.5
    modifiers = np.flatnonzero((bits > 0) | (offered & (bits == 0)))[: len(bits) // 4]
    nouns = batch.layout.around(modifiers, net.OFFSETS)
    logits = network.point(states, modifiers, nouns)
    right = (bits[modifiers, None] >> np.arange(len(net.OFFSETS)) & 1).astype(bool)
    outside = nouns == len(states) - 1
    unpaired = ~right.any(axis=1)
    loss += 0.5 * _binary_loss(
        logits[:, :, net.ALSO], np.where(outside | unpaired[:, None], batches.UNKNOWN, right)
    )
    which, offsets = right.nonzero()
    flags = targets[modifiers[which], batches.NEGATED :]
    loss += _binary_loss(logits[which, offsets, net.NEGATED :], flags)
    right[unpaired, net.SELF] = True
    scores = logits[:, :, net.BEST].masked_fill(torch.from_numpy(outside), -1e4).log_softmax(1)
    loss -= scores.masked_fill(torch.from_numpy(~right), -1e4).logsumexp(1).sum()
    return loss / len(bits)


def train(sources: list[Source], steps: int, seed: int) -> bytes:
    """Train from scratch, and return the archive."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    table = bundled_words("en")
    batcher = batches.Batcher(sources)
    lists = batcher.word_lists(N_WORDS, N_SUFFIXES, N_MODIFIERS)
    features = Speller(table, lists)(batcher.texts)
    weights = initial_weights(table.width)
    fixed = {"between": torch.from_numpy(net.BETWEEN) / 4}
    network = net.Network(weights | fixed, _take, torch.relu)
    inner = [weights[name] for name in INNER]
    outer = [weight for name, weight in weights.items() if name not in INNER]
    optimizers = [
        torch.optim.Muon(inner, LEARNING_RATE, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(outer, LEARNING_RATE, (0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True),
    ]
    recent = []
    for step, batch in enumerate(islice(batcher.batches(BATCH_EXAMPLES, rng), steps), 1):
        loss = batch_loss(network, features, batch, rng)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(step / 100, 1 - step / steps)
            optimizer.step()
            optimizer.zero_grad()
        recent.append(loss.item())
        if step % 1000 == 0:
            print(f"Step {step} of {steps}: loss {np.mean(recent[-1000:]):.4f}", flush=True)
    arrays = {name: value.detach().half().numpy() for name, value in network.weights.items()}
    arrays |= {f"list.{name}": pack_strings(words) for name, words in lists._asdict().items()}
    header = {"steps": steps, "seed": seed, "words": table.fingerprint}
    return dump_archive(KIND, header, arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=9_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=bundled_path("en", KIND))
    args = parser.parse_args()
    torch.set_num_threads(1)
    corpus = build_corpus(args.seed)
    for name, source in corpus.items():
        print(f"{name}: {len(source.examples):,} examples", flush=True)
    args.output.write_bytes(train(list(corpus.values()), args.steps, args.seed))


if __name__ == "__main__":
    main()
