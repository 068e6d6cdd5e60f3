"""Brings a file's relations together with the texts that they point into."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from discparse.models.errors import InputError
from discparse.parser.document import Document
from discparse.parser.formats.files import companions, gold_files, list_files
from discparse.parser.formats.inputs import read_documents
from discparse.parser.formats.relations import relations_file
from discparse.parser.relation import Relation, Span
from discparse.scorer import Pair

log = logging.getLogger(__name__)

Owned = TypeVar("Owned", Relation, Pair)


def by_document(items: Iterable[Owned]) -> dict[str, list[Owned]]:
    """The relations or pairs of each DocID, in the order of first appearance."""
    grouped: dict[str, list[Owned]] = {}
    for item in items:
        grouped.setdefault(item.doc_id, []).append(item)
    return grouped


def default_texts(*files: Path | None) -> list[Path]:
    """The first of these that is a dataset folder, and so holds its own texts."""
    return [file for file in files if file and gold_files(str(file))][:1]


def files_read(relations: Iterable[Path | None], texts: Sequence[Path]) -> Iterator[Path]:
    """Every file that an output must not overwrite."""
    yield from (relations_file(file) for file in relations if file)
    yield from (Path(file.path) for file in list_files(texts))
    for text in texts:
        yield from gold_files(str(text))
        yield from companions(str(text if text.is_dir() else text.parent))


def read_texts(
    paths: Sequence[Path], encoding: str | None, wanted: Collection[str]
) -> Iterator[Document]:
    """Stream the documents, then report the `wanted` DocIDs that were not among them."""
    seen: list[str] = []
    for document in read_documents(paths, encoding):
        seen.append(document.id)
        yield document
    found = set(seen)
    missing = [doc_id for doc_id in wanted if doc_id not in found]
    where = ", ".join(map(str, paths))
    if missing and len(missing) == len(wanted):
        raise InputError(
            f"{where}: holds none of the relations' documents ({_some(missing)}); "
            f"it has {_some(seen) or 'no documents'}"
        )
    if missing:
        log.warning("%s: has no text for %s, whose relations are left out", where, _some(missing))


def place(relations: Sequence[Relation], document: Document, source: Path) -> list[Relation]:
    """The relations with offsets and words for every span, checked against the document.

    Offsets come first, since they hold under any tokenisation. Without them, tokens are used.
    """
    spans = [span for r in relations for span in (r.connective, r.arg1, r.arg2)]
    quoted = [span for span in spans if span.chars and span.text]
    moved = sum(_letters(span.text) != _letters(_at(span, document)) for span in quoted)
    if not all(_is_inside(span, document) for span in spans) or 2 * moved > len(quoted):
        raise InputError(
            f"{source}: the relations of {document.id} do not fit the text of that name; "
            "give --text (and --encoding) as they were given to the parser"
        )
    if moved:
        log.warning(
            "%s: in %s the text differs from %d of %d spans; has it changed since it was parsed?",
            source, document.id, moved, len(quoted),
        )  # fmt: skip

    def placed(span: Span) -> Span:
        if span.chars:
            return replace(span, text=_at(span, document))
        return document.span(span.tokens) if span.tokens else span

    return [
        replace(r, connective=placed(r.connective), arg1=placed(r.arg1), arg2=placed(r.arg2))
        for r in relations
    ]


def place_pairs(pairs: Sequence[Pair], document: Document, gold: Path, pred: Path) -> list[Pair]:
    """The same pairs, with both sides placed in the document."""
    golds = iter(place([pair.gold for pair in pairs if pair.gold], document, gold))
    preds = iter(place([pair.pred for pair in pairs if pair.pred], document, pred))
    return [p._replace(gold=p.gold and next(golds), pred=p.pred and next(preds)) for p in pairs]


def _is_inside(span: Span, document: Document) -> bool:
    if span.chars:
        return max(end for _, end in span.chars) <= len(document.text)
    return max(span.tokens, default=-1) < len(document.words)


def _at(span: Span, document: Document) -> str:
    return " ".join(document.text[begin:end] for begin, end in span.chars)


def _letters(text: str) -> str:
    # A `parses.json` respells quotes and brackets, and has no spacing of its own.
    return "".join(filter(str.isalnum, text))


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - 3} more" if len(names) > 3 else ""
    return ", ".join(names[:3]) + more
