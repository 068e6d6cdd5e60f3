import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discparse.scorer.assignment import assign, assign_most, most_pairs
from discparse.scorer.overlap import overlaps

GRAPHS = st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 4)), st.integers(1, 9))


def matchings(edges):
    if not edges:
        yield []
        return
    (row, column), *rest = edges
    yield from matchings(rest)
    for others in matchings([(r, c) for r, c in rest if r != row and c != column]):
        yield [(row, column), *others]


def weight(weights, matched):
    assert len(set(matched.values())) == len(matched)
    return sum(weights[edge] for edge in matched.items())


@given(GRAPHS)
def test_the_solvers_equal_brute_force(weights):
    found = [(len(m), sum(weights[edge] for edge in m)) for m in matchings(list(weights))]
    assert weight(weights, assign(weights)) == max(total for _, total in found)
    assert most_pairs(weights) == max(found)[0]
    most = assign_most(weights)
    assert (len(most), weight(weights, most)) == max(found)


@pytest.mark.parametrize("density", [0.03, 0.2, 1.0])
def test_assign_equals_scipy_on_larger_graphs(density):
    optimize = pytest.importorskip("scipy.optimize")
    rng = random.Random(density)
    for rows, columns in [(40, 40), (25, 60), (60, 25)]:
        table = [
            [rng.random() * (rng.random() < density) for _ in range(columns)] for _ in range(rows)
        ]
        weights = {(r, c): w for r, row in enumerate(table) for c, w in enumerate(row) if w}
        best = zip(*optimize.linear_sum_assignment(table, maximize=True), strict=True)
        assert weight(weights, assign(weights)) == pytest.approx(sum(table[r][c] for r, c in best))


def test_a_long_chain_of_swaps_needs_no_recursion():
    n = 3000
    edges = [edge for row in range(n) for edge in ((row, row), (row, row + 1))] + [(n, 0)]
    assert most_pairs(edges) == n + 1


SPANS = st.lists(st.lists(st.integers(0, 12), max_size=4), max_size=5)


@given(SPANS, SPANS)
def test_overlaps_finds_every_pair_that_shares_a_unit(gold, pred):
    assert overlaps(gold, pred) == {
        (g, p): len({*ours} & {*theirs})
        for g, ours in enumerate(gold)
        for p, theirs in enumerate(pred)
        if {*ours} & {*theirs}
    }
