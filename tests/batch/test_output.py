import pytest

from discparse.batch.output import open_output, output_folder
from discparse.models.errors import DiscparseError


def test_a_file_is_replaced_only_by_a_complete_one(tmp_path):
    path = tmp_path / "out"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), open_output(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_link_stays_a_link_and_its_file_keeps_its_mode(tmp_path):
    path, link = tmp_path / "out", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    with open_output(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_a_folder_that_holds_other_things_is_not_replaced(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "thesis").touch()
    with (
        pytest.raises(DiscparseError, match="holds thesis"),
        output_folder(tmp_path / "out") as new,
    ):
        (new / "gold").mkdir()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["out", "thesis"]
