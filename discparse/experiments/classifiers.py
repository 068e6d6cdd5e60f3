"""Trains and tests Liang et al.'s three sense classifiers, on the splits and on folds."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from discparse.experiments.study import Study
from discparse.models.errors import InputError
from discparse.models.paper.basic import Pair
from discparse.parser.document import Document
from discparse.parser.paper.senses import pair_of
from discparse.parser.relation import Relation
from discparse.parser.senses import cut
from discparse.training.paper.gold import of_type, partners
from discparse.training.paper.senses import predict, train_basic, train_model_1
from discparse.training.paper.vectors import SIZE

BASIC, MODEL_1, MODEL_2 = MODELS = ("Basic Model", "Model 1", "Model 2")


class Item(NamedTuple):
    """A gold Implicit, with its first sense."""

    document: Document
    relation: Relation
    pair: Pair
    sense: str
    linked: bool


class Partition(NamedTuple):
    name: str
    train: Sequence[Document]
    dev: Sequence[Document]
    test: Sequence[Document]


@dataclass(frozen=True)
class Outcome:
    """A classifier's sense for each test item, and the epochs that each of its networks ran."""

    items: list[Item]
    predicted: list[str]
    epochs: list[int]

    @property
    def right(self) -> list[bool]:
        return [item.sense == sense for item, sense in zip(self.items, self.predicted, strict=True)]


def implicits(documents: Sequence[Document], level: int = 2) -> list[Item]:
    """Every Implicit whose first sense goes down to level 2 at least."""
    return [
        Item(d, r, pair_of(d, r), cut(r.senses[0], level), bool(partners(d, r, "Explicit")))
        for d, r in of_type(documents, "Implicit")
        if r.senses and "." in r.senses[0]
    ]


def pooled(outcomes: Sequence[Outcome]) -> Outcome:
    """Several seeds or folds as one."""
    return Outcome(
        [item for outcome in outcomes for item in outcome.items],
        [sense for outcome in outcomes for sense in outcome.predicted],
        [count for outcome in outcomes for count in outcome.epochs],
    )


def make_folds(documents: Sequence[Document], count: int, seed: int) -> Iterator[Partition]:
    """Each document is tested once. A ninth of the rest is dev, so ten folds give 80/10/10."""
    if not count:
        return
    if len(documents) < max(count, 4):
        raise InputError(f"{len(documents)} documents are too few for {count} folds; see --folds")
    shuffled = random.Random(seed).sample(documents, len(documents))
    for fold in range(count):
        start, end = (len(shuffled) * edge // count for edge in (fold, fold + 1))
        rest = shuffled[end:] + shuffled[:start]
        dev = max(round(len(rest) / 9), 1)
        name = f"fold-{fold + 1}-of-{count}"
        yield Partition(name, rest[dev:], rest[:dev], shuffled[start:end])


def by_seed(study: Study, model: str) -> list[Outcome]:
    """A model's outcome on the test split with each seed."""
    first = study.settings.seed
    return [classify(study, model, seed) for seed in range(first, first + study.settings.seeds)]


def by_fold(study: Study, model: str, partitions: Sequence[Partition]) -> list[Outcome]:
    """A model's outcome on each fold. Each has a seed of its own."""
    first = study.settings.seed
    return [classify(study, model, seed, part) for seed, part in enumerate(partitions, first)]


def classify(
    study: Study,
    model: str,
    seed: int,
    partition: Partition | None = None,
    *,
    level: int = 2,
    size: int = SIZE,
    hidden: int = 100,
) -> Outcome:
    """Train a model and test it, by default on the dataset's own splits."""
    name, *splits = partition or Partition("splits", study.train, study.dev, study.test)
    train, dev, test = (implicits(documents, level) for documents in splits)
    if not train or not (test or partition):
        raise InputError(f"{study.dataset}: train/ and test/ both need Implicits with senses")
    epochs = study.settings.epochs

    def compute() -> dict[str, Any]:
        learn, check = ([(item.pair, item.sense) for item in items] for items in (train, dev))
        if model == MODEL_1:
            trained = train_model_1(learn, check, study.vectors, seed=seed, epochs=epochs)
        else:
            options: dict[str, Any] = {"size": size, "hidden": hidden, "located": model == MODEL_2}
            trained = {
                "": train_basic(learn, check, study.vectors, seed=seed, epochs=epochs, **options)
            }
        senses = {key: predict(net, [i.pair for i in test]) for key, (net, _) in trained.items()}
        only = next(iter(senses.values()))
        return {
            "predicted": [
                senses.get("intra" if item.pair.intra else "inter", only)[i]
                for i, item in enumerate(test)
            ],
            "epochs": [ran for _, ran in trained.values()],
        }

    run = f"{model.lower().replace(' ', '-')}_{size}x{hidden}_level-{level}_{name}_seed-{seed}"
    return Outcome(test, **study.once(run, epochs, compute))


def epochs_note(study: Study, counts: Sequence[int]) -> str:
    """How long the networks trained, and whether that was by the paper's rule."""
    limit = study.settings.epochs
    ran = str(min(counts)) if min(counts) == max(counts) else f"{min(counts)} to {max(counts)}"
    if limit in counts:
        return f"Epochs: {ran}; --epochs cut {counts.count(limit)} of {len(counts)} networks short."
    return f"Epochs: {ran}, until the dev score stopped rising."
