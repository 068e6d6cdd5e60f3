"""Teaches a small network what an ensemble makes of unlabelled text."""

import random
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from discparse.models.ensemble import Ensemble
from discparse.models.network import Network, as_tensors, best_device
from discparse.models.runtime import PARTS
from discparse.models.sizes import STATE
from discparse.parser.stages.subwords import Subwords, windows
from discparse.training.course import Course
from discparse.training.examples import WINDOW, Annotated, Example
from discparse.training.finish import dev_score
from discparse.training.imitation import WEIGHTS, Imitation
from discparse.training.labelling import Taught
from discparse.training.loop import LOSS_SCALE, Trainer
from discparse.training.losses import noisy_units, relation_scores, tagger_scores
from discparse.training.narrow import inputs_of, narrow, regress
from discparse.training.train import PRETOKENISED

UNBROKEN = 0.08  # the share of texts shown without paragraphs, as CoNLL-2016 files have none
THREADS, PASSAGES = 2, 2  # in each step, each thread reads this many passages
WINDOWS = 2  # in the longest passage


class Passage(NamedTuple):
    example: Example
    taught: np.ndarray  # the teacher's states for its tokens
    gold: bool  # or else its labels are the teacher's
    seed: int


def distil(
    student: Network,
    teacher: Ensemble,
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

    def passages(rng: random.Random, size: int) -> list[Passage]:
        found = [
            Passage(x, states[x.offset :][: len(x.content)], is_gold, rng.getrandbits(32))
            for text, states, is_gold in annotated
            for x in text.cut(rng, PRETOKENISED, rng.random() < UNBROKEN, size)
        ]
        return rng.sample(found, len(found))

    def lessons_of(epoch: int) -> list[list[list[Passage]]]:
        rng, preset = random.Random(f"{course.seed} {epoch} taught"), course.preset
        size = WINDOWS * (preset.window - preset.overlap) + preset.overlap
        # Threads that read passages of like length finish together.
        ordered = sorted(passages(rng, size), key=lambda passage: len(passage.example.pieces.ids))
        alike = _groups(ordered, THREADS)
        return _groups(rng.sample(alike, len(alike)), PASSAGES)

    objective = Imitation(course.labels, len(teacher.members)).to(best_device())
    sample = passages(random.Random(course.seed), WINDOW)[:96]
    _prepare(student.eval(), teacher.eval(), objective, course.subwords, sample, width)
    course = replace(course, digest=f"{course.digest} {len(taught)} {width}")
    with ThreadPoolExecutor(THREADS, initializer=lambda: torch.set_flush_denormal(True)) as pool:
        trainer = _Distiller(student, teacher, objective, course, checkpoint, pool)
        trainer.run(lessons_of, lambda: dev_score(student, course))


class _Distiller(Trainer):
    """A lesson is a few groups of passages. Each thread reads one passage of each group."""

    objective: Imitation

    def __init__(
        self,
        student: Network,
        teacher: Ensemble,
        objective: Imitation,
        course: Course,
        checkpoint: Path,
        pool: Executor,
    ) -> None:
        super().__init__(student, objective, course, checkpoint)
        self.teacher, self.pool = teacher, pool

    def _backward(self, lesson: list[list[Passage]]) -> dict[str, float]:
        shares = [[p for group in lesson for p in group[i : i + 1]] for i in range(THREADS)]
        totals: Counter[str] = Counter()
        for gradients, losses in self.pool.map(self._gradients, filter(None, shares)):
            totals.update(losses)
            for weight, gradient in zip(self.weights.values(), gradients, strict=True):
                if gradient is not None:
                    weight.grad = gradient if weight.grad is None else weight.grad + gradient
        words = self.network.encoder.embeddings.word_embeddings.weight
        words.grad = words.grad.to_dense()  # sparse until now, to spare each window a full table
        return dict(totals)

    def _gradients(self, share: list[Passage]) -> tuple[Sequence[Tensor | None], dict[str, Any]]:
        totals: dict[str, Any] = {}
        for passage in share:
            for name, loss in self._losses(passage).items():
                totals[name] = totals.get(name, 0) + WEIGHTS[name] * loss
        mean = torch.stack([*totals.values()]).sum() / (LOSS_SCALE * THREADS * PASSAGES)
        gradients = torch.autograd.grad(mean, [*self.weights.values()], allow_unused=True)
        return gradients, {name: loss.item() for name, loss in totals.items()}

    def _losses(self, passage: Passage) -> dict[str, Tensor]:
        example, noise = passage.example, torch.Generator().manual_seed(passage.seed)
        states, taught = self._states(example), _taught(passage)
        soft = self.objective.distilled(self.network, states, self.teacher, taught, example, noise)
        if not passage.gold:
            return soft
        gold = self.objective.supervised(self.network, states, example, noise)
        return {name: loss + gold.get(name, 0) / 2 for name, loss in soft.items()}

    def _states(self, example: Example) -> Tensor:
        """Windows end where they will in parsing, which is in the middle of a sentence."""
        pieces, kept = example.pieces, []
        for start, end, keep, stop in windows(
            len(pieces.ids), self.preset.window, self.preset.overlap
        ):
            inputs = as_tensors(self.subwords.inputs(pieces, start, end), self.device)
            with self._autocast():
                states = self.network.encoder(**inputs)
            kept.append(states[0, keep - start + 1 : stop - start + 1].float())
        return torch.cat(kept)[torch.from_numpy(pieces.firsts)]


@torch.no_grad()
def _prepare(
    student: Network,
    teacher: Ensemble,
    objective: Imitation,
    subwords: Subwords,
    sample: Sequence[Passage],
    width: int,
) -> None:
    """Narrow the student, give it the first member's heads, and point its states at theirs."""
    encoder, first = student.encoder, teacher.members[0]
    inputs = [
        as_tensors(subwords.inputs(p.example.pieces, 0, WINDOW), best_device()) for p in sample
    ]
    narrow(encoder, width, inputs)
    tops = inputs_of(encoder.project, lambda: [encoder(**window) for window in inputs])
    tops = [top[p.example.pieces.firsts + 1] for top, p in zip(tops, sample, strict=True)]
    goal, norm = torch.cat([_taught(passage) for passage in sample]), first.encoder.norm
    encoder.project = regress(torch.cat(tops), (goal[:, :STATE] - norm.bias) / norm.weight)
    encoder.norm.load_state_dict(norm.state_dict())
    for part in PARTS[1:]:
        getattr(student, part).load_state_dict(getattr(first, part).state_dict())
    states = [encoder.norm(encoder.project(top)) for top in tops]
    objective.states = regress(torch.cat(states), goal)
    vectors = []
    for passage in sample:
        example, taught = passage.example, _taught(passage)
        units = noisy_units(example, tagger_scores(teacher, taught)["unit"], None)
        vectors.append(relation_scores(teacher, taught, example, units, [])[1])
    objective.vectors = regress(torch.cat(vectors)[:, :STATE], torch.cat(vectors))
    # With this much text a small student underfits, so it needs every weight and no dropout.
    encoder.embeddings.word_embeddings.requires_grad_(True).sparse = True
    for module in student.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0


def _groups(items: list[Any], size: int) -> list[list[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _taught(passage: Passage) -> Tensor:
    return torch.from_numpy(passage.taught.astype(np.float32)).to(best_device())
