"""Texts as JSON records with `id` and `text`: one a line, in an array, or pretty-printed."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from discparse.parser.formats.jsonstream import DECODER, TOO_DEEP, Scanner, is_cut_off, is_too_deep
from discparse.parser.formats.source import Entry, Source, bad_entry
from discparse.parser.formats.text import MAX_CHARACTERS, document_from_text, encodable, too_long

ID_KEYS = ("id", "docid", "doc_id", "_id")

_ONE_A_LINE = re.compile(r"\s*\{[^\r\n]*(?:\}[ \t,]*(?:[\r\n]|\Z)|[\r\n]\s*\{)")
_ARRAY = re.compile(r"\[\s*(?:\{|\Z)")
_BETWEEN = re.compile(r"[\s,\ufeff]*")


def record_entries(source: Source, default_id: str) -> Iterator[Entry]:
    """An entry for each record. One with no `id` is named after its file and its number."""
    # A first line longer than the head is a record with a long text.
    head = source.head.strip()
    unbroken = head.startswith("{") and "\n" not in head
    if unbroken or _ONE_A_LINE.match(head) or follow_a_stray_line(head):
        yield from _lines(source, default_id)
        return
    scanner, numbers = Scanner(source), count(1)
    while opening := scanner.peek():
        for record in scanner.items() if opening == "[" else [scanner.value()]:
            number = next(numbers)
            yield _entry(
                record, f"{source.name}: record {number}", f"{default_id}:{number}", source
            )


def follow_a_stray_line(head: str) -> bool:
    """Whether all lines but the first are records, as after a log message or a cut by bytes."""
    first, *others = re.split(r"[\r\n]+", head.strip())
    if _ARRAY.match(first) or not all(line.startswith("{") for line in others):
        return False
    return sum('"text":' in line for line in others) >= 2


def _lines(source: Source, default_id: str) -> Iterator[Entry]:
    """Line by line, so that a bad record costs no other."""
    for number, line in enumerate(source.lines(), 1):
        origin, line = f"{source.name}: line {number}", line.strip()
        try:
            for i, record in enumerate(_values(line), 1):
                place = f"{number}.{i}" if i > 1 else number
                yield _entry(record, origin, f"{default_id}:{place}", source)
        except json.JSONDecodeError as error:
            cut = is_cut_off(error) and not line.endswith(("}", "},")) and line.startswith("{")
            cause = f"not valid JSON: {error.msg} (column {error.colno})"
            yield bad_entry(origin, "the JSON is cut off" if cut else cause)
        except RecursionError:
            yield bad_entry(origin, TOO_DEEP)
        except ValueError:
            yield bad_entry(origin, "not valid JSON: a number is too long")


def _values(line: str) -> Iterator[Any]:
    """`cat` puts records on one line when their files lack a last line break."""
    at = 0
    while at < len(line):
        value, at = DECODER.raw_decode(line, at)
        yield value
        if not isinstance(value, dict):  # the line has had its message
            return
        if between := _BETWEEN.match(line, at):
            at = between.end()


def _entry(record: Any, origin: str, default_id: str, source: Source) -> Entry:
    if not isinstance(record, dict):
        return bad_entry(origin, 'expected an object with "id" and "text"')
    if is_too_deep(record):
        return bad_entry(origin, TOO_DEEP)
    fields = {key.lower(): value for key, value in record.items()} | record
    doc_id = next((fields[key] for key in ID_KEYS if fields.get(key) is not None), default_id)
    text = fields.get("text")
    if "text" not in fields:
        return bad_entry(origin, f'no "text" among its keys, {json.dumps(list(record)[:8])[:200]}')
    if not isinstance(text, str):
        return bad_entry(origin, '"text" is not a string')
    if type(doc_id) not in (str, int, float) or doc_id == "":
        return bad_entry(origin, '"id" is neither a name nor a number')
    if len(text) > MAX_CHARACTERS:
        return bad_entry(origin, too_long())
    doc_id = encodable(str(doc_id))
    build = partial(document_from_text, doc_id, encodable(text))
    return Entry(origin, doc_id, build, size=len(text), warnings=source.take_warnings())
