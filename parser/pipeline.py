"""Loads a model's stages and runs documents through them."""

import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from discparse.models.errors import ModelError
from discparse.models.folder import ModelFolder, open_model
from discparse.parser.document import Document, in_text_order

# A stage takes documents with their relations so far, and returns them with more.
Stage = Callable[[Sequence[Document]], list[Document]]
# "senses" labels the relations that the documents already hold. "parse" is stage 1 alone.
Task = Literal["all", "explicit", "connectives", "senses", "parse"]


class Stages(NamedTuple):
    """The six stages. A model family's `build(folder, task, threads)` returns them."""

    parse: Stage
    connectives: Stage
    arguments: Stage
    linked: Stage
    intra: Stage
    senses: Stage


_FAMILIES = {"encoder": "discparse.parser.stages.build", "paper": "discparse.parser.paper.build"}
_STAGES_OF_TASK = {
    "all": Stages._fields,
    "explicit": ("parse", "connectives", "arguments", "senses"),
    "connectives": ("parse", "connectives"),
    "senses": ("parse", "senses"),
    "parse": ("parse",),
}


@dataclass(frozen=True)
class Pipeline:
    """A plain list of stages. A document's result does not depend on the others in its batch."""

    stages: list[Stage]
    task: Task
    model: ModelFolder

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        given = self.task == "senses"
        batch = [replace(d, relations=d.relations if given else (), scratch={}) for d in documents]
        for stage in self.stages:
            batch = stage(batch)
        return [replace(d if given else in_text_order(d), scratch={}) for d in batch]


def load_pipeline(
    model: str | Path = "default",
    *,
    task: Task = "all",
    syntax: str = "builtin",
    syntax_model: Path | None = None,
    threads: int = 1,
) -> Pipeline:
    """Build a pipeline, checking everything that it needs before any document is read."""
    folder = open_model(model)
    family = folder.meta["family"]
    if family not in _FAMILIES:
        raise ModelError(f"{folder.path}: unknown model family {family!r}; upgrade discparse")
    try:
        built: Stages = importlib.import_module(_FAMILIES[family]).build(folder, task, threads)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise ModelError(f"{folder.path / 'meta.json'}: damaged: {error!r}") from error
    stages = [getattr(built, name) for name in _STAGES_OF_TASK[task]]
    if syntax != "builtin":
        from discparse.parser.syntax.backends import load_backend

        # Built-in stage 1 fills in only what is missing, so it runs around the back end.
        stages = load_backend(syntax, syntax_model, built.parse, threads) + stages[1:]
    return Pipeline(stages, task, folder)
