"""The alignment that the official partial scorer finds, without its exponential search.

That scorer takes the gold relations in file order and tries each one's candidates in turn, as far
as the first perfect one. A gold relation with a perfect candidate may not stay unaligned, so when
all that it may try are taken, the alignment just ends: the document's later gold relations and
unaligned predictions are never counted. Among equal totals the last one tried wins.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

# The official search makes each move once for every way of reaching it, and runs out of time.
_MOST_MOVES = 500_000

# The taken predictions that a later gold relation could still try.
_State = frozenset[int]
_Option = tuple[int | None, float]


class Alignment(NamedTuple):
    """`cut_at` is the gold relation at which the alignment ended early, if it did."""

    pairs: dict[int, int]
    cut_at: int | None


def search(candidates: Sequence[Mapping[int, float]]) -> Alignment | None:
    """Align, given each gold relation's scores at or above the cutoff. None if it is too hard."""
    options = [_options(scores) for scores in candidates]
    last_tried = {p: g for g, tried in enumerate(options) for p, _ in tried if p is not None}

    def keep(g: int, *taken: int | None) -> _State:
        return frozenset(p for p in taken if p is not None and last_tried[p] > g)

    budget = _MOST_MOVES + sum(map(len, options))
    moves: list[dict[_State, list[tuple[_Option, _State]]]] = []
    states: set[_State] = {frozenset()}
    for g, tried in enumerate(options):
        budget -= len(states) * len(tried)
        if budget < 0:
            return None
        moves.append(
            {
                state: [((p, f1), keep(g, *state, p)) for p, f1 in tried if p not in state]
                for state in states
            }
        )
        states = {after for ways in moves[-1].values() for _, after in ways}

    # Totals are summed from the end, as the official recursion does: rounding breaks some ties.
    totals = dict.fromkeys(states, 0.0)
    choices: list[dict[_State, tuple[int | None, _State]]] = []
    for layer in reversed(moves):
        best = dict.fromkeys(layer, 0.0)
        choices.append({})
        for state, ways in layer.items():
            for (p, f1), after in ways:
                if f1 + totals[after] >= best[state]:
                    best[state], choices[-1][state] = f1 + totals[after], (p, after)
        totals = best

    pairs: dict[int, int] = {}
    state = frozenset()
    for g, chosen in enumerate(reversed(choices)):
        if state not in chosen:
            return Alignment(pairs, g)
        p, state = chosen[state]
        if p is not None:
            pairs[g] = p
    return Alignment(pairs, None)


def _options(scores: Mapping[int, float]) -> list[_Option]:
    options: list[_Option] = []
    for p in python2_order(sorted(scores)):
        options.append((p, scores[p]))
        if scores[p] == 1:
            return options
    return [*options, (None, 0.0)]


def python2_order(keys: Iterable[int]) -> list[int]:
    """The order in which a Python 2.7 dict, filled with these small integers, gives them back."""

    def insert(key: int) -> None:
        slot = perturbation = key
        while slot % size in table:
            slot = 5 * (slot % size) + perturbation + 1
            perturbation >>= 5
        table[slot % size] = key

    size = 8
    table: dict[int, int] = {}
    for key in keys:
        insert(key)
        if 3 * len(table) >= 2 * size:
            held = [table[slot] for slot in sorted(table)]
            size, table = 1 << (4 * len(held)).bit_length(), {}
            for old in held:
                insert(old)
    return [table[slot] for slot in sorted(table)]
