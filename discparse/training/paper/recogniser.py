"""Trains Liang et al.'s recogniser on linearised trees."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from discparse.models.paper.recogniser import TreeRecogniser
from discparse.models.paper.runtime import probabilities
from discparse.training.paper import loop
from discparse.training.paper.vectors import Vectors

Labelled = tuple[list[str], bool]
_SIZE, _VOCABULARY, _RATE = 200, 25_000, 1e-4


def train_recogniser(
    train: Sequence[Labelled],
    dev: Sequence[Labelled],
    vectors: Vectors,
    *,
    seed: int,
    epochs: int | None,
) -> tuple[TreeRecogniser, int]:
    """The recogniser, and the number of epochs that it ran."""
    loop.start(seed)
    vectors = vectors.at_most(_SIZE)
    counts = Counter(token.lower() for tree, _ in train for token in tree)
    words = [word for word, _ in counts.most_common(_VOCABULARY)]
    network = TreeRecogniser(words, vectors.size)
    # Brackets keep their random vectors. Rare words would never train the noise out of theirs.
    plain = [row for word, row in network.table.rows.items() if word[0] not in "()"]
    network.table.weight.data[[0, *plain]] = 0
    loop.copy_vectors(vectors, network.table)
    positive = sum(label for _, label in train)
    network.output.bias.data[1] = math.log((positive + 1) / (len(train) - positive + 1))
    trees, labels = zip(*sorted(dev or train, key=lambda example: len(example[0])), strict=True)

    def log_likelihood() -> float:
        # F1 could not show progress: it is 0 until the rare label first wins.
        rows = probabilities(network, trees)
        return float(np.log(np.where(labels, rows[:, 1], rows[:, 0]) + 1e-9).mean())

    examples = [(tree, [int(label)]) for tree, label in train]
    lengths = [len(tree) for tree, _ in train]
    running = loop.run_epochs(network, examples, _RATE, epochs, lengths=lengths, mixed=True)
    return network, loop.converge(network, running, log_likelihood)
