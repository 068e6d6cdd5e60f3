from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from discparse.parser.syntax.tetra import best_sides, from_tags, to_tags
from discparse.parser.syntax.trees import read_tree, write_tree

TREES = st.recursive(
    st.just("(NN w)"),
    lambda inner: st.builds(
        lambda label, children: f"({label} {' '.join(children)})",
        st.sampled_from(["S", "NP", "VP"]),
        st.lists(inner, min_size=1, max_size=4),
    ),
    max_leaves=20,
)


@given(TREES)
def test_a_tree_survives_tags_and_brackets(text):
    tree = read_tree(f"( {text} )")
    assert from_tags(*to_tags(tree)) == tree.brackets
    assert write_tree(tree, ["w"] * len(tree.tags)) == f"( {text} )"


def is_valid(sides):
    depth = 0
    for step, side in enumerate(sides):
        depth += -side if step % 2 else 1 - side
        if depth < 1:
            return False
    return depth == 1


@given(st.integers(0, 10_000), st.integers(1, 5))
def test_decoding_equals_brute_force(seed, length):
    scores = np.random.default_rng(seed).normal(size=(2 * length - 1, 2))
    valid = filter(is_valid, product((0, 1), repeat=len(scores)))
    best = max(valid, key=lambda sides: scores[np.arange(len(scores)), sides].sum())
    assert best_sides(scores[0::2], scores[1::2]) == (list(best[0::2]), list(best[1::2]))


@pytest.mark.parametrize("side", [0, 1])
def test_a_long_lopsided_sentence_still_gets_a_whole_tree(side):
    scores = np.zeros((2000, 2))
    scores[:, side] = 1
    leaves, fences = best_sides(scores, scores[1:])
    brackets = from_tags(["lr"[s] for s in leaves], ["lr"[s] + "S" for s in fences])
    assert len(brackets) == 1999 and brackets[0] == ("S", 0, 2000)
