"""A CRF that labels a row of units as outside (0), Arg1 (1) or Arg2 (2).

A state is a label together with the arguments seen so far, so every path holds both arguments,
in any order and in any number of pieces. Edge scores have the shape (rows, units, from, to).
"""

from collections.abc import Sequence

import numpy as np

_STATES = ((0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 3), (2, 3), (0, 3))  # label, seen as bits
STATES = len(_STATES)
START, END = 0, STATES - 1
LABELS = np.array([label for label, _ in _STATES])
IMPOSSIBLE = -1e4
ALLOWED = np.array(
    [[after == seen | label for label, after in _STATES] for _, seen in _STATES], dtype=bool
)


def path_of(labels: Sequence[int]) -> list[int]:
    """The states that these labels go through."""
    seen, path = 0, []
    for label in labels:
        seen |= label
        path.append(_STATES.index((label, seen)))
    return path


def decode(edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's best labels and their probability, which is 0 when there is no path."""
    rows, length = edges.shape[:2]
    best = np.full((rows, STATES), IMPOSSIBLE)
    best[:, START] = 0
    mass, log_total = np.exp(best), np.zeros(rows)
    top = edges.max(axis=(2, 3))
    weights = np.exp(np.maximum(edges - top[..., None, None], -80))
    back = np.empty((length, rows, STATES), dtype=np.intp)
    for step in range(length):
        scores = best[:, :, None] + edges[:, step]
        back[step], best = scores.argmax(1), scores.max(1)
        mass = (mass[:, None, :] @ weights[:, step])[:, 0]
        norm = mass.sum(1)
        mass /= norm[:, None]
        log_total += np.log(norm) + top[:, step]
    log_total += np.log(mass[:, END] + 1e-300)
    path = np.empty((rows, length), dtype=np.intp)
    state, every = np.full(rows, END), np.arange(rows)
    for step in reversed(range(length)):
        path[:, step] = state
        state = back[step, every, state]
    return LABELS[path], np.exp(np.minimum(best[:, END] - log_total, 0))
