"""Small relations for the scorer's tests."""

import json

from hypothesis import strategies as st

from discparse.parser.formats.conll import relation_to_json
from discparse.parser.formats.text import document_from_text
from discparse.parser.relation import Relation, Span

REASON = "Contingency.Cause.Reason"
RESULT = "Contingency.Cause.Result"
CONJUNCTION = "Expansion.Conjunction"
CONTRAST = "Comparison.Contrast"
PRECEDENCE = "Temporal.Asynchronous.Precedence"
DETAIL = "Expansion.Level-of-detail.Arg2-as-detail"


def relation(arg1=(0, 1), arg2=(3, 4), *senses, conn=(), text="", doc="d", type=None, **more):
    """A relation of bare tokens: an Explicit if it has a connective, and else an Implicit."""
    return Relation(
        doc_id=doc,
        type=type or ("Explicit" if conn else "Implicit"),
        senses=senses or (REASON,),
        connective=Span(tuple(conn), (), text),
        arg1=Span(tuple(arg1)),
        arg2=Span(tuple(arg2)),
        **more,
    )


def within(document, arg1, arg2, *senses, conn=()):
    """A relation with the offsets and text that it has in a document."""
    return Relation(
        doc_id=document.id,
        type="Explicit" if conn else "Implicit",
        senses=senses or (REASON,),
        connective=document.span(conn),
        arg1=document.span(arg1),
        arg2=document.span(arg2),
    )


def rain():
    """We(0) left(1) ,(2) because(3) it(4) rained(5) .(6)"""
    return document_from_text("d", "We left, because it rained.")


def write(path, relations, gold_in=None):
    lines = (json.dumps(relation_to_json(r, gold_in)) + "\n" for r in relations)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def warned(scores, words):
    return any(words in warning for warning in scores.warnings)


def _spans(start):
    return st.builds(
        lambda a, n: range(start + a, start + a + n), st.integers(0, 1), st.integers(1, 3)
    )


# Few spans and senses, so that shared arguments, duplicates and near misses are common.
RELATIONS = st.lists(
    st.builds(
        lambda arg1, arg2, senses, conn, doc: relation(arg1, arg2, *senses, conn=conn, doc=doc),
        _spans(0),
        _spans(7),
        st.lists(
            st.sampled_from([REASON, RESULT, CONJUNCTION, "Contingency"]), min_size=1, max_size=2
        ),
        st.sampled_from([(), (5,), (6,), (5, 6)]),
        st.sampled_from("ddde"),
    ),
    max_size=6,
)
