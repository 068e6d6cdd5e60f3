"""Lists the files that INPUT arguments stand for, each with the DocID that it has if it is text."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

STDIN = "-"
_GOLD = ("relations.json", "relations-no-senses.json")


class InputFile(NamedTuple):
    """A file to read, or the reason why there is none. Paths are strings: there may be millions."""

    path: str
    id: str
    fault: str = ""
    copy: IO[bytes] | None = None  # of a pipe that has to be read more than once

    @property
    def name(self) -> str:
        """What messages call it."""
        return "standard input" if self.path == STDIN else _printable(self.path)


def list_files(paths: Iterable[str | Path]) -> Iterator[InputFile]:
    """The files in the order given, and those of a folder in sorted order, hidden ones aside."""
    for path in map(str, paths):
        if path == STDIN:
            yield InputFile(path, "stdin")
        elif not os.path.isdir(path):
            yield InputFile(path, _doc_id(os.path.basename(path)))
        else:
            found = _walk(path, "", ())
            yield next(found, InputFile(path, "", "this folder holds no files"))
            yield from found


def companions(path: str) -> Iterator[Path]:
    """The raw texts that are read along with a `parses.json` in this folder."""
    raw = os.path.join(path, "raw")
    if os.path.isdir(raw):
        yield from (Path(file.path) for file in _walk(raw, "", ()) if not file.fault)


def gold_files(path: str) -> list[Path]:
    """A dataset folder's annotations, which are not read but must not be overwritten."""
    return [Path(path, name) for name in _GOLD] if _parses_of(path) else []


def _parses_of(folder: str) -> str | None:
    """The `parses.json` of a dataset folder. In a folder of other files it is just one of them."""
    for name in ("parses.json", "parses.json.gz"):
        parses = os.path.join(folder, name)
        if os.path.isfile(parses) and any(Path(folder, part).exists() for part in ("raw", *_GOLD)):
            return parses
    return None


def _walk(folder: str, below: str, ancestors: tuple[str, ...]) -> Iterator[InputFile]:
    real = os.path.realpath(folder)
    if real in ancestors:  # a link back up the tree
        return
    if parses := _parses_of(folder):
        yield InputFile(parses, _doc_id(below + "parses.json"))
        return
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError as error:
        yield InputFile(folder, "", error.strerror or str(error))
        return
    for name in names:
        path = os.path.join(folder, name)
        if os.path.isfile(path):
            yield InputFile(path, _doc_id(below + name))
        elif os.path.isdir(path):
            yield from _walk(path, f"{below}{name}/", (*ancestors, real))
        else:  # opening a named pipe could wait for ever
            yield InputFile(path, "", "not a file, or a link to one that is missing")


def _doc_id(name: str) -> str:
    for suffix in (".gz", ".txt"):
        if name.lower().endswith(suffix) and len(name) > len(suffix):
            name = name[: -len(suffix)]
    return _printable(name)


def _printable(name: str) -> str:
    """A file's name need not be valid UTF-8."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")
