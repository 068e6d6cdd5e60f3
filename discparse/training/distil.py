"""Teaches a small network what a large one makes of unlabelled text.

Only the teacher's token states are stored. Its heads are light, so they are run on those states
during training, and give the student soft targets for every stage.
"""

import hashlib
import logging
import random
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from discparse.models.export import export
from discparse.models.network import Network, TorchRuntime, best_device
from discparse.models.runtime import PARTS, OnnxRuntime
from discparse.parser.document import Document, Unit
from discparse.parser.stages.build import stages_of
from discparse.parser.stages.model import Model, Settings
from discparse.parser.stages.subwords import Subwords
from discparse.training.course import Course
from discparse.training.examples import WINDOW, Annotated
from discparse.training.finish import dev_score
from discparse.training.loop import Lesson, Trainer
from discparse.training.losses import Objective
from discparse.training.narrow import inputs_of, narrow, regress
from discparse.training.train import PRETOKENISED

log = logging.getLogger(__name__)
UNBROKEN = 0.08  # the share of texts shown without paragraphs, as CoNLL-2016 files have none
Taught = tuple[Document, np.ndarray]


def label(
    teacher: Network,
    subwords: Subwords,
    labels: dict[str, list[str]],
    documents: Sequence[Document],
    cache: Path,
) -> list[Taught]:
    """Each document, model-labelled, with the teacher's states. One cache serves one teacher."""
    cache.mkdir(parents=True, exist_ok=True)
    openings = [subwords.of(document) for document in documents[:: len(documents) // 8 + 1]]
    samples = [subwords.inputs(pieces, 0, WINDOW) for pieces in openings]
    with tempfile.TemporaryDirectory() as folder:
        export(teacher, Path(folder), samples)
        fast = Model(OnnxRuntime(Path(folder)), subwords, labels, Settings(WINDOW, 32, floor=0.1))
    reader = replace(fast, runtime=TorchRuntime(teacher)) if torch.cuda.is_available() else fast
    taught = []
    for number, document in enumerate(documents, 1):
        file = cache / f"{hashlib.sha256(repr(document.words).encode()).hexdigest()[:24]}.npy"
        if not file.exists():
            np.save(file.with_suffix(".partial.npy"), reader.encode(document).astype(np.float16))
            file.with_suffix(".partial.npy").replace(file)
        taught.append(_parsed(fast, document, np.load(file)))
        if number % 100 == 0:
            log.info("labelled %d of %d texts", number, len(documents))
    return taught


def distil(
    student: Network,
    teacher: Network,
    course: Course,
    taught: Sequence[Taught],
    width: int,
    checkpoint: Path,
) -> None:
    """Train the student in place. The course's own texts bring their gold labels too."""
    torch.manual_seed(course.seed)
    gold = {document.id: document for document in course.train}
    annotated = [
        (Annotated(gold.get(d.id, d), course.labels, course.subwords), states, d.id in gold)
        for d, states in taught
    ]

    def lessons_of(epoch: int) -> list[Lesson]:
        rng = random.Random(f"{course.seed} {epoch} taught")
        lessons = [
            Lesson(example, states[example.offset :][: len(example.content)], is_gold)
            for text, states, is_gold in annotated
            for example in text.cut(rng, PRETOKENISED, unbroken=rng.random() < UNBROKEN)
        ]
        rng.shuffle(lessons)
        return lessons

    _prepare(student, teacher, course.subwords, lessons_of(-1)[:64], width)
    for module in student.encoder.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0  # with this much text a small student underfits
    objective = Objective(course.labels).to(best_device())
    course = replace(course, digest=f"{course.digest} {len(taught)} {width}")
    trainer = Trainer(student, objective, course, checkpoint, teacher.eval())
    trainer.run(lessons_of, lambda: dev_score(student, course))


def _parsed(model: Model, document: Document, states: np.ndarray) -> Taught:
    reading = model.reading_of(states.astype(np.float32))
    batch = [replace(document, relations=(), scratch={"reading": reading})]
    for stage in stages_of(model, "all"):
        batch = stage(batch)
    starts = np.flatnonzero(reading.unit > 0.3).tolist()
    sentences = tuple(
        replace(s, units=tuple(Unit(start, "", -1) for start in starts if s.start <= start < s.end))
        for s in batch[0].sentences
    )
    return replace(batch[0], sentences=sentences, scratch={}), states


@torch.no_grad()
def _prepare(
    student: Network, teacher: Network, subwords: Subwords, sample: Sequence[Lesson], width: int
) -> None:
    """Narrow the student, point its states at the teacher's, and give it the teacher's heads."""
    encoder, device = student.eval().encoder, best_device()
    windows = [subwords.inputs(x.example.pieces, 0, len(x.example.pieces.ids)) for x in sample]
    inputs = [{k: torch.from_numpy(a).to(device) for k, a in w.items()} for w in windows]
    narrow(encoder, width, inputs)
    tops = inputs_of(encoder.project, lambda: [encoder(**window) for window in inputs])
    own = torch.cat([top[x.example.pieces.firsts + 1] for top, x in zip(tops, sample, strict=True)])
    goal = torch.cat([torch.tensor(lesson.taught) for lesson in sample]).float().to(device)
    norm = teacher.encoder.norm
    encoder.project = regress(own, (goal - norm.bias) / norm.weight)
    encoder.norm.load_state_dict(norm.state_dict())
    for part in PARTS[1:]:
        getattr(student, part).load_state_dict(getattr(teacher, part).state_dict())
