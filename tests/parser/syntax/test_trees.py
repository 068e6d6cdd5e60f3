import pytest

from discparse.parser.syntax import trees

TEXT = "(ROOT (S (NP-SBJ-1 (DT The) (NN cat)) (VP (VBD sat) (NP (-NONE- *T*))) (. .)))"


def test_root_function_labels_and_traces_are_left_out():
    tree = trees.read_tree(TEXT)
    assert tree.tags == ("DT", "NN", "VBD", ".")
    assert tree.brackets == (("S", 0, 4), ("NP", 0, 2), ("VP", 2, 3))


def test_productions_are_those_wholly_within_the_tokens():
    tree = trees.read_tree(TEXT)
    assert trees.productions(tree, {0, 1, 2}) == {"NP -> DT NN", "VP -> VBD"}
    assert "S -> NP VP ." in trees.productions(tree, range(4))


@pytest.mark.parametrize("text", [None, "(())", "(S (NN a)", "(NN a))", "(S (NN a) (NN b))"])
def test_a_tree_that_does_not_fit_its_sentence_is_no_tree(text):
    assert trees.tree_of(text, 1) is None


def test_leaves_are_escaped():
    assert trees.flat_tree(["Acme(tm)", "a b"]) == "( (S (X Acme-LRB-tm-RRB-) (X a_b)) )"


def test_a_file_splits_into_trees():
    assert list(trees.split_trees("(A\n  (B c))\n\n(D e)")) == ["(A (B c))", "(D e)"]
