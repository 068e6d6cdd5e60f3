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
    seen = {word.lower() for segment, _ in examples for word in segment.words}
    # Pretrained vectors matter most for the words that training never meets.
    words = sorted(seen.union(vectors.words if vectors else ()))
    tagger = ArgumentTagger(words, vectors.size if vectors else SIZE, variant)
    if vectors:
        loop.copy_vectors(vectors, tagger.table)
    lengths, limit = [len(labels) for _, labels in examples], epochs or EPOCHS
    for epoch in loop.run_epochs(tagger, examples, _RATE, limit, lengths=lengths, mixed=True):
        log.info("  epoch %d of %d", epoch, limit)
        yield tagger
