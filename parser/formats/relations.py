"""Reads `relations.json`, in gold or system form, and says where it is malformed."""

import json
import logging
import re
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import ujson

from discparse.models.errors import InputError
from discparse.parser.formats.conll import relation_from_json
from discparse.parser.relation import Relation

log = logging.getLogger(__name__)

SPAN_FIELDS = ("Connective", "Arg1", "Arg2")
_REQUIRED = ("DocID", "Type", "Sense", *SPAN_FIELDS)
_UNDECODED = re.compile("[\udc80-\udcff]")


class Line(NamedTuple):
    """A line of a relations file. `record` holds only the fields that are well formed."""

    number: int
    record: dict[str, Any]
    faults: list[str]


def read_relations(path: str | Path) -> list[Relation]:
    """The relations of a file, a dataset folder or `-`. NoRel is no relation and is left out."""
    relations = [relation_from_json(record) for record in read_records(path)]
    kept = [relation for relation in relations if relation.type != "NoRel"]
    if len(kept) < len(relations):
        log.info("%s: left out %d NoRel", path, len(relations) - len(kept))
    return kept


def read_records(path: str | Path) -> Iterator[dict[str, Any]]:
    """Each line's JSON object. The first malformed one raises InputError."""
    file = relations_file(path)
    for number, record, faults in read_lines(file):
        if faults:
            raise InputError(f"{file}: line {number}: {'; '.join(faults)}")
        yield record


def relations_file(path: str | Path) -> Path:
    """The path itself or, for a dataset folder, its relations file."""
    path = Path(path)
    if not path.is_dir():
        return path
    for name in ("relations.json", "relations-no-senses.json"):
        if (path / name).is_file():
            return path / name
    splits = sorted(str(found.parent) for found in path.glob("*/relations.json"))
    hint = f"; name one of {', '.join(splits)}" if splits else ""
    raise InputError(f"{path}: no relations.json in this folder{hint}")


def read_lines(file: Path) -> Iterator[Line]:
    """Every line that is not blank, with whatever is wrong with its form."""
    text = _read_text(file)
    if _is_one_value(text):
        yield Line(1, {}, ["the file is a single JSON value, but must hold one relation a line"])
        return
    # Not splitlines: a JSON string may hold U+2028 and its kin.
    for number, line in enumerate(text.split("\n"), 1):
        if line and not line.isspace():
            # Files joined with cat keep the mark that each began with.
            yield Line(number, *_parse(line.removeprefix("\ufeff")))


def _read_text(file: Path) -> str:
    try:
        data = sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes()
        return data.decode(json.detect_encoding(data), "surrogateescape")
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{file}: not a text file: {error.reason}") from None


def _is_one_value(text: str) -> bool:
    """An array of relations, or an indented object, would else give a fault for each line."""
    if not re.match(r"\s*(\[|\{\s*\n)", text):
        return False
    try:
        ujson.loads(text)
    except ValueError:
        return False
    return True


def _parse(line: str) -> tuple[dict[str, Any], list[str]]:
    if not line.isascii() and _UNDECODED.search(line):
        return {}, ["not UTF-8"]
    try:
        record = ujson.loads(line)
    except ValueError as error:
        return {}, [f"not valid JSON: {error}"]
    if not isinstance(record, dict):
        return {}, ["not a JSON object"]
    missing = [name for name in _REQUIRED if name not in record]
    if len(missing) == len(_REQUIRED):
        return {}, [f"not a relation: it has none of {', '.join(_REQUIRED)}"]
    wrong = list(_wrong_fields(record))
    for name, _ in wrong:
        record.pop(name, None)
    if type(record.get("ID")) is not int:  # nothing is matched by ID, so any other is ignored
        record.pop("ID", None)
    return record, [f"{name} is missing" for name in missing] + [f"{n} {why}" for n, why in wrong]


def _wrong_fields(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name in ("DocID", "Type"):
        if not isinstance(record.get(name, ""), str):
            yield name, "must be a string"
    senses = record.get("Sense", [])
    if not (isinstance(senses, list) and all(isinstance(sense, str) for sense in senses)):
        yield "Sense", "must be a list of strings"
    for name in SPAN_FIELDS:
        if name in record:
            yield from ((name, why) for why in _span_faults(record[name]))
    if record.get("Location") not in (None, "intra", "inter"):
        yield "Location", "must be intra, inter or null"
    if type(record.get("Link")) not in (int, type(None)):
        yield "Link", "must be an integer or null"
    if type(record.get("Confidence")) not in (int, float, type(None)):
        yield "Confidence", "must be a number or null"


def _span_faults(span: Any) -> Iterator[str]:
    if not isinstance(span, dict) or "TokenList" not in span:
        yield "must be an object with a TokenList"
        return
    tokens = span["TokenList"]
    if not (isinstance(tokens, list) and (_are_indices(tokens) or _are_rows(tokens, 5))):
        yield "TokenList must list token indices from 0, or five such numbers for each token"
    chars = span.get("CharacterSpanList", [])
    if not (isinstance(chars, list) and _are_rows(chars, 2) and all(a <= b for a, b in chars)):
        yield "CharacterSpanList must list [begin, end] pairs of offsets"
    if not isinstance(span.get("RawText", ""), str):
        yield "RawText must be a string"


def _are_indices(values: list[Any]) -> bool:
    if not values:
        return True
    return set(map(type, values)) == {int} and min(values) >= 0 and max(values) < 2**31


def _are_rows(rows: list[Any], width: int) -> bool:
    return (
        set(map(type, rows)) <= {list}
        and set(map(len, rows)) <= {width}
        and _are_indices(list(chain.from_iterable(rows)))
    )
