"""Liang et al.'s recogniser of sentences that hold an implicit relation (their section 5.4)."""

from collections.abc import Sequence

from torch import Tensor, nn

from discparse.models.paper.layers import RaggedLSTM, Words, WordTable, max_pool


class TreeRecogniser(nn.Module):
    """A BiLSTM over a linearised tree, and a linear layer. Label 1 means that there is one."""

    def __init__(self, words: Words, size: int, hidden: int = 256) -> None:
        super().__init__()
        self.config = {"words": list(words), "size": size, "hidden": hidden}
        self.table = WordTable(words, size)
        self.lstm = RaggedLSTM(size, hidden, bidirectional=True)
        self.output = nn.Linear(2 * hidden, 2)

    def forward(self, trees: Sequence[Words]) -> Tensor:
        """A row of scores for each tree."""
        lengths = [len(tree) for tree in trees]
        return self.output(max_pool(self.lstm(self.table.look_up(trees), lengths), lengths))
