import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

torch = pytest.importorskip("torch")

from discparse.models.errors import ModelError  # noqa: E402
from discparse.models.paper import runtime  # noqa: E402
from discparse.models.paper.basic import BasicModel, Pair  # noqa: E402
from discparse.models.paper.layers import RaggedLSTM, max_pool  # noqa: E402
from discparse.models.paper.recogniser import TreeRecogniser  # noqa: E402
from discparse.models.paper.tagger import ArgumentTagger, Segment  # noqa: E402

WORDS = ["we", "left", "because", "it", "rained"]


@settings(max_examples=20)
@given(st.lists(st.integers(1, 9), min_size=1, max_size=7), st.booleans())
def test_sharing_rows_changes_neither_states_nor_gradients(lengths, bidirectional):
    torch.manual_seed(0)
    ragged = RaggedLSTM(3, 4, bidirectional=bidirectional)
    inputs = torch.randn(sum(lengths), 3)
    ours = ragged(inputs, lengths)
    alone = torch.cat(
        [ragged.lstm(torch.nn.functional.pad(x, (0, 1)))[0] for x in inputs.split(lengths)]
    )
    torch.testing.assert_close(ours, alone)
    weights = list(ragged.parameters())
    torch.testing.assert_close(
        *(torch.autograd.grad(states.square().sum(), weights) for states in (ours, alone))
    )


def test_pooling_keeps_to_each_sequence():
    states = torch.tensor([[-1.0, -5.0], [-3.0, -2.0], [-7.0, 4.0]])
    assert max_pool(states, [2, 1]).tolist() == [[-1, -2], [-7, 4]]


def test_the_sizes_are_the_papers():
    basic = BasicModel(WORDS, 300, ["a", "b"])
    assert [layer.lstm.hidden_size for layer in basic.lstms] == [100, 100]
    assert basic.dense.out_features == 20 and not basic.table.weight.requires_grad
    assert TreeRecogniser(WORDS, 200).output.in_features == 2 * 256
    m1, m2 = (ArgumentTagger(WORDS, 300, variant) for variant in ("m1", "m2"))
    assert m1.head[0].weight.shape == (4, 200) and m1.table.weight.requires_grad
    assert [type(layer).__name__ for layer in m2.head] == ["Linear", "ReLU", "Dropout", "Linear"]


@pytest.mark.parametrize("located", [False, True])
def test_only_model_2_reads_the_location(located):
    network = BasicModel(WORDS, 4, ["a", "b"], located=located)
    rows = runtime.probabilities(network, [Pair(["we"], ["it"], intra) for intra in (False, True)])
    assert (rows[0] != pytest.approx(rows[1], abs=1e-6)) == located


def test_the_basic_model_trains_on_one_pair_with_an_empty_argument():
    assert BasicModel(WORDS, 4, ["a", "b"]).train()([Pair([], ["it"], True)]).isfinite().all()


def test_a_mark_changes_its_own_segment_alone():
    tagger = ArgumentTagger(WORDS, 8, "m2")
    plain = runtime.probabilities(tagger, [Segment(WORDS)])
    both = runtime.probabilities(tagger, [Segment(WORDS, (2,)), Segment(WORDS)])
    assert both[5:] == pytest.approx(plain, abs=1e-6)
    assert both[:5] != pytest.approx(plain, abs=1e-6)


def test_weights_load_as_saved_and_only_into_their_own_network(tmp_path):
    network = TreeRecogniser(WORDS, 4, hidden=3)
    runtime.save(network, tmp_path, "a")
    loaded = runtime.load(TreeRecogniser, tmp_path, "a")
    assert (runtime.probabilities(loaded, [WORDS]) == runtime.probabilities(network, [WORDS])).all()
    runtime.save(TreeRecogniser(WORDS, 4, hidden=2), tmp_path, "b")
    (tmp_path / "b.safetensors").replace(tmp_path / "a.safetensors")
    with pytest.raises(ModelError, match="a.safetensors"):
        runtime.load(TreeRecogniser, tmp_path, "a")
