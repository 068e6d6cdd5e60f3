"""Puts the parts of a `paper` model in the pipeline's order."""

from collections.abc import Callable
from functools import partial

from discparse.parser.document import Document
from discparse.parser.paper.arguments import find_arguments
from discparse.parser.paper.connectives import find_connectives
from discparse.parser.paper.intra import find_intra
from discparse.parser.paper.linked import find_linked
from discparse.parser.paper.model import PaperModel
from discparse.parser.paper.senses import SenseLabeller
from discparse.parser.pipeline import Stage, Stages, Task


def stages_of(model: PaperModel, parse: Stage, task: Task) -> Stages:
    """The papers have no stage 1, so it is passed in."""
    senses = SenseLabeller(
        model.explicit_senses, model.implicit_senses, propose=task == "all", given=task == "senses"
    )
    return Stages(
        parse=parse,
        connectives=_each(partial(find_connectives, model.lexicon, model.connectives)),
        arguments=_each(partial(find_arguments, model.arguments)),
        linked=_each(partial(find_linked, model.linked)),
        intra=_each(partial(find_intra, model.intra)) if model.intra else list,
        senses=_each(senses),
    )


def _each(step: Callable[[Document], Document]) -> Stage:
    # One document at a time, so that not even rounding depends on the rest of the batch.
    return lambda documents: [step(document) for document in documents]
