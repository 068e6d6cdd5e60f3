"""Keeps workers busy and results in input order, with only a few documents in hand."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from discparse.parser.formats.source import Entry

# For each worker: enough tasks that one long document does not leave the others idle.
_AHEAD = 16
_CHARACTERS_AHEAD = 4_000_000


def in_order(
    groups: Iterable[list[Entry]], submit: Callable[[list[Entry]], Any], workers: Callable[[], int]
) -> Iterator[tuple[list[Entry], Any]]:
    """Submit groups ahead of time, and yield each with its future when it is time to wait on it."""
    pending: deque[tuple[list[Entry], Any]] = deque()
    size = 0
    for group in groups:
        pending.append((group, submit(group)))
        size += sum(entry.size for entry in group)
        count = workers()
        while pending and (
            pending[0][1].done()
            or len(pending) > _AHEAD * count
            or (len(pending) > count and size > _CHARACTERS_AHEAD * count)
        ):
            size -= sum(entry.size for entry in pending[0][0])
            yield pending.popleft()
    while pending:
        yield pending.popleft()
