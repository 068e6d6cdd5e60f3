import copy
import random
from dataclasses import asdict, replace

import numpy as np
import pytest
from click.testing import CliRunner

from discparse.cli import main
from discparse.models.errors import DiscparseError, ModelError
from discparse.parser.pipeline import load_pipeline
from discparse.scorer import score
from tests.training import tiny

torch = pytest.importorskip("torch")
pytest.importorskip("transformers")
pytest.importorskip("onnx")

from discparse.models.ensemble import Ensemble, load_ensemble  # noqa: E402
from discparse.models.export import export  # noqa: E402
from discparse.models.network import Network, TorchRuntime  # noqa: E402
from discparse.models.runtime import PARTS, OnnxRuntime  # noqa: E402
from discparse.parser.stages.build import stages_of  # noqa: E402
from discparse.parser.stages.model import Model, Settings  # noqa: E402
from discparse.training import loop  # noqa: E402
from discparse.training.course import read_course  # noqa: E402
from discparse.training.distil import distil  # noqa: E402
from discparse.training.finish import dev_score, write_model  # noqa: E402
from discparse.training.labelling import label  # noqa: E402
from discparse.training.train import fit, train  # noqa: E402

UNSEEN = [tiny.document(f"new{i}", random.Random(i + 50)) for i in range(3)]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return tiny.write_corpus(tmp_path_factory.mktemp("corpus"))


@pytest.fixture(scope="module")
def preset(tmp_path_factory):
    return tiny.write_base(tmp_path_factory.mktemp("base") / "bert")


@pytest.fixture(scope="module")
def course(corpus, preset):
    return read_course(corpus, preset, 1)


@pytest.fixture(scope="module")
def network(course, tmp_path_factory):
    return fit(course, tmp_path_factory.mktemp("fit") / "checkpoint")


@pytest.mark.parametrize("changes", [{}, {"runtime": "torch", "frozen": 1, "rank": 4}])
def test_a_trained_folder_parses_unseen_text(corpus, preset, tmp_path, changes):
    train(corpus, tmp_path / "model", replace(preset, **changes), seed=1)
    assert [path.name for path in tmp_path.iterdir()] == ["model"]
    assert len({file.stat().st_mode for file in (tmp_path / "model").iterdir()}) == 1
    pipeline = load_pipeline(tmp_path / "model")
    assert score(UNSEEN, pipeline(UNSEEN)).f1 > 0.9
    assert "Temporal.Synchrony" in pipeline.model.meta["labels"]["senses"]


def test_a_stored_ensemble_averages_members_of_different_kinds(network, course, tmp_path):
    course = replace(course, preset=replace(course.preset, runtime="torch", frozen=1, rank=4))
    networks = [fit(replace(course, seed=2), tmp_path / "checkpoint"), copy.deepcopy(network)]
    write_model(networks, course, tmp_path / "model", {})
    pipeline = load_pipeline(tmp_path / "model")
    assert score(UNSEEN, pipeline(UNSEEN)).f1 > 0.9

    def connective_scores(network):
        runtime, pieces = TorchRuntime(network), course.subwords.of(UNSEEN[0])
        states = runtime.run("encoder", **course.subwords.inputs(pieces, 0, 20))[0][0]
        return runtime.run("tokens", states=states)[2]

    first, second = map(connective_scores, networks)
    assert not np.allclose(first, second, atol=0.01)
    together = connective_scores(load_ensemble(pipeline.model))
    assert np.allclose(together, (first + second) / 2, atol=1e-4)


def interrupt(monkeypatch, at):
    """Stop training before this step, once. Returns a list that grows with each step."""
    step, taken = loop.Trainer._step, []

    def interrupted(self, *arguments):
        taken.append(None)
        if len(taken) == at:
            self._save()
            raise KeyboardInterrupt
        return step(self, *arguments)

    monkeypatch.setattr(loop.Trainer, "_step", interrupted)
    return taken


def test_an_interrupted_run_ends_with_the_same_weights(course, network, tmp_path, monkeypatch):
    taken = interrupt(monkeypatch, at=21)
    with pytest.raises(KeyboardInterrupt):
        fit(course, tmp_path / "checkpoint")
    with pytest.raises(ModelError, match="checkpoint: left by a run with other data or options"):
        fit(replace(course, seed=2), tmp_path / "checkpoint")
    resumed = fit(course, tmp_path / "checkpoint").learned()
    assert len(taken) == 4 * 16 + 1
    assert all(torch.equal(weight, resumed[name]) for name, weight in network.learned().items())


