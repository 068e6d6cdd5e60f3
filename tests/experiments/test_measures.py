import pytest

for module in ("torch", "scipy", "matplotlib"):
    pytest.importorskip(module)

from discparse.experiments.arguments import distance, instance, matches  # noqa: E402
from discparse.experiments.classifiers import Outcome, implicits, make_folds  # noqa: E402
from discparse.experiments.senses import gains  # noqa: E402
from discparse.experiments.statistics import chi_squared, interval, label_scores  # noqa: E402
from discparse.experiments.trees import split  # noqa: E402
from discparse.models.paper.tagger import ARG1, ARG2, CONNECTIVE, NONE  # noqa: E402
from discparse.training.paper.gold import sentences_with_implicits  # noqa: E402
from tests.training.paper.corpus import relation, story  # noqa: E402


def test_chi_squared_gives_the_papers_p_for_its_basic_model():
    # Its 35.791 and 47.154 are 267 of 746 inter-sentential and 116 of 246 intra-sentential.
    intra = [False] * 746 + [True] * 246
    right = [i < 267 for i in range(746)] + [i < 116 for i in range(246)]
    assert chi_squared(intra, right)[1] == pytest.approx(1.50e-3, abs=5e-6)
    assert chi_squared(intra, [True] * 992) == (None, None)


def test_label_scores():
    assert label_scores("aabb", "abbb", "a") == pytest.approx([100, 50, 200 / 3])
    assert label_scores("ab", "bb", "a") == [0, 0, 0]


def test_a_gain_that_one_document_makes_is_not_shown():
    each = [1] * 20 + [0] * 80
    assert interval(each, [str(i // 20) for i in range(100)])[0] == 0
    assert interval(each, [str(i) for i in range(100)])[0] > 10


def test_the_verdict_can_go_either_way():
    items = implicits([story(number) for number in range(5)])
    perfect = Outcome(items, [item.sense for item in items], [1])
    within = Outcome(items, [item.sense if item.pair.intra else "" for item in items], [1])
    assert [(row[1], row[-1]) for row in gains([perfect], [within])] == [
        (100, "helps"),
        (0, "not shown"),
        (50, "helps"),
    ]
    assert next(gains([within], [perfect]))[-2:] == ["0 of 1", "hurts"]


@pytest.mark.parametrize("count", [2, 3, 10])
def test_folds_test_each_document_once_and_never_train_on_it(count):
    partitions = list(make_folds(range(100), count, seed=0))
    assert sorted(d for partition in partitions for d in partition.test) == list(range(100))
    for _, train, dev, test in partitions:
        assert sorted([*train, *dev, *test]) == list(range(100))
        assert count < 10 or (len(train), len(dev)) == (80, 10)


def test_sentences_split_60_20_20():
    parts = split(100, seed=0)
    assert [len(part) for part in parts] == [60, 20, 20]
    assert sorted(i for part in parts for i in part) == list(range(100))


def test_a_linked_implicit_does_not_make_its_sentence_positive():
    assert sentences_with_implicits(story()) == {1}


@pytest.mark.parametrize(
    "connective, arg1, arg2, expected",
    [([2], [0, 1], [3, 4], 0), ([9], [0, 1], [7, 8, 10], 5), ([0], [4, 5], [1, 2], 1)],
)
def test_distance_leaves_out_the_connective(connective, arg1, arg2, expected):
    assert distance(relation(story(), "Explicit", "", connective, arg1, arg2)) == expected


def test_an_instance_is_the_stretch_that_holds_the_relation():
    segment, labels = instance(story(), relation(story(), "Explicit", "", [3], [1], [4]))
    assert segment == (("left", "because", "it", "rained"), ())
    assert labels == [ARG1, NONE, CONNECTIVE, ARG2]
    assert matches(labels, [ARG1, NONE, NONE, ARG2], [ARG1, ARG2])
    assert not matches(labels, [ARG1, ARG1, CONNECTIVE, ARG2], [ARG1])
