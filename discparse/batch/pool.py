"""`--jobs`: worker processes on this machine, each fed by a thread that restarts it if it dies.

The standard library's process pools break or hang as a whole when one worker is killed.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from discparse.batch.ordering import in_order
from discparse.batch.work import Outcome, Work
from discparse.models.errors import DiscparseError
from discparse.parser.formats.source import Entry

log = logging.getLogger(__name__)

_TRIES = 3


def run_in_pool(work: Work, model: str, entries: Iterable[Entry], jobs: int) -> Iterator[Outcome]:
    """Each entry's outcome, in order. Closing the iterator ends the workers at once."""
    pool = _Pool(work, model)
    threads = ThreadPoolExecutor(jobs)
    try:
        singly = ([entry] for entry in entries)
        for _, future in in_order(singly, lambda one: threads.submit(pool.run, *one), lambda: jobs):
            yield future.result()
    finally:
        pool.kill()
        threads.shutdown(cancel_futures=True)
        pool.reap()


class _Died(Exception):
    pass


class _Worker:
    def __init__(self) -> None:
        self.ready = False
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "discparse.batch.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,  # Ctrl-C is for the main process alone to answer
        )

    def ask(self, request: object) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
            reply = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = self.end()
            raise _Died(f"signal {-status}" if status < 0 else f"exit status {status}") from None
        if isinstance(reply, DiscparseError):
            raise reply
        return reply

    def end(self) -> int:
        self.process.kill()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()
        return self.process.wait()


class _Pool:
    """A worker for each thread that asks for one."""

    def __init__(self, work: Work, model: str) -> None:
        self._greeting = (work, model)
        self._workers: dict[int, _Worker] = {}
        self._lock = threading.Lock()
        self._killed = False

    def run(self, entry: Entry) -> Outcome:
        for _ in range(_TRIES):
            worker = self._own_worker()
            try:
                if not worker.ready:
                    worker.ask(self._greeting)
                    worker.ready = True
                return worker.ask(entry)
            except _Died as death:
                cause = str(death)
                if not self._killed:
                    log.warning("a worker died (%s) on %s; starting another", cause, entry.origin)
        if not worker.ready:
            raise DiscparseError(f"workers die before they have loaded the model ({cause})")
        return Outcome(fault=f"{entry.origin}: its worker died {_TRIES} times ({cause})")

    def kill(self) -> None:
        with self._lock:
            self._killed = True
            for worker in self._workers.values():
                worker.process.kill()

    def reap(self) -> None:
        for worker in self._workers.values():
            worker.end()

    def _own_worker(self) -> _Worker:
        with self._lock:
            if self._killed:
                raise DiscparseError("the job was stopped")
            thread = threading.get_ident()
            if thread not in self._workers or self._workers[thread].process.returncode is not None:
                try:
                    self._workers[thread] = _Worker()
                except OSError as error:
                    raise DiscparseError(f"cannot start a worker: {error}") from None
            return self._workers[thread]
