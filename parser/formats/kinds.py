"""Tells what kind of input a file is from its first characters. Its name plays no part."""

import re
from typing import Literal

from discparse.models.errors import InputError
from discparse.parser.formats.records import ID_KEYS, follow_a_stray_line

Kind = Literal["text", "parses", "records", "conllu"]

_STRING = r'"(?:[^"\\]|\\.)*+"'
_LEXEME = re.compile(rf"({_STRING})\s*:\s*(?=(.))|{_STRING}|\".*|([\[\]{{}}])", re.DOTALL)
# "[Laughter] We left." and "[1] Smith" are text.
_JSON = re.compile(
    rf"""\s*+(?:
        (?:\[\s*)*+\{{\s*(?:{_STRING}\s*:|'\w+'\s*:|"[\w ./-]*"?\s*\Z|\Z)
        | (?=[\[{{])(?:[\[\]{{}}:,\s]|{_STRING}|-?\d[\d.eE+-]*+|true|false|null)*+(?:"[^"]*)?\Z
    )""",
    re.VERBOSE | re.DOTALL,
)
_WRAPPED_JSON = re.compile(
    r'(?:\s*+(?://|#|```).*+)++[\s\[]*+\{\s*"(?s:.{0,500}?)"(?:text|sentences|words)"\s*:'
)
_CONLLU = re.compile(r"(?:\s*+#.*+)*+\s*+1(?:-\d+)?(?:\t[^\t\r\n]*+){7,}")
_CONLLU_COMMENTS = re.compile(r"\s*#\s*(?:newdoc\b|global\.columns\s*=|sent_id\s*=)")
_CONLLU_WITH_SPACES = re.compile(
    r"\s*+1(?: ++\S++){5} ++[\d_]++(?: ++\S++){2} ++(?:_|\w+=\S+)\s+2 "
)
_MARKUP = re.compile(r"(?i)\s*+(?:<!doctype html|<html[\s>]|<\?xml\s|\{\\rtf\d)")
_PIPE_ROW = re.compile(
    r"\s*(?:Explicit|Implicit|AltLexC?|EntRel|Hypophora|NoRel)(?:\|[^|\n]*+){20}"
)
_TABLE_HEADERS = ("doc_id,id,type,sense,", "doc\tunit1_toks\t")  # our CSV, and DISRPT's .rels
_WANTED = 'expected a parses.json, or records with "id" and "text"'
_RELATIONS = "this file holds relations, not text; give the text or its parses.json"


def kind_of(head: str, name: str) -> Kind:
    """The kind of a file that starts so. Raises InputError for one that holds no documents."""
    if _JSON.match(head):
        return _json_kind(head, name)
    if _WRAPPED_JSON.match(head):
        raise InputError(f"{name}: not valid JSON: a comment or a code fence comes before it")
    if _CONLLU.match(head) or _CONLLU_COMMENTS.match(head):
        return "conllu"
    if _PIPE_ROW.match(head) or head.startswith(_TABLE_HEADERS):
        raise InputError(f"{name}: {_RELATIONS}")
    if _CONLLU_WITH_SPACES.match(head):
        raise InputError(f"{name}: CoNLL-U has tabs between its columns, and here are spaces")
    return "records" if follow_a_stray_line(head) else "text"


def is_markup(head: str) -> bool:
    """Whether a text is HTML, XML or RTF, whose tags would be taken for words."""
    return bool(_MARKUP.match(head))


def _json_kind(head: str, name: str) -> Kind:
    keys, closed = _first_keys(head)
    in_array = head.lstrip().startswith("[")
    if {"arg1", "arg2"} & keys.keys() and "text" not in keys:
        raise InputError(f"{name}: {_RELATIONS}")
    if keys.get("text", "{") != "{" or any(keys.get(key, "{") != "{" for key in ID_KEYS):
        if re.search(r'(?i)"text"\s*:', head) or not closed:
            return "records"
    elif "{" in keys.values() and not in_array:
        # Some other object of objects gets one message, not one for each of its members.
        if len(keys) == 1 or '"sentences"' in head:
            return "parses"
    elif re.search(r'(?i)"text"\s*:', head) or not closed:
        return "records"  # whose reader says what is wrong, and where
    if re.match(r"[\s\[]*\{\s*'", head):
        raise InputError(f"{name}: not valid JSON: its keys are in single quotes")
    if not keys and not head.strip("[]{} \t\r\n"):
        raise InputError(f"{name}: this JSON holds no documents")
    raise InputError(f"{name}: JSON of the wrong shape: {_WANTED}")


def _first_keys(head: str) -> tuple[dict[str, str], bool]:
    """The first object's keys, each with its value's first character, and whether it ends."""
    keys: dict[str, str] = {}
    depth = 0
    level = None
    for lexeme in _LEXEME.finditer(head):
        key, opening, bracket = lexeme.groups()
        if key and depth == level:
            keys[key[1:-1].lower()] = opening
        elif bracket in ("[", "{"):
            depth += 1
            if level is None and bracket == "{":
                level = depth
        elif bracket:
            depth -= 1
            if depth < (level or 1):
                return keys, True
    return keys, False
