"""Trains Liang et al.'s sense classifiers."""

from collections.abc import Sequence
from statistics import fmean

from discparse.models.paper.basic import BasicModel, Pair
from discparse.models.paper.runtime import probabilities
from discparse.training.paper import loop
from discparse.training.paper.vectors import SIZE, Vectors

Labelled = tuple[Pair, str]
_RATE = 0.001


def predict(network: BasicModel, pairs: Sequence[Pair]) -> list[str]:
    """The likeliest sense of each pair."""
    return [network.labels[row.argmax()] for row in probabilities(network, pairs)]


def train_basic(
    train: Sequence[Labelled],
    dev: Sequence[Labelled],
    vectors: Vectors,
    *,
    seed: int,
    epochs: int | None,
    size: int = SIZE,
    hidden: int = 100,
    located: bool = False,
) -> tuple[BasicModel, int]:
    """The Basic Model, or Model 2 if `located`, and the number of epochs that it ran."""
    loop.start(seed)
    vectors = vectors.at_most(size)
    labels = sorted({sense for _, sense in train})
    network = BasicModel(vectors.words, vectors.size, labels, hidden, located)
    loop.copy_vectors(vectors, network.table)
    pairs, senses = zip(*(dev or train), strict=True)  # a small dev split may lack a location

    def accuracy() -> float:
        return fmean(a == b for a, b in zip(predict(network, pairs), senses, strict=True))

    examples = [(pair, [labels.index(sense)]) for pair, sense in train]
    ran = loop.converge(network, loop.run_epochs(network, examples, _RATE, epochs), accuracy)
    return network, ran


def train_model_1(
    train: Sequence[Labelled],
    dev: Sequence[Labelled],
    vectors: Vectors,
    *,
    seed: int,
    epochs: int | None,
) -> dict[str, tuple[BasicModel, int]]:
    """A Basic Model for `inter` and one for `intra`, each if `train` has such relations."""
    trained = {}
    for location, intra in (("inter", False), ("intra", True)):
        own, own_dev = ([e for e in split if e[0].intra == intra] for split in (train, dev))
        if own:
            trained[location] = train_basic(own, own_dev, vectors, seed=seed, epochs=epochs)
    return trained
