"""Fits spans that came from a file, as tokens or as characters, to a document."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace

from discparse.parser.document import Document
from discparse.parser.relation import Relation, Span


def span_at(document: Document, pieces: Iterable[tuple[int, int]]) -> Span:
    """The span of exactly these characters, with every token that has one of them."""
    chars = tuple((begin, end) for begin, end in pieces if begin < end)
    tokens: set[int] = set()
    for begin, end in chars:
        first = bisect_right(document.offsets, begin, key=lambda token: token[1])
        tokens.update(range(first, bisect_left(document.offsets, end, key=lambda token: token[0])))
    return Span(tuple(sorted(tokens)), chars, " ".join(document.text[a:b] for a, b in chars))


def lies_in(document: Document, relation: Relation) -> bool:
    """Whether the document has every token, or else every character, that a relation names."""
    return all(
        max(span.tokens) < len(document.words)
        if span.tokens
        else all(end <= len(document.text) for _, end in span.chars)
        for span in (relation.connective, relation.arg1, relation.arg2)
    )


def completed(document: Document, relation: Relation) -> Relation:
    """A relation that `lies_in` the document, with the parts of its spans that it lacked."""

    def complete(span: Span) -> Span:
        if not span.tokens:
            return span_at(document, span.chars) if span.chars else span
        own = document.span(span.tokens)
        return Span(own.tokens, span.chars or own.chars, span.text or own.text)

    arg1, arg2 = complete(relation.arg1), complete(relation.arg2)
    return replace(
        relation,
        connective=complete(relation.connective),
        arg1=arg1,
        arg2=arg2,
        location=document.location(arg1, arg2),
    )


def located(document: Document) -> Document:
    """The document, with each relation's location worked out from its sentences."""
    return document.with_relations(
        replace(r, location=document.location(r.arg1, r.arg2)) for r in document.relations
    )


def tokens_agree(document: Document, relations: Iterable[Relation]) -> bool:
    """Whether the relations count tokens as the document does, to judge by their characters.

    A few may be off, as they are in the shared task's files.
    """
    agree = [
        document.offsets[min(span.tokens)][1] > min(span.chars)[0]
        and document.offsets[max(span.tokens)][0] < max(span.chars)[1]
        for relation in relations
        if lies_in(document, relation)
        for span in (relation.connective, relation.arg1, relation.arg2)
        if span.tokens and span.chars
    ]
    return sum(agree) >= 0.8 * len(agree)
