"""Writes results so that an output is replaced only by a complete one, and an input never."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from discparse.models.errors import DiscparseError


def is_stream(path: Path | None) -> bool:
    """Whether the output is standard output, a pipe or a device, which cannot be replaced."""
    if path is None or str(path) == "-" or str(path).startswith(("/dev/std", "/dev/fd/")):
        return True
    return path.exists() and not (path.is_file() or path.is_dir())


def check_output(path: Path | None, inputs: Iterable[Path] = (), *, folder: bool = False) -> None:
    """Refuse, before any work is done, an output that cannot be written or that holds an input."""
    if path is None or is_stream(path):
        return
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise DiscparseError(f"{path}: cannot be written: there is no folder {target.parent}")
    if not target.exists():
        return
    if target.is_dir() != folder:
        raise DiscparseError(f"{path}: cannot be written: it is a {'file' if folder else 'folder'}")
    if not os.access(target, os.W_OK):
        raise DiscparseError(f"{path}: cannot be written: it is read-only")
    for file in inputs:
        if _is_same(file, target) or (folder and target in Path(os.path.realpath(file)).parents):
            raise DiscparseError(f"{path}: writing here would overwrite the input {file}")


@contextmanager
def open_output(path: Path | None, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """A binary stream whose content becomes `path` if the block ends without an error.

    `None` and `-` are standard output.
    """
    check_output(path, inputs)
    if path is None or str(path) in ("-", "/dev/stdout"):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif is_stream(path):
        with path.open("ab") as stream:
            yield stream
    else:
        with _beside(path) as partial:
            with partial.open("wb") as stream:
                yield stream
            publish(partial, path)


@contextmanager
def output_folder(path: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """An empty folder that becomes `path` if the block ends without an error.

    It replaces a folder only if each name at the top of the old one is in the new one too, so
    that a slip such as `-o .` deletes nothing.
    """
    check_output(path, inputs, folder=True)
    with _beside(path) as partial:
        partial.mkdir()
        yield partial
        target, old = Path(os.path.realpath(path)), partial.with_name("old")
        try:
            if target.exists():
                check_replaceable(path, os.listdir(partial))
                target.rename(old)
            partial.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)


def check_replaceable(folder: Path, names: Iterable[str]) -> None:
    """Refuse to replace a folder that holds anything but these names."""
    if folder.is_dir() and (others := sorted(set(os.listdir(folder)) - set(names))):
        raise DiscparseError(
            f"{folder}: not replaced, since it holds {others[0]}, which this command does not write"
        )


def publish(partial: Path, path: Path) -> None:
    """Put a finished file in the place of `path`, in one step."""
    target = Path(os.path.realpath(path))
    with partial.open("ab") as stream:
        os.fsync(stream.fileno())
    if target.exists():
        shutil.copymode(target, partial)
    partial.replace(target)


@contextmanager
def naming(path: Path | None) -> Iterator[None]:
    """Report a failed write under the output's name, not that of a hidden file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        name = path or "standard output"
        raise DiscparseError(f"{name}: cannot be written: {error.strerror or error}") from None


@contextmanager
def _beside(path: Path) -> Iterator[Path]:
    """A free name on the output's own file system, so that renaming it is atomic."""
    parent = Path(os.path.realpath(path)).parent
    with naming(path), tempfile.TemporaryDirectory(prefix=".discparse-", dir=parent) as scratch:
        yield Path(scratch) / "new"


def _is_same(file: Path, target: Path) -> bool:
    try:
        status = os.fstat(sys.stdin.fileno()) if str(file) == "-" else file.stat()
    except (OSError, ValueError):
        return False
    return os.path.samestat(status, target.stat())