class Both:
    """Feeds each part the same inputs in both runtimes, and keeps the mean gap."""

    def __init__(self, first, second):
        self.first, self.second, self.gaps = first, second, {}

    def run(self, part, **arrays):
        outputs = self.first.run(part, **arrays)
        for a, b in zip(outputs, self.second.run(part, **arrays), strict=True):
            assert a.shape == b.shape
            self.gaps[part] = max(self.gaps.get(part, 0), np.abs(a - b).mean())
        return outputs


def compare(network, course, folder, samples=()):
    export(network, folder, samples)
    both = Both(TorchRuntime(network), OnnxRuntime(folder))
    model = Model(both, course.subwords, course.labels, Settings(30, 12))
    batch = [replace(document, relations=(), scratch={}) for document in UNSEEN]
    for stage in stages_of(model, "parse"):
        batch = stage(batch)
    return both.gaps


def test_the_export_agrees_with_the_torch_network(network, course, tmp_path):
    gaps = compare(network, course, tmp_path)
    assert set(gaps) == set(PARTS)
    assert gaps.pop("encoder") < 0.03  # int8, on states of size about 1
    assert max(gaps.values()) < 1e-4


def test_the_export_folds_in_an_adapter_and_robertas_positions(course, tmp_path):
    preset = replace(tiny.write_base(tmp_path / "base", "Roberta"), frozen=1, rank=4)
    network = Network(asdict(preset), course.labels)
    for name, weight in network.learned().items():
        if name.endswith("up.weight"):
            weight.normal_(std=0.3)
    assert compare(network, course, tmp_path)["encoder"] < 0.03


def test_samples_help_the_export_of_an_encoder_with_a_huge_feature(course, tmp_path):
    network = Network(asdict(course.preset), course.labels)
    with torch.no_grad():
        network.encoder.layers[0].intermediate.dense.bias[0] = 300
        network.encoder.layers[0].output.dense.weight[:, 0] = 0
    samples = [course.subwords.inputs(course.subwords.of(course.train[0]), 0, 30)]
    plain, helped = (compare(network, course, tmp_path, s)["encoder"] for s in ((), samples))
    assert helped < plain / 2


@pytest.fixture(scope="module")
def distilled(network, course, tmp_path_factory):
    """Distils a fresh student from two networks. The texts have no gold labels unless asked."""
    folder = tmp_path_factory.mktemp("distil")
    teacher = Ensemble([network, fit(replace(course, seed=2), folder / "second")])
    texts = [replace(d, id=f"text{d.id}", relations=(), sentences=()) for d in course.train]
    taught = label(teacher, course.subwords, course.labels, texts, folder / "cache")

    def run(checkpoint, epochs, gold=()):
        torch.manual_seed(0)
        student = Network(asdict(course.preset), course.labels)
        assert dev_score(student, course) < 0.2
        both = taught + [(d, states) for d, (_, states) in zip(gold, taught, strict=False)]
        brief = replace(course, preset=replace(course.preset, epochs=epochs))
        distil(student, teacher, brief, both, 48, checkpoint)
        return student

    return run


def test_a_student_learns_from_an_ensemble_without_gold(distilled, course, tmp_path):
    student = distilled(tmp_path / "checkpoint", epochs=6)
    assert student.encoder.layers[0].intermediate.dense.out_features == 48
    assert dev_score(student, course) > 0.9


def test_distillation_on_two_threads_resumes_exactly(distilled, course, tmp_path, monkeypatch):
    whole = distilled(tmp_path / "whole", 1, course.train[:4]).learned()
    interrupt(monkeypatch, at=3)
    with pytest.raises(KeyboardInterrupt):
        distilled(tmp_path / "broken", 1, course.train[:4])
    resumed = distilled(tmp_path / "broken", 1, course.train[:4]).learned()
    assert all(torch.equal(weight, resumed[name]) for name, weight in whole.items())


def test_a_folder_that_is_no_model_is_refused_before_training(corpus, preset, tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(DiscparseError, match="holds thesis.tex"):
        train(corpus, tmp_path, preset, seed=1)


def test_a_missing_base_says_how_to_get_it(course, tmp_path):
    with pytest.raises(ModelError, match="hf download"):
        Network(asdict(replace(course.preset, base=str(tmp_path))), course.labels)


def test_the_command_names_a_missing_split(tmp_path):
    result = CliRunner().invoke(main, ["train", str(tmp_path), "-o", str(tmp_path / "model")])
    assert result.exit_code == 2 and "has no train/ folder" in result.stderr
