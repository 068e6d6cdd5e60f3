"""An input file as a stream of characters, gzipped or not, and the entries found in it."""

import codecs
import gzip
import io
import logging
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from discparse.models.errors import InputError
from discparse.parser.document import Document
from discparse.parser.formats import text

log = logging.getLogger(__name__)

# For one document in JSON or CoNLL-U, which spend up to 200 characters on a token.
MAX_RECORD = 250_000_000
RECORD_TOO_LONG = f"over the limit of {MAX_RECORD:,} characters for one record"

_HEAD = 1 << 14
_PIECE = 1 << 16
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_BOMS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_BINARY = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a zip archive or office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x1f\x8b": "gzipped twice",
    b"\xfd7zXZ": "compressed with xz",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
}


@dataclass(frozen=True)
class Entry:
    """A document that has been found but not yet built, or the reason why there is none.

    Building is the costly part. An entry can be skipped for nothing, or sent to another process.
    """

    origin: str  # where it is, for messages: a file, and perhaps a line or a DocID
    id: str | None = None
    build: Callable[[], Document] | None = None
    fault: str = ""
    size: int = 0  # in characters of the input
    warnings: tuple[str, ...] = ()

    def load(self) -> Document:
        """The document. Raises InputError if it is a bad one."""
        for warning in self.warnings:
            log.warning("%s", warning)
        if self.build is None:
            raise InputError(self.fault)
        return self.build()


def bad_entry(origin: str, cause: str) -> Entry:
    """The entry of something that cannot be read."""
    return Entry(origin, fault=f"{origin}: {cause}")


class Source:
    """Decodes a binary stream bit by bit. `head` is its start, by which its kind is told."""

    def __init__(self, stream: IO[bytes], name: str, encoding: str | None = None) -> None:
        self.name = name
        self._codec = "text"
        self._warnings: list[str] = []
        self._warned = False
        with self._reporting():
            head = stream.read(_HEAD)
            self._file = _Rewound(head, stream)
            whole: Any = self._file
            if head.startswith(b"\x1f\x8b"):
                unzipped: Any = gzip.GzipFile(fileobj=io.BufferedReader(whole))
                head = unzipped.read(_HEAD)
                whole = _Rewound(head, unzipped)
        self._codec = text.codec_for(head, encoding)
        self.head = head.decode(self._codec, "replace").lstrip("\ufeff")
        what = next((what for magic, what in _BINARY.items() if head.startswith(magic)), None)
        # A zero byte near the start passes for UTF-16 with no BOM, and binary files have many.
        guessed_wide = encoding is None and self._codec != "utf-8" and not head.startswith(_BOMS)
        garbled = guessed_wide and len(self.head.encode("ascii", "ignore")) < 0.8 * len(self.head)
        if what or garbled or _looks_binary(self.head):
            raise InputError(f"{name}: not text: it is {what or 'a binary file'}")
        errors = text.error_handling(self._codec, encoding)
        self._text = io.TextIOWrapper(io.BufferedReader(whole), self._codec, errors, newline="")

    @property
    def bytes_read(self) -> int:
        """How far reading has got in the file as it is on disk."""
        return self._file.count

    def read(self, size: int) -> str:
        """Up to `size` characters; fewer only at the end."""
        with self._reporting():
            # In pieces: one call would first allocate room for all of `size`.
            pieces = []
            while size and (piece := self._text.read(min(size, _PIECE))):
                pieces.append(piece)
                size -= len(piece)
            return self._mended("".join(pieces))

    def lines(self, limit: int = MAX_RECORD) -> Iterator[str]:
        """Each line, with its line end and without a BOM."""
        with self._reporting():
            while line := self._text.readline(limit + 1):
                if len(line) > limit:
                    raise InputError(f"{self.name}: a line is {RECORD_TOO_LONG}")
                yield self._mended(line).lstrip("\ufeff")

    def take_warnings(self) -> tuple[str, ...]:
        """What was noticed since the last call, to be shown with the document that it concerns."""
        warnings, self._warnings = tuple(self._warnings), []
        return warnings

    def _mended(self, piece: str) -> str:
        if not text.has_stray_bytes(piece):
            return piece
        if not self._warned:
            self._warned = True
            self._warnings.append(f"{self.name}: {text.NOT_UTF8}")
        return text.mend(piece)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except UnicodeError as error:
            raise InputError(f"{self.name}: {text.undecodable(self._codec, error)}") from None
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"{self.name}: damaged or cut-off gzip data: {error}") from None
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror or error}") from None


def _looks_binary(head: str) -> bool:
    """A stray control code does not make a text binary; one in every thirty characters does."""
    return len(_CONTROL.findall(head)) > max(len(head) / 30, 1)


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self.count = 0
        self._head = io.BytesIO(head)
        # Unlike read, read1 hands on what a slow pipe has without waiting for more.
        self._read = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(data)] = data
        self.count += len(data)
        return len(data)
