import pytest

from discparse.parser.paper.syntax import linearise, rules_of, split_at_clause
from discparse.parser.syntax.trees import read_tree
from tests.training.paper.corpus import from_trees, story

WE = "(NP (PRP we))"
TO_WIN = "(S (VP (TO to) (VP (VB win))))"


def test_a_linear_tree_keeps_function_labels_and_escaped_brackets():
    tokens = linearise("( (NP-SBJ (-LRB- -LRB-) (NN dog ) ) )")
    assert tokens == ["(", "(NP-SBJ", "(-LRB-", "-LRB-", "(NN", "dog", ")", ")"]


def test_rules_stop_at_the_relation_but_not_at_its_full_stop():
    document = story()
    because, _, _, conjunction, *_ = document.relations
    assert {"S -> NP VP .", "SBAR -> IN S"} <= rules_of(document, because)
    assert rules_of(document, conjunction) == {"VP -> VP CC VP", "VP -> VBD"}


@pytest.mark.parametrize(
    "tree, halves",
    [
        (f"(S {WE} (VP (VBD ran) (ADVP (RB fast)) {TO_WIN}))", ("we ran fast", "to win")),
        (f"(S {TO_WIN} {WE} (VP (VBD ran)))", ("we ran", "to win")),
        (f"(S (S {WE} (VP (VBD ran))) (: ;) (S {WE} (VP (VBD won))))", ("we ran ;", "we won")),
        (f"(S {WE} (VP (VP (VBD ran)) (, ,) (VP (VBD won))))", ("we ran ,", "won")),
        (f"(S {WE} (VP (VBD hoped) {TO_WIN}))", None),
        (f"(S {WE} (VP (VP (VBD ran)) (CC and) (VP (VBD won))))", None),
        (f"(S {WE} (VP (VBD ran) (SBAR (IN as) (S {WE} (VP (VBD won))))))", None),
        ("(NP (NN title))", None),
    ],
)
def test_clause_boundaries(tree, halves):
    words = from_trees([tree]).words
    found = split_at_clause(read_tree(tree), ())
    assert (found and tuple(" ".join(words[i] for i in half) for half in found)) == halves


def test_a_boundary_that_a_connective_marks_is_not_implicit():
    tree = read_tree(f"(S {WE} (VP (VBD ran) (ADVP (RB so)) {TO_WIN}))")
    assert split_at_clause(tree, ()) and not split_at_clause(tree, {2})
