"""Liang et al.'s Basic Model, which gives a pair of arguments a sense (their appendix A)."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from discparse.models.paper.layers import RaggedLSTM, Words, WordTable, max_pool

_DROPOUT = 0.25


class Pair(NamedTuple):
    """Two arguments, and whether they lie in one sentence."""

    arg1: Words
    arg2: Words
    intra: bool


class BasicModel(nn.Module):
    """With `located` it is Model 2. Model 1 is two Basic Models, one for each location."""

    def __init__(
        self, words: Words, size: int, labels: Words, hidden: int = 100, located: bool = False
    ) -> None:
        super().__init__()
        self.labels, self.located = list(labels), located
        self.config = {
            "words": list(words),
            "size": size,
            "labels": self.labels,
            "hidden": hidden,
            "located": located,
        }
        self.table = WordTable(words, size).requires_grad_(False)
        self.lstms = nn.ModuleList(RaggedLSTM(size, hidden) for _ in range(2))
        self.interaction = nn.Linear(2 * hidden, hidden)  # W1 and W2, side by side
        self.norm = nn.BatchNorm1d(hidden)
        self.dense = nn.Linear(hidden, hidden // 5)
        self.output = nn.Linear(hidden // 5 + located, len(labels))
        nn.init.zeros_(self.table.weight)

    def forward(self, pairs: Sequence[Pair]) -> Tensor:
        """A row of scores for each pair."""
        pooled = []
        for side, lstm in enumerate(self.lstms):
            # An empty argument is read as one unknown word.
            arguments = [(pair.arg2 if side else pair.arg1) or ("",) for pair in pairs]
            lengths = [len(argument) for argument in arguments]
            vectors = nn.functional.dropout(self.table.look_up(arguments), _DROPOUT, self.training)
            pooled.append(max_pool(lstm(vectors, lengths), lengths))
        hidden = self.interaction(torch.cat(pooled, dim=1)).tanh()
        self.norm.train(self.training and len(pairs) > 1)  # one pair has no variance
        dense = self.dense(self.norm(hidden)).tanh()
        if self.located:
            dense = torch.cat([dense, torch.tensor([[float(p.intra)] for p in pairs])], dim=1)
        return self.output(dense)
