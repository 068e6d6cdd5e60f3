import pytest

torch = pytest.importorskip("torch")

from discparse.training.paper.loop import converge  # noqa: E402


def test_training_stops_after_more_than_three_epochs_without_gain_and_keeps_the_best():
    network, scores = torch.nn.Linear(1, 1), iter([1, 3, 2, 2, 2, 4, 4, 3, 2, 1, 9])

    def epochs():
        for epoch in range(1, 12):
            network.bias.data.fill_(epoch)
            yield epoch

    assert converge(network, epochs(), lambda: next(scores)) == 10
    assert network.bias.item() == 6
