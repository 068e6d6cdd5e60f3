"""Optimal one-to-one matching on a sparse graph.

scipy has a solver, but it is not in the plain install and takes longer to import than a test set
takes to score.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from heapq import heappop, heappush

Edge = tuple[int, int]


def assign(weights: Mapping[Edge, float]) -> dict[int, int]:
    """The matching of rows to columns with the greatest total weight. Both count from 0."""
    if len(first_come(weights)) == len(weights):  # no two edges compete
        return {row: column for (row, column), weight in weights.items() if weight > 0}
    costs: dict[int, dict[int, float]] = defaultdict(dict)
    for (row, column), weight in weights.items():
        costs[row][column] = -weight
    matched: dict[int, int] = {}
    owners: dict[int, int] = {}
    prices: dict[int, float] = defaultdict(int)
    for row, columns in costs.items():
        columns[~row] = 0  # a column of the row's own, which stands for staying unmatched
        _augment(row, costs, matched, owners, prices)
    return {row: column for row, column in matched.items() if column >= 0}


def first_come(edges: Iterable[Edge]) -> dict[int, int]:
    """Take each edge in turn whose row and column are both still free."""
    matched: dict[int, int] = {}
    taken = set()
    for row, column in edges:
        if row not in matched and column not in taken:
            matched[row] = column
            taken.add(column)
    return matched


def most_pairs(edges: Collection[Edge]) -> int:
    """The size of the largest matching."""
    found = len(first_come(edges))
    if found in (len({row for row, _ in edges}), len({column for _, column in edges})):
        return found
    return len(assign(dict.fromkeys(edges, 1)))


def assign_most(preferences: Mapping[Edge, int]) -> dict[int, int]:
    """Of the largest matchings, the one with the greatest total preference."""
    base = sum(preferences.values()) + 1
    return assign({edge: base + preference for edge, preference in preferences.items()})


def _augment(
    start: int,
    costs: Mapping[int, Mapping[int, float]],
    matched: dict[int, int],
    owners: dict[int, int],
    prices: dict[int, float],
) -> None:
    """Add a row along the cheapest alternating path (the Hungarian method, with Dijkstra)."""
    queue: list[tuple[float, bool, int, int]] = []
    settled: dict[int, tuple[float, int]] = {}  # column: its distance, and the row that led to it
    row, offset = start, 0.0
    while True:
        for column, cost in costs[row].items():
            if column not in settled:
                # Free columns come first among equals, which ends the search soonest.
                heappush(queue, (offset + cost - prices[column], column in owners, column, row))
        distance, taken, column, row = heappop(queue)
        while column in settled:
            distance, taken, column, row = heappop(queue)
        settled[column] = distance, row
        if not taken:
            break
        row = owners[column]
        offset = distance - costs[row][column] + prices[column]
    for other, (nearer, _) in settled.items():
        prices[other] += nearer - distance
    while True:
        row = settled[column][1]
        owners[column] = row
        matched[row], column = column, matched.get(row, column)
        if row == start:
            return
