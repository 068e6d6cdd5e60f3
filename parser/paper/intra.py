"""Stage 5: Liang et al.'s recogniser says which sentences hold an implicit relation."""

from collections.abc import Iterator
from typing import NamedTuple

from discparse.models.paper.recogniser import TreeRecogniser
from discparse.models.paper.runtime import probabilities
from discparse.parser.document import Document
from discparse.parser.paper.syntax import linearise, sentence_tree, split_at_clause
from discparse.parser.relation import Relation, Span
from discparse.parser.syntax.trees import write_tree


class Split(NamedTuple):
    """A sentence that has a clause boundary, and the arguments on either side of it."""

    sentence: int
    tree: list[str]
    arg1: Span
    arg2: Span


def splits(document: Document) -> Iterator[Split]:
    """The sentences in which this stage could place a relation."""
    marked = {token for relation in document.relations for token in relation.connective.tokens}
    for index, sentence in enumerate(document.sentences):
        start, words = sentence.start, document.words[sentence.start : sentence.end]
        tree = sentence_tree(sentence)
        if halves := split_at_clause(tree, {i for i in range(len(words)) if start + i in marked}):
            arg1, arg2 = (document.argument(start + i for i in half) for half in halves)
            if arg1.tokens and arg2.tokens:
                # Written afresh, the tree has no function labels, which few parsers give.
                yield Split(index, linearise(write_tree(tree, words)), arg1, arg2)


def find_intra(recogniser: TreeRecogniser, document: Document) -> Document:
    """Add an Implicit, with no sense yet, to each sentence that the recogniser accepts."""
    found = list(splits(document))
    rows = probabilities(recogniser, [split.tree for split in found])
    added = [
        Relation(
            doc_id=document.id,
            type="Implicit",
            arg1=split.arg1,
            arg2=split.arg2,
            location="intra",
            confidence=float(row[1]),
        )
        for split, row in zip(found, rows, strict=True)
        if row[1] > 0.5
    ]
    return document.with_relations([*document.relations, *added])
