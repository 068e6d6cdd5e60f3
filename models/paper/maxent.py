"""Logistic regression over named features, for the steps that the papers do not cover."""

from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn

from discparse.models.paper.layers import Words


class MaxEnt(nn.Module):
    """A weight for each feature and label. Features that it was not trained on are ignored."""

    def __init__(self, features: Words, labels: Words) -> None:
        super().__init__()
        self.labels = list(labels)
        self.config = {"features": list(features), "labels": self.labels}
        self.rows = {feature: row for row, feature in enumerate(features)}
        self.weight = nn.Parameter(torch.zeros(len(features), len(labels)))
        self.bias = nn.Parameter(torch.zeros(len(labels)))

    def encode(self, examples: Sequence[Words]) -> tuple[Tensor, Tensor]:
        """The rows of all the examples' features, and where each example's rows start."""
        rows = [[self.rows[f] for f in features if f in self.rows] for features in examples]
        flat = torch.tensor([row for own in rows for row in own], dtype=torch.long)
        return flat, torch.tensor([0, *accumulate(map(len, rows))][:-1])

    def score(self, rows: Tensor, starts: Tensor) -> Tensor:
        """A row of scores for each encoded example."""
        return nn.functional.embedding_bag(rows, self.weight, starts, mode="sum") + self.bias

    def forward(self, examples: Sequence[Words]) -> Tensor:
        return self.score(*self.encode(examples))
