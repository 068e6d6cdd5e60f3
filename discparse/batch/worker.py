"""The program of a `--jobs` worker: it answers the pickles that its parent writes to it."""

import os
import pickle
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, BinaryIO

from discparse.batch.work import check_model, with_warnings
from discparse.models.errors import DiscparseError


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not mix with the replies
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    work, model = requests.get()
    _answer(replies, check_model, work, model)
    while True:
        _answer(replies, with_warnings, work, requests.get())


def _answer(replies: BinaryIO, function: Callable[..., object], *arguments: object) -> None:
    try:
        reply = function(*arguments)
    except DiscparseError as error:
        reply = error
    try:
        pickle.dump(reply, replies)
        replies.flush()
    except BrokenPipeError:
        os._exit(0)


def _listen(requests: SimpleQueue[Any]) -> None:
    """On a thread of its own, so that a killed parent is noticed even in mid-document."""
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            while True:
                requests.put(pickle.load(stream))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
