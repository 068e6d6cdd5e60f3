"""Small documents with relations, written out by their words."""

import json
import re

from discparse.parser.document import in_text_order
from discparse.parser.formats.conll import relation_to_json
from discparse.parser.formats.text import document_from_text
from discparse.parser.relation import Relation

REASON = "Contingency.Cause.Reason"
RESULT = "Contingency.Cause.Result"
CONDITION = "Contingency.Condition.Arg2-as-cond"
CONJUNCTION = "Expansion.Conjunction"
PRECEDENCE = "Temporal.Asynchronous.Precedence"

TEXT = (
    "The ferry, because the wind rose, stayed in port. We took the bridge.\n\n"
    "If it snows, then the road shuts. We found a hotel and went to bed. It had a red door.\n"
)


def span(document, words):
    """The span of these words; ` ... ` parts its pieces."""
    tokens, at = [], 0
    for piece in filter(None, words.split(" ... ")):
        begin, at = re.compile(rf"(?<!\w){re.escape(piece)}(?!\w)").search(document.text, at).span()
        tokens += [i for i, (start, _) in enumerate(document.offsets) if begin <= start < at]
    return document.span(tokens)


def annotate(doc_id, text, *rows):
    """A document from rows of (type, sense, Arg1, connective, Arg2, other fields)."""
    document = document_from_text(doc_id, text)
    relations = [
        Relation(
            doc_id=doc_id,
            type=kind,
            senses=(sense,),
            arg1=span(document, arg1),
            connective=span(document, connective),
            arg2=span(document, arg2),
            **fields,
        )
        for kind, sense, arg1, connective, arg2, fields in rows
    ]
    return in_text_order(document.with_relations(relations))


def trip(doc_id="trip"):
    """It has a split argument, a split connective, and two relations on the same arguments."""
    ferry, hotel = "The ferry ... stayed in port", "We found a hotel"
    return annotate(
        doc_id,
        TEXT,
        ("Explicit", REASON, ferry, "because", "the wind rose",
         {"confidence": 0.93, "location": "intra"}),
        ("Implicit", RESULT, "The ferry, because the wind rose, stayed in port", "",
         "We took the bridge",
         {"confidence": 0.31, "sense_probabilities": {RESULT: 0.6, PRECEDENCE: 0.4}}),
        ("Explicit", CONDITION, "the road shuts", "If ... then", "it snows", {"confidence": 0.8}),
        ("Explicit", CONJUNCTION, hotel, "and", "went to bed", {"confidence": 0.7, "link": 0}),
        ("Implicit", PRECEDENCE, hotel, "", "went to bed", {"confidence": 0.5, "link": 0}),
        ("EntRel", "EntRel", "We found a hotel and went to bed", "", "It had a red door",
         {"confidence": 0.2}),
    )  # fmt: skip


def trip_gold():
    """Against this, `trip` has one error of each kind and three relations right."""
    hotel = "We found a hotel"
    return annotate(
        "trip",
        TEXT,
        ("Explicit", REASON, "stayed in port", "because", "the wind rose", {}),
        ("Implicit", CONJUNCTION, "The ferry, because the wind rose, stayed in port", "",
         "We took the bridge", {}),
        ("Implicit", RESULT, "We took the bridge", "", "If it snows, then the road shuts", {}),
        ("Explicit", CONDITION, "the road shuts", "If ... then", "it snows", {}),
        ("Explicit", CONJUNCTION, hotel, "and", "went to bed", {"link": 0}),
        ("Implicit", PRECEDENCE, hotel, "", "went to bed", {"link": 0}),
    )  # fmt: skip


def write_relations(path, *documents):
    lines = [json.dumps(relation_to_json(r)) + "\n" for d in documents for r in d.relations]
    path.write_text("".join(lines))
    return path


def write_texts(folder, *documents):
    folder.mkdir(exist_ok=True)
    for document in documents:
        (folder / f"{document.id}.txt").write_bytes(document.text.encode())
    return folder
