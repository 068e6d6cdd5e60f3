"""Hooda and Kosseim's m1 and m2, which label each word of a stretch of text."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from discparse.models.paper.layers import RaggedLSTM, Words, WordTable

NONE, ARG1, ARG2, CONNECTIVE = range(4)
_LABELS = 4


class Segment(NamedTuple):
    """The words to label. `marked` places the connective among them; the paper leaves it empty."""

    words: Words
    marked: tuple[int, ...] = ()


class ArgumentTagger(nn.Module):
    """m1 is a BiLSTM and a dense layer. m2 has dropout and a second dense layer after them."""

    def __init__(self, words: Words, size: int, variant: str, hidden: int = 100) -> None:
        super().__init__()
        self.config = {"words": list(words), "size": size, "variant": variant, "hidden": hidden}
        self.table = WordTable(words, size)
        self.marker = nn.Parameter(torch.randn(size) / 4)
        self.lstm = RaggedLSTM(size, hidden, bidirectional=True)
        self.head = {
            "m1": nn.Sequential(nn.Linear(2 * hidden, _LABELS)),
            "m2": nn.Sequential(
                nn.Linear(2 * hidden, hidden), nn.ReLU(), nn.Dropout(), nn.Linear(hidden, _LABELS)
            ),
        }[variant]
        nn.init.uniform_(self.table.weight, -0.05, 0.05)
        self.lstm.initialise_glorot()
        for layer in self.head:
            if isinstance(layer, nn.Linear):
                nn.init.xavier_uniform_(layer.weight)
                nn.init.zeros_(layer.bias)

    def forward(self, segments: Sequence[Segment]) -> Tensor:
        """A row of scores for each word, with the segments laid end to end."""
        vectors = self.table.look_up(segment.words for segment in segments)
        if any(segment.marked for segment in segments):
            marks = [i in marked for words, marked in segments for i in range(len(words))]
            vectors = vectors + torch.tensor(marks)[:, None] * self.marker
        return self.head(self.lstm(vectors, [len(segment.words) for segment in segments]))
