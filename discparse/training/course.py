"""Everything that decides a training run."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer
from transformers.utils import cached_file

from discparse.models.network import base_unavailable
from discparse.parser.document import Document
from discparse.parser.stages.subwords import Subwords
from discparse.training.labels import Labels, collect_labels
from discparse.training.presets import Preset
from discparse.training.splits import digest, read_split


@dataclass(frozen=True)
class Course:
    name: str
    train: list[Document]
    dev: list[Document]
    digest: str
    labels: Labels
    subwords: Subwords
    preset: Preset
    seed: int

    @property
    def identity(self) -> dict[str, Any]:
        """A checkpoint is resumed only by a run with the same identity."""
        return {"preset": asdict(self.preset), "seed": self.seed, "data": self.digest}


def read_course(dataset: Path, preset: Preset, seed: int) -> Course:
    train, dev = read_split(dataset, "train"), read_split(dataset, "dev")
    try:
        file = cached_file(preset.base, "tokenizer.json", revision=preset.revision)
    except OSError as error:
        raise base_unavailable(asdict(preset)) from error
    subwords, labels = Subwords(Tokenizer.from_file(str(file))), collect_labels(train)
    name = dataset.resolve().name
    return Course(name, train, dev, digest(dataset / "train"), labels, subwords, preset, seed)
