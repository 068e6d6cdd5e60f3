import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discparse.parser.relation import Span
from discparse.scorer import Counts, conll16_search, score
from discparse.scorer.conll16_search import python2_order, search
from discparse.scorer.heads import HEADS, head_words
from tests.scorer.samples import CONJUNCTION, CONTRAST, DETAIL, PRECEDENCE, REASON, relation, warned

A, B, C, D = (0, 1), (3, 4), (6, 7), (9, 10)
CASES = [
    "plain", "duplicates", "level1-gold", "shared-arguments", "two-senses", "unseen-senses",
    "wrong-answer-scores",
]  # fmt: skip


def official(gold, pred):
    return score(gold, pred, standard="conll16", partial=True)


def assert_expected(scores, folder):
    found, expected = scores.to_json(), json.loads((folder / "expected.json").read_text())
    for matching, subsets in expected.items():
        for subset, measures in subsets.items():
            for measure, rates in measures.items():
                ours = {rate: found[matching][subset][measure][rate] for rate in rates}
                assert ours == pytest.approx(rates, abs=1e-4), (matching, subset, measure)


@pytest.mark.parametrize("case", CASES)
def test_the_official_figures(shared, case):
    folder = shared / "scorer-cases" / case
    assert_expected(official(folder / "gold.json", folder / "pred.json"), folder)


@pytest.mark.parametrize("gold", [".", "relations.json"])
def test_the_official_figures_of_the_trial(shared, gold):
    folder = shared / "data" / "conll16-trial"
    assert_expected(official(folder / gold, folder / "output.json"), folder)


def test_no_warning_when_no_oddity_changes_a_figure():
    gold = [relation(A, B), relation(C, D, CONTRAST)]
    assert official(gold, [relation(A, B), relation(C, D)]).warnings == ()


@pytest.mark.parametrize(
    ("gold", "pred", "counts", "warning"),
    [
        (
            [relation(A, B, CONJUNCTION, conn=[2]), relation(A, B, PRECEDENCE)],
            [relation(A, B, CONJUNCTION, conn=[2]), relation(A, B, PRECEDENCE)],
            (1, 2, 2),
            "not paired one to one",
        ),
        ([relation()], [relation(A, B, CONTRAST), relation()], (1, 1, 1), "not paired one to one"),
        ([relation(), relation(C, D, DETAIL)], [relation(C, D)], (0, 0, 1), "were skipped"),
        ([relation()], [relation(A, B, CONTRAST)], (0, 0, 1), "were not counted"),
        ([relation()], [relation(C, D), relation(D, C, CONTRAST)], (1, 1, 1), "scored as right"),
        ([relation(A, B, REASON, CONTRAST)], [relation(A, B, CONTRAST)], (1, 1, 1), "crashes"),
        ([relation(), relation(C, D, "Temporal")], [relation(C, D)], (0, 0, 1), "Chinese"),
    ],
)
def test_exact_oddities(gold, pred, counts, warning):
    scores = official(gold, pred)
    assert scores.exact["all"]["parser"] == counts
    assert warned(scores, warning)


@pytest.mark.parametrize(
    ("gold", "pred", "measure", "counts", "warning"),
    [
        ([relation([0], B)], [relation([0], B)], "arg1", (0, 1, 1), "last token"),
        ([relation(A, B)], [relation(A, range(3, 8))], "conjunctive", (0, 0, 0), "below the"),
        (
            [relation(A, B, REASON, CONTRAST)],
            [relation(A, B, CONTRAST)],
            "parser",
            (0, 1, 1),
            "counted as wrong",
        ),
        (
            [relation(A, B), relation(A, C), relation(C, D)],
            [relation(A, B), relation(A, C), relation(D, C)],
            "arg1",
            (1, 1, 1),
            "ended at a shared argument",
        ),
    ],
)
def test_partial_oddities(gold, pred, measure, counts, warning):
    scores = official(gold, pred)
    assert scores.partial["all"][measure] == counts
    assert warned(scores, warning)


def test_where_the_official_scorer_crashes():
    gold = [
        relation(A, D, conn=[2, 3], text="Rather than"),
        replace(relation(C, D), arg1=Span()),
    ]
    scores = official(gold, [relation(A, D, "Made.Up", conn=[2, 3]), relation(C, D)])
    assert scores.exact["all"]["connective"] == Counts(1, 1, 1)
    assert scores.partial["all"]["parser"] == Counts(0, 2, 2)


def test_a_search_that_would_not_end_gives_way_to_the_best_alignment(monkeypatch):
    monkeypatch.setattr(conll16_search, "_MOST_MOVES", 1000)
    gold, pred = [relation(range(9), B)] * 30, [relation(range(8), B)] * 30
    scores = official(gold, pred)
    assert scores.partial["all"]["parser"] == Counts(30, 30, 30)
    assert warned(scores, "would not have ended")


def every_path(candidates, taken=()):
    """Each alignment that the official rules allow, in the order tried, with its total."""
    if not candidates:
        yield 0.0, []
        return
    order = python2_order(sorted(candidates[0]))
    perfect = [i for i, p in enumerate(order) if candidates[0][p] == 1]
    choices = [p for p in order[: perfect[0] + 1 if perfect else None] if p not in taken]
    if perfect and not choices:
        yield 0.0, []
    for p in choices + [None] * (not perfect):
        for rest, path in every_path(candidates[1:], (*taken, p)):
            yield candidates[0].get(p, 0) + rest, [p, *path]


@given(
    st.lists(
        st.dictionaries(st.sampled_from([1, 2, 8, 9]), st.sampled_from([0.75, 0.875, 1.0])),
        max_size=5,
    )
)
def test_the_search_equals_trying_every_path(candidates):
    _, path = max(reversed(list(every_path(candidates))), key=lambda found: found[0])
    pairs = {g: p for g, p in enumerate(path) if p is not None}
    assert search(candidates) == (pairs, len(path) if len(path) < len(candidates) else None)


def test_python2_order():
    assert python2_order([6, 9]) == [9, 6]
    assert python2_order([0, 3, 8]) == [0, 8, 3]  # 8 finds slot 0 taken and goes on to slot 1
    assert python2_order([5, 6, 7, 8, 9, 33]) == [33, 5, 6, 7, 8, 9]  # the table has grown to 32


@pytest.mark.parametrize(
    ("connective", "head"),
    [
        ("Two weeks after", "after"),
        ("nearly a year and a half after", "after"),
        ("only if", "if"),
        ("if only", "if"),
        ("Even though", "though"),
        ("largely as a result", "as a result"),
        ("just as soon as", "as soon as"),
        ("as much as", "much as"),
        ("in the meantime", "meantime"),
        ("shortly afterwards", "afterwards"),
        ("in large part because", "because"),
        ("such as", "such as"),
        ("even so", "even so"),
        ("because of", "because of"),
        ("not only but also", "not only but also"),
        *((head, head) for head in sorted(HEADS) if " " in head),
    ],
)
def test_heads(connective, head):
    assert " ".join(connective.split()[i] for i in head_words(connective)) == head
