"""`parses.json`, read and written a document at a time, with the raw text that lies beside it."""

import logging
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import ujson

from discparse.models.errors import InputError
from discparse.parser.document import Document
from discparse.parser.formats import conll
from discparse.parser.formats.dataset_paths import raw_path
from discparse.parser.formats.jsonstream import Scanner
from discparse.parser.formats.source import Entry, Source, bad_entry
from discparse.parser.formats.text import MAX_CHARACTERS, decode, encodable

log = logging.getLogger(__name__)

OPENING, SEPARATOR, CLOSING = "{", ",", "\n}\n"


def parses_entries(source: Source, folder: Path | None, encoding: str | None) -> Iterator[Entry]:
    """An entry for each document. `folder` is where `raw/` would be.

    Several objects may follow one another, as when shards are joined with `cat`.
    """
    scanner = Scanner(source)
    while scanner.peek():
        for key, record in scanner.members():
            doc_id = encodable(key)
            origin = f"{source.name}: document {doc_id}"
            raw = _find_raw(folder, doc_id)
            try:
                data = None if raw is None else _read_raw(raw)
            except OSError as error:
                yield bad_entry(str(raw), error.strerror or str(error))
                continue
            build = partial(_build, origin, doc_id, record, str(raw), data, encoding)
            yield Entry(origin, doc_id, build, size=scanner.size, warnings=source.take_warnings())


def to_member(document: Document) -> str:
    """A document's part of the file. Parts stand between OPENING and CLOSING, with SEPARATORs."""
    dumps = partial(ujson.dumps, escape_forward_slashes=False)
    return f"\n{dumps(document.id)}: {dumps(conll.document_to_json(document))}"


def _find_raw(folder: Path | None, doc_id: str) -> Path | None:
    if folder is None:
        return None
    for name in (doc_id, f"{doc_id}.txt"):
        try:
            if (path := raw_path(folder, name)).is_file():
                return path
        except OSError:  # a DocID that is too long to be a file's name
            break
    return None


def _read_raw(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(min(path.stat().st_size, 4 * MAX_CHARACTERS))


def _build(
    origin: str, doc_id: str, record: Any, raw: str, data: bytes | None, encoding: str | None
) -> Document:
    text = None if data is None else decode(data, raw, encoding)
    try:
        document = conll.document_from_json(doc_id, record, text)
        if text is not None and not _fits(document):
            log.warning("%s: not used, since the offsets of %s do not fit it", raw, origin)
            document = conll.document_from_json(doc_id, record)
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None
    return document


def _fits(document: Document) -> bool:
    """Whether the text has the words where they are said to be, but for a few respelled ones."""
    if any(end > len(document.text) for _, end in document.offsets):
        return False
    found = [
        document.text[begin:end] == word
        for word, (begin, end) in zip(document.words, document.offsets, strict=True)
        if word.isalnum()
    ]
    return sum(found) >= 0.9 * len(found)
