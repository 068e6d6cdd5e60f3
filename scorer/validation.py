"""Finds every fault of a relations file."""

from collections.abc import Hashable, Iterator, Mapping
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from discparse.parser.document import Document
from discparse.parser.formats.conll import relation_from_json
from discparse.parser.formats.relations import SPAN_FIELDS, read_lines
from discparse.parser.relation import LEXICAL_TYPES, SENSELESS_TYPES, TYPES, Relation, Span
from discparse.scorer.inventories import KNOWN_LABELS, spell
from discparse.scorer.tokenisation import misfit

Record = dict[str, Any]
_BLANK: Record = {"DocID": "", "Type": "", "Sense": []} | dict.fromkeys(
    SPAN_FIELDS, {"TokenList": []}
)


class Finding(NamedTuple):
    """A fault or, when it is only unusual and corpora have the like, a warning."""

    line: int
    message: str
    is_fault: bool = True


class Validation(NamedTuple):
    """How many lines were read, and what was found in them, in order."""

    lines: int
    findings: list[Finding]


def validate(file: Path, parses: Mapping[str, Document] | None = None) -> Validation:
    """Check each line, and its spans against the parses if they are given."""
    findings: list[Finding] = []
    unlabelled: list[Finding] = []
    first_lines: dict[Hashable, int] = {}
    lines, needs_labels = 0, False
    for number, record, malformed in read_lines(file):
        lines += 1
        # What is malformed is missing from the record. The other fields are still checked.
        relation = relation_from_json(_BLANK | record)
        given = (relation.connective, relation.arg1, relation.arg2)
        spans = {n: span for n, span in zip(SPAN_FIELDS, given, strict=True) if n in record}
        faults = [*malformed, *_label_faults(record), *_span_faults(record, spans)]
        if parses is not None and "DocID" in record:
            faults += _parse_faults(record, spans, parses.get(relation.doc_id))
        warnings = list(_warnings(record, spans))
        if not malformed:
            warnings += _repeats(relation, "ID" in record, number, first_lines)
            needs_labels |= bool(relation.senses) or not _is_gold_form(record)
        unlabelled += (Finding(number, fault) for fault in _missing_labels(record, spans))
        findings += (Finding(number, fault) for fault in faults)
        findings += (Finding(number, warning, is_fault=False) for warning in warnings)
    # A gold file with no sense at all is the shared task's relations-no-senses.json.
    return Validation(lines, sorted(findings + unlabelled * needs_labels, key=lambda f: f.line))


def _repeats(
    relation: Relation, has_id: bool, number: int, first_lines: dict[Hashable, int]
) -> Iterator[str]:
    spans = (span.tokens for span in (relation.connective, relation.arg1, relation.arg2))
    same = (relation.doc_id, relation.type, relation.senses, *spans)
    named = (relation.doc_id, relation.id)
    if first_lines.setdefault(same, number) < number:
        yield f"repeats the relation on line {first_lines[same]}"
    elif has_id and first_lines.setdefault(named, number) < number:
        yield f"ID {relation.id} is also on line {first_lines[named]}"


def _is_gold_form(record: Record) -> bool:
    lists = (record[name]["TokenList"] for name in SPAN_FIELDS if name in record)
    return any(entries and isinstance(entries[0], list) for entries in lists)


def _is_bare_connective(record: Record, spans: Mapping[str, Span]) -> bool:
    """What `run --only connectives` writes."""
    filled = [name for name, span in spans.items() if span.tokens]
    return filled == ["Connective"] and not record.get("Sense")


def _missing_labels(record: Record, spans: Mapping[str, Span]) -> Iterator[str]:
    if record.get("Type") == "":
        yield "Type is empty"
    needless = record.get("Type") == "NoRel" or _is_bare_connective(record, spans)
    if record.get("Sense") == [] and not needless:
        yield "Sense is empty"


def _label_faults(record: Record) -> Iterator[str]:
    kind = record.get("Type")
    if kind and kind not in (*TYPES, "NoRel"):
        yield f"unknown Type {kind!r}; the types are {', '.join(TYPES)}"
    for sense in record.get("Sense", ()) if kind != "NoRel" else ():
        if sense not in KNOWN_LABELS:
            near = get_close_matches(spell(sense), sorted(KNOWN_LABELS), 1, 0.8)
            yield f"unknown sense {sense!r}" + (f"; did you mean {near[0]}?" if near else "")
        elif kind in SENSELESS_TYPES and sense != kind:
            yield f"the sense of {kind} must be {kind}, not {sense}"
    if not 0 <= (record.get("Confidence") or 0) <= 1:
        yield f"Confidence {record['Confidence']} is not between 0 and 1"


def _span_faults(record: Record, spans: Mapping[str, Span]) -> Iterator[str]:
    for name, span in spans.items():
        if any(a >= b for a, b in pairwise(span.tokens)):
            yield f"{name}: TokenList must ascend, with no token twice"
        if span.tokens:
            continue
        if name != "Connective" and not _is_bare_connective(record, spans):
            yield f"{name} has no tokens"
        elif name == "Connective" and record.get("Type") == "Explicit":
            yield "an Explicit's Connective has no tokens"


def _warnings(record: Record, spans: Mapping[str, Span]) -> Iterator[str]:
    kind = record.get("Type")
    connective, arg1, arg2 = (spans.get(name, Span()).tokens for name in SPAN_FIELDS)
    if kind == "NoRel":
        yield "NoRel is no relation, and the pdtb3 standard leaves it out"
    if connective and kind in TYPES and kind not in LEXICAL_TYPES:
        yield f"{kind} has no connective in the text, yet Connective has tokens"
    if not set(arg1).isdisjoint(arg2):
        yield "Arg1 and Arg2 overlap"
    if len(record.get("Sense", ())) > 1 and not _is_gold_form(record):
        yield "of a prediction's senses only the first is scored"


def _parse_faults(
    record: Record, spans: Mapping[str, Span], document: Document | None
) -> Iterator[str]:
    if document is None:
        yield f"the parses have no document {record['DocID']!r}"
        return
    for name, span in spans.items():
        entries = record[name]["TokenList"]
        why = misfit(span, document) or _wrong_address(entries, document)
        if why := why or _wrong_text(span, document):
            yield f"{name}: {why}"


def _wrong_address(entries: list[Any], document: Document) -> str | None:
    for entry in entries:
        if isinstance(entry, list):
            token, true = entry[2], [*document.offsets[entry[2]], *entry[2:]]
            if document.sentences:
                sentence = document.sentence_of(token)
                true[3:] = sentence, token - document.sentences[sentence].start
            if entry != true:
                return f"the parses give token {token} as {true}, not {entry}"
    return None


def _wrong_text(span: Span, document: Document) -> str | None:
    if not (span.text and span.tokens):
        return None
    # Without raw/, the text is pieced together from words that may be respelled, such as 1\/2.
    sources = (
        " ".join(document.text[a:b] for a, b in span.chars or document.span(span.tokens).chars),
        " ".join(document.words[token] for token in span.tokens),
    )
    if any(_letters(span.text) == _letters(source) for source in sources):
        return None
    return f"RawText is {_short(span.text)}, but the text there is {_short(sources[0])}"


def _letters(text: str) -> str:
    return "".join(char for char in text if char.isascii() and char.isalnum())


def _short(text: str) -> str:
    return repr(text if len(text) <= 40 else f"{text[:37]}...")
