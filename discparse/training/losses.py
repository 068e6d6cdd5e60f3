"""What the network is taught by a corpus's labels."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from discparse.models import crf
from discparse.models.ensemble import Ensemble
from discparse.models.heads import TokenHead
from discparse.models.network import Network, as_tensors
from discparse.parser.senses import cut
from discparse.parser.stages.features import Kind, Query, Units
from discparse.training.examples import UNKNOWN, Example
from discparse.training.labels import Labels

# Each loss is a sum over the example. A token's label counts for less than a relation's.
WEIGHTS = {
    "sentence": 0.5, "unit": 0.7, "connective": 1.5,
    "tags": 0.04, "leaves": 0.04, "fences": 0.06,
    "intra": 1.0, "arguments": 0.7, "senses": 1.0, "linked": 0.7,
    "dependencies": 0.04, "rhetorical": 0.4, "heads": 0.3,
}  # fmt: skip
_TAGGERS = ("sentence", "unit", "connective", "tags", "leaves", "fences")


class Objective(nn.Module):
    """Holds the heads of the side tasks, which only shape the states and are not shipped."""

    same_class: Tensor

    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.dependencies = TokenHead(len(labels["dependencies"]))
        self.rhetorical = TokenHead(len(labels["rhetorical"]), 64, 64)
        self.distance = nn.Embedding(33, 1)
        nn.init.zeros_(self.distance.weight)
        classes = [cut(sense, 2) for sense in labels["senses"]]
        same = torch.tensor([[a == b for a in classes] for b in classes])
        self.register_buffer("same_class", same, persistent=False)

    def supervised(
        self,
        network: Network,
        states: Tensor,
        example: Example,
        noise: torch.Generator | None = None,
    ) -> dict[str, Tensor]:
        targets = as_tensors(example.targets, states.device)
        scores = tagger_scores(network, states)
        scores["dependencies"] = self.dependencies(states)[0]
        losses = {n: F.cross_entropy(s, targets[n], reduction="sum") for n, s in scores.items()}
        units = noisy_units(example, scores["unit"], noise)
        spanned, paths = paths_of(example, units)
        heads, vectors = relation_scores(network, states, example, units, spanned)
        opens = torch.zeros_like(heads["intra"])
        opens[[units.of_token[q.marker[0]] for q in example.spanned if q.kind == Kind.INTRA]] = 1
        losses["intra"] = binary_loss(heads["intra"], opens)
        if spanned:
            edges = heads["arguments"]
            losses["arguments"] = log_total(edges) - _path_score(edges, paths)
        if example.sensed:
            right = torch.zeros_like(heads["senses"])
            for row, sensed in enumerate(example.sensed):
                right[row, sensed.senses] = 1
            # Any gold sense is right, and the right class with the wrong direction is half right.
            chances = heads["senses"].log_softmax(-1)
            losses["senses"] = -sum(
                (chances + crf.IMPOSSIBLE * (mask == 0)).logsumexp(-1).sum() / 2
                for mask in (right, right @ self.same_class.float())
            ) * states.new_ones(())
            linked = states.new_tensor([sensed.linked for sensed in example.sensed])
            rows = explicit_rows(example)
            losses["linked"] = binary_loss(heads["linked"][rows], linked[rows])
        return losses | self._rhetorical(vectors, units, targets)

    def _rhetorical(
        self, vectors: Tensor, units: Units, targets: dict[str, Tensor]
    ) -> dict[str, Tensor]:
        """Each unit's RST relation and head, from which GDTB's relations were derived."""
        relations, asks, answers = self.rhetorical(vectors)
        starts = torch.from_numpy(units.starts).to(vectors.device)
        order = torch.arange(len(starts), device=vectors.device)
        distances = (order - order[:, None]).clamp(-16, 16) + 16
        scores = asks @ answers.T / 8 + 5 * self.distance(distances)[..., 0]
        tokens = targets["heads"][starts]
        heads = torch.where(tokens < 0, UNKNOWN, torch.searchsorted(starts, tokens))
        return {
            "rhetorical": F.cross_entropy(
                relations, targets["rhetorical"][starts], reduction="sum"
            ),
            "heads": F.cross_entropy(scores, heads, reduction="sum"),
        }


def binary_loss(scores: Tensor, targets: Tensor) -> Tensor:
    return F.binary_cross_entropy_with_logits(scores, targets, reduction="sum")


def explicit_rows(example: Example) -> Any:
    return [i for i, sensed in enumerate(example.sensed) if sensed.query.kind == Kind.EXPLICIT]


def tagger_scores(network: Network | Ensemble, states: Tensor) -> dict[str, Tensor]:
    return dict(
        zip(_TAGGERS, (*network.tokens(states=states), *network.syntax(states=states)), strict=True)
    )


def relation_scores(
    network: Network | Ensemble,
    states: Tensor,
    example: Example,
    units: Units,
    spanned: list[Query],
) -> tuple[dict[str, Tensor], Tensor]:
    inputs = units.unit_inputs(0, len(units.starts))
    vectors, intra = network.units(states=states, **as_tensors(inputs, states.device))
    scores = {"intra": intra}
    if spanned:
        inputs = units.argument_inputs(spanned)
        scores["arguments"] = network.arguments(
            states=states, units=vectors, **as_tensors(inputs, states.device)
        )
    if example.sensed:
        inputs = units.sense_inputs([sensed.query for sensed in example.sensed])
        scores["senses"], scores["linked"] = network.senses(
            states=states, units=vectors, **as_tensors(inputs, states.device)
        )
    return scores, vectors


def noisy_units(example: Example, scores: Tensor, noise: torch.Generator | None) -> Units:
    """The true units, cut further where the network is tempted to, as it will when parsing."""
    chance = scores.detach().softmax(-1)[:, 1].cpu()
    draws = torch.rand(len(chance), generator=noise)
    extra = (draws < (3 * chance).clamp(max=0.5) * (chance > 0.02)).numpy()
    starts = np.flatnonzero(example.targets["unit"] | extra).tolist()
    sentences = sorted({0, *np.flatnonzero(example.targets["sentence"]).tolist()})
    return Units(len(chance), starts, sentences, example.paragraphs)


def paths_of(example: Example, units: Units) -> tuple[list[Query], list[list[int]]]:
    """The queries whose arguments lie within reach, and the label of each unit in reach."""
    queries, paths = [], []
    for query in example.spanned:
        reach = units.reach(query)
        sides = {
            int(units.of_token[token]): side
            for side, tokens in ((1, query.arg1), (2, query.arg2))
            for token in tokens
            if example.content[token]
        }
        if set(sides.values()) != {1, 2} or min(sides) < reach.start or max(sides) >= reach.stop:
            continue
        queries.append(query)
        paths.append([sides.get(unit, 0) for unit in reach])
    return queries, paths


def _path_score(edges: Tensor, paths: list[list[int]]) -> Tensor:
    padded = [[crf.START, *crf.path_of(p + [0] * (edges.shape[1] - len(p)))] for p in paths]
    states = torch.tensor(padded, device=edges.device)
    return (
        edges.flatten(2).gather(2, (states[:, :-1] * crf.STATES + states[:, 1:])[..., None]).sum()
    )


def log_total(edges: Tensor) -> Tensor:
    first, *others = edges.unbind(1)
    totals = first[:, crf.START]
    for step in others:
        totals = (totals[:, :, None] + step).logsumexp(1)
    return totals[:, crf.END].sum()
