"""Trees as tags (Kitaev and Klein 2020), which makes parsing linear in a sentence's length.

The tree is made binary. Each token is tagged `l` or `r`, as it is a left or a right child, and so
is the node that splits after it. The labels follow the side: `lS+VP`, or `r` for no label.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from discparse.parser.syntax.trees import Bracket, Tree

MAX_DEPTH = 10  # of the stack, which only centre-embedding deepens


def to_tags(tree: Tree) -> tuple[list[str], list[str]]:
    """The tags of the n leaves and of the n - 1 fences between them."""
    length = len(tree.tags)
    labels: dict[tuple[int, int], list[str]] = defaultdict(list)
    for label, start, end in tree.brackets:
        labels[start, end].append(label)
    spans = {*labels, (0, length), *((i, i + 1) for i in range(length))}
    leaves, fences = [""] * length, ["r"] * (length - 1)
    stack: list[tuple[int, int, str]] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        while stack and stack[-1][1] <= start:
            stack.pop()
        if stack and stack[-1][0] == start:
            fences[end - 1] = stack[-1][2]
        tag = ("r" if stack and stack[-1][1] == end else "l") + "+".join(labels[start, end])
        if end - start == 1:
            leaves[start] = tag
        stack.append((start, end, tag))
    return leaves, fences


def from_tags(leaves: Sequence[str], fences: Sequence[str]) -> tuple[Bracket, ...]:
    """The brackets of a valid sequence of tags."""
    nodes: list[tuple[int, int, str]] = []
    stack: list[tuple[int, list[tuple[int, str]]]] = []  # a subtree's start and its open nodes
    for i, leaf in enumerate(leaves):
        nodes.append((i, i + 1, leaf[1:]))
        if leaf[0] == "l":
            stack.append((i, []))
        else:
            nodes += ((start, i + 1, label) for start, label in stack[-1][1])
            stack[-1][1].clear()
        if i < len(fences):
            start = stack[-1][0] if fences[i][0] == "l" else stack.pop()[0]
            stack[-1][1].append((start, fences[i][1:]))
    return tuple(
        Bracket(label, start, end)
        for start, end, chain in sorted(nodes, key=lambda node: (node[0], -node[1]))
        for label in chain.split("+")
        if label
    )


def best_sides(leaves: np.ndarray, fences: np.ndarray) -> tuple[list[int], list[int]]:
    """The best valid sides (0 left, 1 right), given an (n, 2) and an (n - 1, 2) array of scores."""
    steps = np.empty((2 * len(leaves) - 1, 2))
    steps[0::2], steps[1::2] = leaves, fences
    # A left leaf deepens the stack, a right fence makes it shallower, and it is never empty.
    best = np.full(MAX_DEPTH + 2, -np.inf)
    best[1] = 0
    went_right = np.zeros((len(steps), MAX_DEPTH + 2), dtype=bool)
    for step in range(1, len(steps)):
        fence = step % 2
        left = best[fence : MAX_DEPTH + fence] + steps[step, 0]
        right = best[1 + fence : MAX_DEPTH + 1 + fence] + steps[step, 1]
        went_right[step, 1:-1], best[1:-1] = right > left, np.maximum(left, right)
    sides, depth = [0] * len(steps), 1
    for step in range(len(steps) - 1, 0, -1):
        sides[step] = int(went_right[step, depth])
        depth += sides[step] + step % 2 - 1
    return sides[0::2], sides[1::2]
