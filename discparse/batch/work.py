"""What is done to each document, in this process, in a local worker or on a cluster."""

import logging
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Protocol

from discparse.batch.select import select
from discparse.batch.writers import render
from discparse.models.errors import DiscparseError, InputError
from discparse.parser.formats.source import Entry
from discparse.parser.given import load_given_pipeline
from discparse.parser.pipeline import Pipeline, Task, load_pipeline
from discparse.parser.syntax.language import plainly_not_english

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    """A document's part of the output, or the reason why it has none."""

    output: bytes = b""
    fault: str = ""
    tokens: int = 0
    relations: int = 0
    warnings: tuple[str, ...] = ()  # logged in another process, and still to be shown


class Work(Protocol):
    """What executors run. It is pickled to reach their workers."""

    def load(self) -> str:
        """Get ready, and return the model's fingerprint. Only the first call is slow."""

    def __call__(self, entry: Entry) -> Outcome:
        """Do one document. An exception means that the whole job cannot go on."""


@dataclass(frozen=True, kw_only=True)
class Parse:
    """Parses documents. Its fields are the options that decide what is made of each."""

    model: str = "default"
    task: Task = "all"
    units: bool = False  # the given relations are DISRPT units, whose connectives are unmarked
    syntax: str = "builtin"
    syntax_model: Path | None = None
    senses: str = "pdtb3"
    min_confidence: float = 0
    to: str = "jsonl"

    def load(self) -> str:
        return self._pipeline().model.fingerprint

    def __call__(self, entry: Entry) -> Outcome:
        pipeline = self._pipeline()
        try:
            document = entry.load()
            if plainly_not_english(document.words):
                log.warning("%s: this does not look like English", entry.origin)
            [document] = pipeline([document])
            document = select(
                document,
                senses=self.senses,
                min_confidence=self.min_confidence,
                given=self.task == "senses",
            )
            output = render(document, self.to)
        except InputError as error:
            return Outcome(fault=str(error))
        except DiscparseError:
            raise
        except Exception as error:  # one document must not end a night's run
            return Outcome(fault=f"{entry.origin}: could not be parsed: {error!r}")
        return Outcome(output, tokens=len(document.words), relations=len(document.relations))

    def _pipeline(self) -> Pipeline:
        with _LOADING:  # a Dask worker's threads share one copy
            return _load(self.model, self.task, self.units, self.syntax, self.syntax_model)


_LOADING = threading.Lock()


@lru_cache(maxsize=2)
def _load(model: str, task: Task, units: bool, syntax: str, syntax_model: Path | None) -> Pipeline:
    if task == "senses":
        return load_given_pipeline(model, units=units, syntax=syntax, syntax_model=syntax_model)
    return load_pipeline(model, task=task, syntax=syntax, syntax_model=syntax_model, threads=1)


def load_afresh(work: Work) -> str:
    """Load the model from disk, where it may have changed since this process last did."""
    _load.cache_clear()
    return work.load()


def limit_threads() -> None:
    """One thread a process: `--jobs` alone sets the cores in use. Call it before numpy loads."""
    for library in ("OMP", "OPENBLAS", "MKL", "RAYON"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    os.environ["TOKENIZERS_PARALLELISM"] = "false"


def check_model(work: Work, fingerprint: str) -> None:
    """Load a worker's model, which must be the one that the job began with."""
    if work.load() != fingerprint and load_afresh(work) != fingerprint:
        raise DiscparseError("a worker has another model than the one that this job began with")


def with_warnings(work: Callable[[Entry], Outcome], entry: Entry) -> Outcome:
    """Do a document in a worker, keeping what is logged for the user, who is elsewhere."""
    handler, logger = _Collector(), logging.getLogger("discparse")
    logger.addHandler(handler)
    try:
        return work(entry)._replace(warnings=tuple(handler.messages))
    finally:
        logger.removeHandler(handler)


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self.messages.append(record.getMessage())
