import json
import shutil

import pytest
from click.testing import CliRunner

from discparse.cli import main
from tests.training.paper.corpus import write_corpus

for module in ("torch", "gensim", "scipy", "matplotlib"):
    pytest.importorskip(module)

QUICK = ("--epochs", 1, "--folds", 2, "--seeds", 2, "--syntax", "corpus")


def experiment(*arguments):
    return CliRunner().invoke(main, ["experiment", *map(str, arguments)])


def table(folder, name):
    return json.loads((folder / f"{name}.json").read_text())


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("data"), train=4)


@pytest.fixture(scope="module")
def results(dataset, tmp_path_factory):
    output = tmp_path_factory.mktemp("experiment") / "results"
    result = experiment("all", dataset, "-o", output, *QUICK)
    assert result.exit_code == 0, result.output or result.exception
    return output


def test_every_table_and_figure_is_written(results):
    names = [f"hooda-table-{n}" for n in range(1, 4)] + [f"liang-table-{n}" for n in range(1, 8)]
    names += ["liang-location", "liang-chi-squared", "liang-level-3", "liang-linked-senses"]
    for name in names:
        rows = table(results, name)["rows"]
        assert rows and (results / f"{name}.md").read_text().count("\n|") == len(rows) + 2
    for name in ("hooda-figure-2", "hooda-figure-4", "liang-figure-2"):
        assert (results / f"{name}.png").read_bytes().startswith(b"\x89PNG")


def test_the_counts_are_those_of_the_corpus(results):
    assert list(table(results, "hooda-table-2")["rows"][-1].values()) == ["Total", 12, 30, 42]
    assert list(table(results, "liang-table-1")["rows"][-1].values()) == ["Total", 16, 100, 16, 100]
    assert list(table(results, "liang-table-2")["rows"][-1].values()) == ["Total", 24, 100, 8, 100]
    assert [row["F1"] for row in table(results, "liang-table-5")["rows"]] == [100, 100]
    assert [row["Relations"] for row in table(results, "liang-linked-senses")["rows"]] == [2, 2]


def test_a_table_says_where_it_ran_less_than_the_paper(results):
    assert "Epochs: 1, not the paper's 50" in (results / "hooda-table-3.md").read_text()
    text = (results / "liang-table-3.md").read_text()
    assert "Folds: 2, not 10" in text and "--epochs cut" in text


def test_finished_runs_are_reused_only_for_the_same_inputs(dataset, results, tmp_path):
    output = shutil.copytree(results, tmp_path / "results")
    assert "Training" not in experiment("liang-trees", dataset, "-o", output, *QUICK).output
    other = write_corpus(tmp_path / "other", train=3)
    for data, more in ((dataset, ("--epochs", 2)), (dataset, ("--seed", 1)), (other, ())):
        result = experiment("liang-trees", data, "-o", output, *QUICK, *more)
        assert "Training trees_corpus" in result.output


def test_table_4_takes_a_parsers_trees(dataset, tmp_path):
    experiment("liang-trees", dataset, "-o", tmp_path, *QUICK, "--syntax", "builtin")
    rows = table(tmp_path, "liang-table-4")["rows"]
    assert [row["Trees"] for row in rows] == ["Most frequent label", "corpus", "builtin"]


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("liang", ("--folds", 1), "--folds"),
        ("liang-senses", ("--folds", 99), "too few for 99 folds"),
        ("liang", ("--syntax-model", "."), "--syntax stanza"),
        ("nobody", (), "liang-senses"),
    ],
)
def test_wrong_usage_is_refused_before_any_training(dataset, tmp_path, name, options, message):
    result = experiment(name, dataset, "-o", tmp_path, *options)
    assert result.exit_code == 2 and message in result.output and "Training" not in result.output


def test_a_folder_that_is_no_dataset_is_refused(tmp_path):
    result = experiment("hooda", tmp_path, "-o", tmp_path / "results")
    assert result.exit_code == 2 and "has no train/ folder" in result.output


def test_an_output_that_cannot_be_written_is_refused_before_any_training(dataset, tmp_path):
    (tmp_path / "file").touch()
    result = experiment("liang-senses", dataset, "-o", tmp_path / "file" / "results", *QUICK)
    assert result.exit_code == 2 and "results" in result.output and "Training" not in result.output
