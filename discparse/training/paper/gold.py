"""The kinds of gold relation that the papers learn from."""

from collections.abc import Iterable

from discparse.parser.document import Document
from discparse.parser.relation import Relation

Found = tuple[Document, Relation]


def of_type(documents: Iterable[Document], *types: str) -> list[Found]:
    """The relations of these types that have both arguments, and a connective if Explicit."""
    return [
        (document, relation)
        for document in documents
        for relation in document.relations
        if relation.type in types
        if relation.arg1.tokens and relation.arg2.tokens
        if relation.connective.tokens or relation.type != "Explicit"
    ]


def partners(document: Document, relation: Relation, kind: str) -> list[Relation]:
    """The relations of type `kind` that share this one's link."""
    if relation.link is None:
        return []
    return [r for r in document.relations if r.link == relation.link and r.type == kind]


def sentences_with_implicits(document: Document) -> set[int]:
    """The sentences that hold a stand-alone Implicit or an AltLex."""
    return {
        document.sentence_of(relation.arg1.tokens[0])
        for _, relation in of_type([document], "Implicit", "AltLex", "AltLexC")
        if document.location(relation.arg1, relation.arg2) == "intra"
        if relation.type != "Implicit" or not partners(document, relation, "Explicit")
    }
