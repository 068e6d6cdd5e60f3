"""Stage 3: Hooda and Kosseim's tagger labels a window of sentences around each connective."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from discparse.models.paper.runtime import probabilities
from discparse.models.paper.tagger import ARG1, ARG2, ArgumentTagger, Segment
from discparse.parser.document import Document
from discparse.parser.relation import Relation


def window(document: Document, relation: Relation) -> range:
    """The connective's sentence and the one before it."""
    tokens = relation.connective.tokens
    first, last = max(document.sentence_of(tokens[0]) - 1, 0), document.sentence_of(tokens[-1])
    return range(document.sentences[first].start, document.sentences[last].end)


def marked_segment(document: Document, relation: Relation) -> Segment:
    """The window's words. It may hold several connectives, so the one in question is marked."""
    tokens = window(document, relation)
    marked = tuple(token - tokens.start for token in relation.connective.tokens)
    return Segment(document.words[tokens.start : tokens.stop], marked)


def tag(tagger: ArgumentTagger, segments: Sequence[Segment]) -> list[list[int]]:
    """The likeliest label of each word of each segment."""
    if not segments:
        return []
    labels = probabilities(tagger, segments).argmax(axis=1)
    ends = list(accumulate(len(segment.words) for segment in segments))
    return [own.tolist() for own in np.split(labels, ends[:-1])]


def find_arguments(tagger: ArgumentTagger, document: Document) -> Document:
    """Give each connective its arguments, or drop it if the tagger finds only one."""
    tagged = tag(tagger, [marked_segment(document, relation) for relation in document.relations])
    relations = []
    for relation, labels in zip(document.relations, tagged, strict=True):
        label_of = dict(zip(window(document, relation), labels, strict=True))
        free = label_of.keys() - relation.connective.tokens
        arg1, arg2 = (document.argument(t for t in free if label_of[t] == a) for a in (ARG1, ARG2))
        if arg1.tokens and arg2.tokens:
            location = document.location(arg1, arg2)
            relations.append(replace(relation, arg1=arg1, arg2=arg2, location=location))
    return document.with_relations(relations)
