"""Has a teacher read the texts for distillation.

Only its token states are stored. Its heads are light, so they are run on those states during
training, and give the student soft targets for every stage.
"""

import hashlib
import logging
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from discparse.models.ensemble import Ensemble
from discparse.models.export import export
from discparse.models.network import Network, TorchRuntime
from discparse.models.runtime import OnnxRuntime, Runtime
from discparse.parser.document import Document, Unit
from discparse.parser.stages.build import stages_of
from discparse.parser.stages.model import Model, Settings
from discparse.parser.stages.subwords import Subwords
from discparse.training.examples import WINDOW
from discparse.training.labels import Labels

log = logging.getLogger(__name__)
Taught = tuple[Document, np.ndarray]


def label(
    teacher: Ensemble,
    subwords: Subwords,
    labels: Labels,
    documents: Sequence[Document],
    cache: Path,
) -> list[Taught]:
    """Each document, model-labelled, with the teacher's states. One cache serves one teacher."""
    settings = Settings(WINDOW, 32, floor=0.1)
    readers = [
        Model(_fastest(member, subwords, documents), subwords, labels, settings)
        for member in teacher.members
    ]
    taught = []
    for number, document in enumerate(documents, 1):
        states = [_states(reader, document, cache / str(i)) for i, reader in enumerate(readers)]
        # The labels only choose what the teacher is asked about, so one member's will do.
        taught.append((_parsed(readers[0], document, states[0]), np.concatenate(states, 1)))
        if number % 100 == 0:
            log.info("labelled %d of %d texts", number, len(documents))
    return taught


def _fastest(network: Network, subwords: Subwords, documents: Sequence[Document]) -> Runtime:
    if torch.cuda.is_available():
        return TorchRuntime(network)
    openings = [subwords.of(document) for document in documents[:: len(documents) // 8 + 1]]
    with tempfile.TemporaryDirectory() as folder:
        export(network, Path(folder), [subwords.inputs(pieces, 0, WINDOW) for pieces in openings])
        return OnnxRuntime(Path(folder))


def _states(reader: Model, document: Document, cache: Path) -> np.ndarray:
    file = cache / f"{hashlib.sha256(repr(document.words).encode()).hexdigest()[:24]}.npy"
    if not file.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(file.with_suffix(".partial.npy"), reader.encode(document).astype(np.float16))
        file.with_suffix(".partial.npy").replace(file)
    return np.load(file)


def _parsed(model: Model, document: Document, states: np.ndarray) -> Document:
    reading = model.reading_of(states.astype(np.float32))
    batch = [replace(document, relations=(), scratch={"reading": reading})]
    for stage in stages_of(model, "all"):
        batch = stage(batch)
    starts = np.flatnonzero(reading.unit > 0.3).tolist()
    sentences = tuple(
        replace(s, units=tuple(Unit(start, "", -1) for start in starts if s.start <= start < s.end))
        for s in batch[0].sentences
    )
    return replace(batch[0], sentences=sentences, scratch={})
