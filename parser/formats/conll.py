"""CoNLL-2016 records: one document of `parses.json`, one line of `relations.json`."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from discparse.parser.document import Document, Sentence, Unit
from discparse.parser.relation import Relation, Span
from discparse.parser.senses import to_conll16

FAILED_TREE = "(())"


def document_from_json(doc_id: str, record: dict[str, Any], text: str | None = None) -> Document:
    """Read a document of `parses.json`. Without its raw text, words are laid out by offset."""
    words: list[str] = []
    offsets: list[tuple[int, int]] = []
    sentences: list[Sentence] = []
    for sentence in record["sentences"]:
        start, entries = len(words), sentence["words"]
        if not entries:
            continue
        words += (word for word, _ in entries)
        offsets += ((at["CharacterOffsetBegin"], at["CharacterOffsetEnd"]) for _, at in entries)
        tags = tuple(at.get("PartOfSpeech") for _, at in entries)
        tree = (sentence.get("parsetree") or "").strip()
        sentences.append(
            Sentence(
                start,
                len(words),
                tags if all(tags) else (),
                tree if re.search(r"[^\s()]", tree) else None,
                _dependencies(sentence.get("dependencies") or (), len(entries)),
                tuple(Unit(*unit) for unit in sentence.get("units", ())),
            )
        )
    paragraphs = [
        s.start
        for s in sentences
        if s.start == 0 or _breaks(text, offsets[s.start - 1][1], offsets[s.start][0])
    ]
    return Document(
        id=doc_id,
        text=_lay_out(words, offsets) if text is None else text,
        words=tuple(words),
        offsets=tuple(offsets),
        sentences=tuple(sentences),
        paragraphs=tuple(record.get("paragraphs", paragraphs)),
    )


def document_to_json(document: Document) -> dict[str, Any]:
    """Write a document of `parses.json`. `paragraphs` and `units` are our additions."""
    sentences = []
    for sentence in document.sentences:
        words = document.words[sentence.start : sentence.end]
        names = [f"{word}-{i}" for i, word in enumerate(words, 1)] + ["ROOT-0"]
        record: dict[str, Any] = {
            "dependencies": [
                [label, names[head], names[i]]
                for i, (label, head) in enumerate(sentence.dependencies)
            ],
            "parsetree": sentence.tree or FAILED_TREE,
            "words": [
                [
                    word,
                    {
                        "CharacterOffsetBegin": document.offsets[sentence.start + i][0],
                        "CharacterOffsetEnd": document.offsets[sentence.start + i][1],
                        "Linkers": [],
                        "PartOfSpeech": sentence.tags[i] if sentence.tags else "",
                    },
                ]
                for i, word in enumerate(words)
            ],
        }
        if sentence.units:
            record["units"] = [list(unit) for unit in sentence.units]
        sentences.append(record)
    return {"sentences": sentences, "paragraphs": list(document.paragraphs)}


def relation_from_json(record: dict[str, Any]) -> Relation:
    """Read a relation in gold or system form."""
    return Relation(
        doc_id=record["DocID"],
        id=record.get("ID", 0),
        type=record["Type"],
        senses=tuple(record["Sense"]),
        connective=_span_from_json(record["Connective"]),
        arg1=_span_from_json(record["Arg1"]),
        arg2=_span_from_json(record["Arg2"]),
        location=record.get("Location"),
        link=record.get("Link"),
        confidence=record.get("Confidence"),
    )


def relation_to_json(relation: Relation, gold_in: Document | None = None) -> dict[str, Any]:
    """Write a relation in system form or, given its document, in gold form."""
    record = {
        "DocID": relation.doc_id,
        "ID": relation.id,
        "Type": relation.type,
        "Sense": list(relation.senses),
        "Connective": _span_to_json(relation.connective, gold_in),
        "Arg1": _span_to_json(relation.arg1, gold_in),
        "Arg2": _span_to_json(relation.arg2, gold_in),
        "Location": relation.location,
        "Link": relation.link,
    }
    if relation.confidence is not None:
        record["Confidence"] = round(relation.confidence, 4)
    return record


def as_conll16(relations: Iterable[Relation]) -> list[Relation]:
    """Keep and rename relations so that the shared task's validator accepts them."""
    kept: list[Relation] = []
    for relation in relations:
        if relation.type == "Hypophora" or (
            relation.type == "Implicit" and relation.link is not None
        ):
            continue
        senses = tuple(filter(None, map(to_conll16, relation.senses)))[:1]
        if relation.senses and not senses:
            continue
        kind = "AltLex" if relation.type == "AltLexC" else relation.type
        kept.append(replace(relation, id=len(kept), type=kind, senses=senses, link=None))
    return kept


def _span_from_json(record: dict[str, Any]) -> Span:
    entries = record["TokenList"]
    return Span(
        tuple(entry[2] if isinstance(entry, list) else entry for entry in entries),
        tuple((begin, end) for begin, end in record.get("CharacterSpanList", ())),
        record.get("RawText", ""),
    )


def _span_to_json(span: Span, gold_in: Document | None) -> dict[str, Any]:
    tokens: list[Any] = list(span.tokens)
    if gold_in is not None:
        homes = [gold_in.sentence_of(token) for token in tokens]
        tokens = [
            [*gold_in.offsets[token], token, home, token - gold_in.sentences[home].start]
            for token, home in zip(tokens, homes, strict=True)
        ]
    return {
        "TokenList": tokens,
        "CharacterSpanList": [list(piece) for piece in span.chars],
        "RawText": span.text,
    }


def _dependencies(triples: Iterable[list[str]], length: int) -> tuple[tuple[str, int], ...]:
    """Keep dependencies only where they cover the sentence; the shared task's skip punctuation."""
    found = {}
    for label, head, word in triples:
        numbers = [name.rpartition("-")[2] for name in (word, head)]
        if all(number.isdecimal() for number in numbers):
            found[int(numbers[0]) - 1] = (label, int(numbers[1]) - 1)
    complete = all(i in found and found[i][1] < length for i in range(length))
    return tuple(found[i] for i in range(length)) if complete else ()


def _breaks(text: str | None, end: int, begin: int) -> bool:
    return begin - end > 1 if text is None else text.count("\n", end, begin) > 1


def _lay_out(words: list[str], offsets: list[tuple[int, int]]) -> str:
    text = [" "] * max((end for _, end in offsets), default=0)
    for word, (begin, end) in zip(words, offsets, strict=True):
        text[begin:end] = word[: end - begin].ljust(end - begin)
    return "".join(text)
