"""CSV with one relation a row, written so that Excel, R and pandas all open it as it is."""

import csv
import io
import re
from collections.abc import Iterable

from discparse.parser.document import Document
from discparse.parser.relation import Relation, Span
from discparse.parser.senses import cut

Cell = str | int | float | None

# Without it Excel reads UTF-8 as the system's legacy encoding.
BOM = "\ufeff"
COLUMNS = (
    "doc_id", "id", "type", "sense", "sense_level1", "sense_level2",
    "connective", "arg1", "arg2", "location", "link", "confidence",
    "connective_chars", "arg1_chars", "arg2_chars",
)  # fmt: skip
HEADER = BOM + ",".join(COLUMNS) + "\r\n"

# Where the list separator is a semicolon, Excel starts a new cell at each one, even in quotes.
_FORMULA = re.compile(r'(^|;"*)(?=[=+\-@＝＋－＠])')
_BLANK = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def to_rows(document: Document) -> str:
    """The rows of a document's relations, to follow `HEADER`."""
    return to_csv(map(_row, document.relations))


def to_csv(rows: Iterable[Iterable[Cell]]) -> str:
    """A line for each row. No text in it is taken for a formula by a spreadsheet."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue()


def _as_text(text: str) -> str:
    line = _BLANK.sub(" ", _SURROGATE.sub("\ufffd", text)).strip()
    return _FORMULA.sub(r"\1'", line)


def _row(relation: Relation) -> list[Cell]:
    sense = relation.sense or ""
    spans = (relation.connective, relation.arg1, relation.arg2)
    return [
        relation.doc_id,
        relation.id,
        relation.type,
        sense,
        cut(sense, 1),
        cut(sense, 2),
        *(span.text for span in spans),
        relation.location,
        relation.link,
        None if relation.confidence is None else round(relation.confidence, 4),
        *map(_chars, spans),
    ]


def _chars(span: Span) -> str:
    # The PDTB's notation. Excel would turn "3-5" into a date.
    return ";".join(f"{begin}..{end}" for begin, end in span.chars)
