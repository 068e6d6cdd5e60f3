"""What a student is taught by a teacher: its states, and what each of its heads makes of them."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from discparse.models.ensemble import Ensemble
from discparse.models.network import Network
from discparse.models.sizes import STATE
from discparse.training import losses
from discparse.training.examples import Example
from discparse.training.labels import Labels

WEIGHTS = losses.WEIGHTS | {"states": 0.4, "vectors": 1.5, "senses": 1.5}
# The teacher is overconfident, and its second choices show only when its scores are divided.
_TEMPERATURES = {"connective": 2.0, "intra": 2.0, "arguments": 2.0, "senses": 2.0, "linked": 2.0}


class Imitation(losses.Objective):
    """Holds the maps from the student's states to the teacher's wider ones."""

    def __init__(self, labels: Labels, members: int) -> None:
        super().__init__(labels)
        self.requires_grad_(False)  # the teacher's states carry what the side tasks would teach
        self.states = nn.Linear(STATE, members * STATE)
        self.vectors = nn.Linear(STATE, members * STATE)

    def distilled(
        self,
        student: Network,
        states: Tensor,
        teacher: Ensemble,
        taught: Tensor,
        example: Example,
        noise: torch.Generator,
    ) -> dict[str, Tensor]:
        scores = losses.tagger_scores(student, states)
        units = losses.noisy_units(example, scores["unit"], noise)
        spanned = losses.paths_of(example, units)[0]
        own, vectors = losses.relation_scores(student, states, example, units, spanned)
        with torch.no_grad():
            goals, goal_vectors = losses.relation_scores(teacher, taught, example, units, spanned)
            goals |= losses.tagger_scores(teacher, taught)
        found = {
            "states": (self.states(states) - taught).square().mean(1).sum(),
            "vectors": (self.vectors(vectors) - goal_vectors).square().mean(1).sum(),
        }
        for name, score in (scores | own).items():
            rows = losses.explicit_rows(example) if name == "linked" else slice(None)
            heat = _TEMPERATURES.get(name, 1.0)
            found[name] = heat * _cross_entropy(score[rows] / heat, goals[name][rows] / heat)
        return found


def _cross_entropy(scores: Tensor, goals: Tensor) -> Tensor:
    if scores.dim() == 1:
        return losses.binary_loss(scores, goals.sigmoid())
    if scores.dim() == 2:
        return F.cross_entropy(scores, goals.softmax(-1), reduction="sum")
    # These are the edges of the CRF.
    marginals = torch.autograd.grad(losses.log_total(goals.requires_grad_()), goals)[0]
    return losses.log_total(scores) - (marginals * scores).sum()
