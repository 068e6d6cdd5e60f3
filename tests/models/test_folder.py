import json

import pytest

from discparse.models.errors import ModelError
from discparse.models.folder import SHIPPED, open_model, write_meta
from discparse.parser.pipeline import load_pipeline


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "part.bin").write_bytes(b"weights")
    write_meta(tmp_path, {"family": "encoder"}, ["part.bin"])
    return tmp_path


def edit(folder, **changes):
    meta = json.loads((folder / "meta.json").read_text())
    (folder / "meta.json").write_text(json.dumps(meta | changes))


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda f: (f / "part.bin").write_bytes(b"weigh"), "part.bin: damaged"),
        (lambda f: (f / "part.bin").unlink(), "part.bin: this file of the model is missing"),
        (lambda f: (f / "meta.json").unlink(), "has no meta.json"),
        (lambda f: (f / "meta.json").write_text('{"a'), "meta.json: cannot be read"),
        (lambda f: (f / "meta.json").write_text("[]"), "not a discparse model"),
        (lambda f: edit(f, format_version=99), "has format 99.*upgrade"),
        (lambda f: edit(f, family="future"), "unknown model family 'future'"),
        (lambda f: edit(f, files={"../part.bin": ""}), "missing"),
    ],
)
def test_a_bad_folder_is_named_with_its_fault(folder, harm, message):
    harm(folder)
    with pytest.raises(ModelError, match=message):
        load_pipeline(folder)


def test_an_unknown_name_lists_the_shipped_models():
    with pytest.raises(ModelError, match="fastest: no such model.*default"):
        open_model("fastest")


def test_the_fingerprint_follows_the_weights(folder):
    before = open_model(folder).fingerprint
    (folder / "part.bin").write_bytes(b"others")
    assert write_meta(folder, {"family": "encoder"}, ["part.bin"]).fingerprint != before


@pytest.mark.parametrize(("name", "megabytes"), [("default", 45), ("accurate", 25)])
def test_shipped_models_are_whole_and_small(name, megabytes):
    assert open_model(name).meta["scores"]["dev"]["parser"] > 0.33
    assert sum(file.stat().st_size for file in (SHIPPED / name).iterdir()) < megabytes * 1e6
