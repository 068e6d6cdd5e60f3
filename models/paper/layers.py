"""What the networks share: a table of word vectors, and an LSTM for sequences of unequal length."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

Words = Sequence[str]
# An input that shuts a gate whatever else reaches it.
_SHUT = -1e4


class WordTable(nn.Embedding):
    """Vectors for lower-case words. Row 0 stands for every other word."""

    def __init__(self, words: Words, size: int) -> None:
        super().__init__(len(words) + 1, size)
        self.rows = {word: row for row, word in enumerate(words, 1)}

    def look_up(self, sequences: Iterable[Words]) -> Tensor:
        """A vector for each word, with the sequences laid end to end."""
        rows = [self.rows.get(word.lower(), 0) for words in sequences for word in words]
        return self(torch.tensor(rows, dtype=torch.long))


class RaggedLSTM(nn.Module):
    """Takes sequences laid end to end, none of them empty, and returns a state for each word.

    It computes what `nn.LSTM` does for a packed sequence, but on a CPU only unpacked batches take
    the fast path. So short sequences share a row, with blanks between and after them. A blank sets
    one extra input, which shuts the gates and so empties the state.
    """

    def __init__(self, size: int, hidden: int, *, bidirectional: bool = False) -> None:
        super().__init__()
        self.lstm = nn.LSTM(size + 1, hidden, bidirectional=bidirectional)
        for name, parameter in self.lstm.named_parameters():
            if name.startswith("weight_ih"):
                # Shut gates pass no gradient, so training leaves these weights alone.
                nn.init.constant_(parameter[:, -1], _SHUT)

    def initialise_glorot(self) -> None:
        """Glorot's uniform weights, with no bias but the usual 1 on the forget gate."""
        for name, parameter in self.lstm.named_parameters():
            if name.startswith("weight"):
                nn.init.xavier_uniform_(parameter[:, :-1] if "_ih" in name else parameter)
            else:
                nn.init.zeros_(parameter)
                nn.init.constant_(parameter.view(4, -1)[1], 0.5)  # torch adds two biases

    def forward(self, inputs: Tensor, lengths: Sequence[int]) -> Tensor:
        steps = max(lengths)
        rows, slots = _share_rows(lengths, steps)
        places = torch.tensor(
            [
                step * rows + row
                for (row, start), length in zip(slots, lengths, strict=True)
                for step in range(start, start + length)
            ]
        )
        batch = inputs.new_zeros(steps * rows, self.lstm.input_size)
        batch[:, -1] = 1
        batch.index_copy_(0, places, nn.functional.pad(inputs, (0, 1)))
        states, _ = self.lstm(batch.view(steps, rows, -1))
        return states.flatten(0, 1).index_select(0, places)


def max_pool(states: Tensor, lengths: Sequence[int]) -> Tensor:
    """The greatest value of each dimension along each sequence."""
    return torch.segment_reduce(states, "max", lengths=torch.tensor(lengths))


def _share_rows(lengths: Sequence[int], steps: int) -> tuple[int, list[tuple[int, int]]]:
    """The number of rows, and each sequence's row and first step: first fit, longest first."""
    used: list[int] = []
    slots = [(0, 0)] * len(lengths)
    for i in sorted(range(len(lengths)), key=lambda i: -lengths[i]):
        row = next((r for r, taken in enumerate(used) if taken + lengths[i] <= steps), len(used))
        if row == len(used):
            used.append(0)
        slots[i] = (row, used[row])
        used[row] += lengths[i] + 1
    return len(used), slots
