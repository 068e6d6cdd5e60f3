"""Trains Hooda and Kosseim's taggers."""

import logging
from collections.abc import Iterator, Sequence

from discparse.models.paper.tagger import ARG1, ARG2, CONNECTIVE, NONE, ArgumentTagger, Segment
from discparse.parser.relation import Relation
from discparse.training.paper import loop
from discparse.training.paper.vectors import SIZE, Vectors

log = logging.getLogger(__name__)

EPOCHS = 50
_RATE = 0.001


def word_labels(relation: Relation, tokens: range) -> list[int]:
    """The gold label of each of these tokens."""
    labels = dict.fromkeys(relation.arg1.tokens, ARG1) | dict.fromkeys(relation.arg2.tokens, ARG2)
    labels |= dict.fromkeys(relation.connective.tokens, CONNECTIVE)
    return [labels.get(token, NONE) for token in tokens]


def train_tagger(
    examples: Sequence[tuple[Segment, list[int]]],
    variant: str,
    vectors: Vectors | None,
    *,
    seed: int,
    epochs: int | None,
) -> Iterator[ArgumentTagger]:
    """Yield the tagger as each epoch ends. With no `vectors`, its own start at random."""
    loop.start(seed)
    vectors = vectors and vectors.at_most(SIZE)
    words = sorted({word.lower() for segment, _ in examples for word in segment.words})
    tagger = ArgumentTagger(words, vectors.size if vectors else SIZE, variant)
    if vectors:
        loop.copy_vectors(vectors, tagger.table)
    lengths = [len(labels) for _, labels in examples]
    for epoch in loop.run_epochs(tagger, examples, _RATE, epochs or EPOCHS, lengths):
        log.info("  epoch %d of %d", epoch, epochs or EPOCHS)
        yield tagger
