"""Word vectors: read from GloVe, word2vec and fastText files, or trained with skip-gram."""

import gzip
import logging
import struct
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np

from discparse.models.errors import InputError
from discparse.parser.document import Document

log = logging.getLogger(__name__)

SIZE = 300
_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
# Files list their commonest words first. These are kept too, for text not seen in training.
_COMMON = 20_000
_DAMAGE = (ValueError, EOFError, AssertionError, struct.error, zlib.error, gzip.BadGzipFile)


@dataclass(frozen=True)
class Vectors:
    """A row of `matrix` for each lower-case word."""

    words: list[str]
    matrix: np.ndarray

    @property
    def size(self) -> int:
        return self.matrix.shape[1]

    def at_most(self, size: int) -> "Vectors":
        """These vectors, or their first principal components if they are wider than `size`."""
        if self.size <= size:
            return self
        centred = self.matrix - self.matrix.mean(axis=0)
        _, axes = np.linalg.eigh(centred.T @ centred)
        return Vectors(self.words, centred @ axes[:, ::-1][:, :size])


def vectors_for(
    file: Path | None, train: Iterable[Document], every: Iterable[Document], seed: int
) -> Vectors:
    """The file's vectors for the words of `every` document, or else new ones from `train`."""
    if file:
        return read_vectors(file, {word.lower() for document in every for word in document.words})
    log.info("Training word vectors")
    return skip_gram((d.words[s.start : s.end] for d in train for s in d.sentences), seed)


def skip_gram(sentences: Iterable[Sequence[str]], seed: int) -> Vectors:
    """word2vec with gensim's defaults, but for its size and for keeping words seen twice."""
    from gensim.models import Word2Vec

    text = [[word.lower() for word in sentence] for sentence in sentences]
    # With more than one worker the result would not depend on the seed alone.
    model = Word2Vec(vector_size=SIZE, sg=1, min_count=2, workers=1, seed=seed % 2**32)
    model.build_vocab(text)
    if not model.wv.index_to_key:
        raise InputError("too little text to train word vectors on: no word occurs twice")
    model.train(text, total_examples=len(text), epochs=model.epochs)
    return Vectors(model.wv.index_to_key, model.wv.vectors)


def read_vectors(path: Path, wanted: Collection[str]) -> Vectors:
    """The vectors of the `wanted` lower-case words, and of the file's commonest words."""
    kept: dict[str, np.ndarray] = {}
    try:
        for word, vector in _entries(path, wanted):
            # The lower-case spelling wins; failing that, the commonest one.
            if word.islower() or word.lower() not in kept:
                kept[word.lower()] = vector
    except _DAMAGE as error:
        raise InputError(f"{path}: not GloVe, word2vec or fastText vectors: {error}") from None
    if not any(word in kept for word in wanted):
        raise InputError(f"{path}: it has a vector for no word of the dataset")
    vectors = Vectors(list(kept), np.stack(list(kept.values())))
    if not np.isfinite(vectors.matrix).all():
        raise InputError(f"{path}: some of its numbers are not finite")
    if vectors.size < SIZE:
        log.warning("%s: the vectors have %d dimensions, not %d", path, vectors.size, SIZE)
    return vectors


def _entries(path: Path, wanted: Collection[str]) -> Iterator[tuple[str, np.ndarray]]:
    with _open(path) as stream:
        first, second = stream.readline(1 << 20), stream.readline(1 << 20)
        first = first.removeprefix(b"\xef\xbb\xbf")
        header = first.split()
        if not first.startswith(_FASTTEXT_MAGIC):
            if len(header) != 2 or not all(map(bytes.isdigit, header)):  # GloVe has no header
                yield from _text(chain([first, second], stream), 1, len(header) - 1, wanted)
                return
            if _is_text(second):
                yield from _text(chain([second], stream), 2, int(header[1]), wanted)
                return
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    if first.startswith(_FASTTEXT_MAGIC):
        table = load_facebook_vectors(path.resolve())
        # fastText builds a vector for any word from its letters.
        yield from ((word, table[word]) for word in sorted(wanted) if word in table)
    else:
        table = KeyedVectors.load_word2vec_format(
            path.resolve(), binary=True, unicode_errors="replace"
        )
    for rank, word in enumerate(table.index_to_key):
        if rank < _COMMON or word.lower() in wanted:
            yield word, table[word]


def _open(path: Path) -> IO[bytes] | gzip.GzipFile:
    return gzip.open(path) if path.suffix == ".gz" else path.open("rb")


def _is_text(line: bytes) -> bool:
    try:
        return len([float(number) for number in line.split()[1:]]) > 1
    except ValueError:
        return False


def _text(
    lines: Iterable[bytes], start: int, size: int, wanted: Collection[str]
) -> Iterator[tuple[str, np.ndarray]]:
    """Read line by line: gensim holds the whole file, and fails on GloVe's words with spaces."""
    for number, line in enumerate(lines, start):
        if not line.strip():
            continue
        word = line.split(maxsplit=1)[0].decode("utf-8", "replace")
        if number > _COMMON and word.lower() not in wanted:
            continue
        numbers = line.split()[1:]
        if size < 1 or len(numbers) < size:
            raise ValueError(f"line {number} has too few numbers")
        try:
            vector = np.array(numbers[-size:], dtype=np.float32)
        except ValueError:
            raise ValueError(f"line {number} has something other than numbers") from None
        if len(numbers) == size:  # a word with spaces in it can be no token
            yield word, vector
