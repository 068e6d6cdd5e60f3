"""Trains a model of the `default` or `accurate` kind on a converted dataset."""

import hashlib
import logging
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from tokenizers import Tokenizer

from discparse.models.errors import InputError
from discparse.models.network import Network, base_unavailable, best_device
from discparse.parser.document import Document
from discparse.parser.formats.dataset import read_dataset
from discparse.parser.stages.subwords import Subwords
from discparse.training.examples import Annotated
from discparse.training.labels import Labels, collect_labels
from discparse.training.loop import Lesson, Trainer
from discparse.training.losses import Objective
from discparse.training.presets import Preset

log = logging.getLogger(__name__)
CHECKPOINT = "checkpoint.safetensors"
PRETOKENISED = 0.08  # the share of documents shown with spaces around their punctuation


def train(dataset: Path, output: Path, preset: Preset, seed: int) -> None:
    """Write a model folder. Run again after an interruption, it goes on from its checkpoint."""
    documents, dev = read_split(dataset, "train"), read_split(dataset, "dev")
    labels, subwords = collect_labels(documents), load_subwords(preset)
    network = new_network(preset, labels, seed)
    output.mkdir(parents=True, exist_ok=True)
    identity = {"preset": asdict(preset), "seed": seed, "data": digest(dataset / "train")}
    objective = Objective(labels).to(best_device())
    trainer = Trainer(network, objective, subwords, preset, output / CHECKPOINT, identity)

    def evaluate():
        from discparse.training.finish import dev_score

        return dev_score(network, subwords, labels, preset, dev)

    trainer.run(gold_lessons(documents, labels, subwords, preset, seed), evaluate, seed)


def read_split(dataset: Path, name: str) -> list[Document]:
    if not (dataset / name).is_dir():
        raise InputError(
            f"{dataset}: has no {name}/ folder; training needs train/ and dev/, "
            "as `discparse convert` writes them"
        )
    documents = [document for document in read_dataset(dataset / name) if document.words]
    if not any(document.relations for document in documents):
        raise InputError(f"{dataset / name}: has no relations")
    return documents


def digest(split: Path) -> str:
    content = b"".join((split / name).read_bytes() for name in ("parses.json", "relations.json"))
    return hashlib.sha256(content).hexdigest()


def load_subwords(preset: Preset) -> Subwords:
    from transformers.utils import cached_file

    try:
        file = cached_file(preset.base, "tokenizer.json", revision=preset.revision)
    except OSError as error:
        raise base_unavailable(asdict(preset)) from error
    return Subwords(Tokenizer.from_file(file))


def new_network(preset: Preset, labels: Labels, seed: int) -> Network:
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    return Network(asdict(preset), labels).to(best_device())


def gold_lessons(
    documents: Sequence[Document], labels: Labels, subwords: Subwords, preset: Preset, seed: int
) -> Callable[[int], list[Lesson]]:
    annotated = [Annotated(document, labels, subwords) for document in documents]

    def lessons_of(epoch: int) -> list[Lesson]:
        # The states of frozen layers are computed once, which needs the same cuts each epoch.
        cuts = random.Random(f"{seed} {0 if preset.frozen else epoch}")
        lessons = [Lesson(example) for a in annotated for example in a.cut(cuts, PRETOKENISED)]
        random.Random(f"{seed} {epoch} order").shuffle(lessons)
        return lessons

    return lessons_of
