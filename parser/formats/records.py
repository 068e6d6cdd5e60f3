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


def record_entries(source: Source, default_id: str) -> Iterator[Entry]:
    """An entry for each record. One with no `id` is named after its file and its number."""
    # A first line longer than the head is a record with a long text.
    unbroken = source.head.lstrip().startswith("{") and "\n" not in source.head.strip()
    if unbroken or _ONE_A_LINE.match(source.head):
        yield from _lines(source, default_id)
        return
    scanner, numbers = Scanner(source), count(1)
    while opening := scanner.peek():
        for record in scanner.items() if opening == "[" else [scanner.value()]:
            number = next(numbers)
            yield _entry(
                record, f"{source.name}: record {number}", f"{default_id}:{number}", source
            )


def _lines(source: Source, default_id: str) -> Iterator[Entry]:
    """Line by line, so that a bad record costs no other."""
    for number, line in enumerate(source.lines(), 1):
        origin = f"{source.name}: line {number}"
        if not (line := line.strip()):
            continue
        try:
            record = DECODER.decode(line)
        except json.JSONDecodeError as error:
            cut = is_cut_off(error) and not line.endswith("}") and line.startswith("{")
            cause = f"not valid JSON: {error.msg} (column {error.colno})"
            yield bad_entry(origin, "the JSON is cut off" if cut else cause)
        except RecursionError:
            yield bad_entry(origin, TOO_DEEP)
        except ValueError:
            yield bad_entry(origin, "not valid JSON: a number is too long")
        else:
            yield _entry(record, origin, f"{default_id}:{number}", source)


def _entry(record: Any, origin: str, default_id: str, source: Source) -> Entry:
    if not isinstance(record, dict):
        return bad_entry(origin, 'expected an object with "id" and "text"')
    if is_too_deep(record):
        return bad_entry(origin, TOO_DEEP)
    fields = {key.lower(): value for key, value in record.items()} | record
    doc_id = next((fields[key] for key in ID_KEYS if fields.get(key) is not None), default_id)
    text = fields.get("text")
    if not isinstance(text, str):
        return bad_entry(origin, '"text" is not a string' if "text" in fields else 'no "text"')
    if type(doc_id) not in (str, int, float) or doc_id == "":
        return bad_entry(origin, '"id" is neither a name nor a number')
    if len(text) > MAX_CHARACTERS:
        return bad_entry(origin, too_long())
    doc_id = encodable(str(doc_id))
    build = partial(document_from_text, doc_id, encodable(text))
    return Entry(origin, doc_id, build, size=len(text), warnings=source.take_warnings())
