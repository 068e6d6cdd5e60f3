"""The training loop of all the papers' networks: Adam on cross-entropy, in batches of 32."""

import copy
import itertools
import logging
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch

from discparse.models.paper.layers import WordTable
from discparse.models.paper.runtime import Network
from discparse.training.paper.vectors import Vectors

log = logging.getLogger(__name__)

BATCH = 32
# Liang et al. stop when the dev score "does not improve after more than 3 epochs".
PATIENCE = 3
_POOL = 50 * BATCH

# A network's input, and the label of each row that it gives for that input.
Example = tuple[Any, Sequence[int]]


def start(seed: int) -> None:
    """Make what follows depend on the seed alone."""
    torch.manual_seed(seed)
    # Adam's averages for rare words decay into denormal numbers, which are very slow.
    torch.set_flush_denormal(True)


def copy_vectors(vectors: Vectors, table: WordTable) -> None:
    """Give the table's words their pretrained vectors; the rest keep what they have."""
    known = [i for i, word in enumerate(vectors.words) if word in table.rows]
    rows = [table.rows[vectors.words[i]] for i in known]
    table.weight.data[rows] = torch.from_numpy(vectors.matrix[known])


def run_epochs(
    network: Network,
    examples: Sequence[Example],
    rate: float,
    limit: int | None,
    *,
    lengths: Sequence[int] | None = None,
    mixed: bool = False,
) -> Iterator[int]:
    """Train, and yield the number of each epoch as it ends.

    `lengths` batches like with like. `mixed` computes in bf16 where the CPU has it, which pays
    only for the BiLSTMs.
    """
    mixed = mixed and torch.cpu._is_avx512_bf16_supported()
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimiser = torch.optim.Adam(weights, lr=rate, fused=True)
    for epoch in itertools.islice(itertools.count(1), limit):
        network.train()
        for batch in _batches(len(examples), lengths):
            labels = torch.tensor([label for i in batch for label in examples[i][1]])
            with torch.autocast("cpu", torch.bfloat16, enabled=mixed):
                scores = network([examples[i][0] for i in batch])
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(scores.float(), labels).backward()
            optimiser.step()
        yield epoch


def converge(network: Network, epochs: Iterator[int], dev_score: Callable[[], float]) -> int:
    """Run epochs until the score stops rising, keep the best one's weights, and count them."""
    best, best_epoch, epoch = -float("inf"), 0, 0
    weights = network.state_dict()
    for epoch in epochs:
        score = dev_score()
        log.info("  epoch %d: dev score %.4f", epoch, score)
        if score > best:
            best, best_epoch, weights = score, epoch, copy.deepcopy(network.state_dict())
        elif epoch - best_epoch > PATIENCE:
            break
    network.load_state_dict(weights)
    return epoch


def _batches(count: int, lengths: Sequence[int] | None) -> list[list[int]]:
    order = torch.randperm(count).tolist()
    if lengths is not None:
        pools = (order[i : i + _POOL] for i in range(0, count, _POOL))
        order = [i for pool in pools for i in sorted(pool, key=lengths.__getitem__)]
    batches = [order[i : i + BATCH] for i in range(0, count, BATCH)]
    return [batches[i] for i in torch.randperm(len(batches))]
