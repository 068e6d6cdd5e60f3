"""Streams the documents of any input: files of every kind, folders and standard input."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import IO

from discparse.models.errors import InputError
from discparse.parser.document import Document
from discparse.parser.formats import text
from discparse.parser.formats.columns import column_entries
from discparse.parser.formats.files import STDIN, InputFile, list_files
from discparse.parser.formats.kinds import Kind, is_markup, kind_of
from discparse.parser.formats.parses import parses_entries
from discparse.parser.formats.records import record_entries
from discparse.parser.formats.source import Entry, Source, bad_entry


def read_documents(paths: Iterable[str | Path], encoding: str | None = None) -> Iterator[Document]:
    """Each document of the inputs, in order. Raises InputError at the first bad one."""
    for entry in Entries(list_files(paths), encoding):
        yield entry.load()


class Entries:
    """An entry for each document of some files. A fault is an entry too, and reading goes on."""

    def __init__(self, files: Iterable[InputFile], encoding: str | None = None) -> None:
        text.codec_for(b"", encoding)
        self._files = files
        self._encoding = encoding
        self.bytes_read = 0  # of the files as they are on disk

    def __iter__(self) -> Iterator[Entry]:
        seen: set[str] = set()
        self.bytes_read = 0
        for file in self._files:
            for entry in self._of_file(file):
                if entry.id in seen:
                    yield bad_entry(entry.origin, f"an earlier document has the DocID {entry.id}")
                    continue
                if entry.id is not None:
                    seen.add(entry.id)
                yield entry

    def _of_file(self, file: InputFile) -> Iterator[Entry]:
        if file.fault:
            yield bad_entry(file.name, file.fault)
            return
        before = self.bytes_read
        try:
            with open_file(file) as stream:
                source = Source(stream, file.name, self._encoding)
                for entry in self._of_source(source, file):
                    self.bytes_read = before + source.bytes_read
                    yield entry
        except InputError as error:
            yield Entry(file.name, fault=str(error))
        except OSError as error:
            yield bad_entry(file.name, error.strerror or str(error))

    def _of_source(self, source: Source, file: InputFile) -> Iterable[Entry]:
        kind = kind_of(source.head, source.name)
        if kind == "parses":
            folder = None if file.path == STDIN else Path(os.path.dirname(file.path))
            return parses_entries(source, folder, self._encoding)
        if kind == "records":
            return record_entries(source, file.id)
        if kind == "conllu":
            return column_entries(source, file.id)
        content = source.read(text.MAX_CHARACTERS + 1)
        if len(content) > text.MAX_CHARACTERS:
            return [bad_entry(file.name, text.too_long())]
        build = partial(text.document_from_text, file.id, content)
        warnings = source.take_warnings()
        if is_markup(source.head):
            warnings += (f"{file.name}: its markup is parsed as words; convert it to plain text",)
        return [Entry(file.name, file.id, build, size=len(content), warnings=warnings)]


def kind_of_file(file: InputFile, encoding: str | None) -> Kind | None:
    """A file's kind, if it is a good input that can be looked at without being used up."""
    with suppress(OSError, InputError):
        if file.path != STDIN and os.path.isfile(file.path):
            with open_file(file) as stream:
                return kind_of(Source(stream, file.name, encoding).head, file.name)
    return None


def open_file(file: InputFile) -> AbstractContextManager[IO[bytes]]:
    """A file's bytes, from the start."""
    if file.copy:
        file.copy.seek(0)
        return nullcontext(file.copy)
    return nullcontext(sys.stdin.buffer) if file.path == STDIN else open(file.path, "rb")
