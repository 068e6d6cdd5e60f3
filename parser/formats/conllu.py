"""CoNLL-U: tokens, sentences and paragraphs, with the text rebuilt from its spacing marks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from discparse.models.errors import InputError
from discparse.parser.document import Document, Sentence

# A word, a multiword token or an empty node.
_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")


@dataclass
class _Block:
    """One sentence's lines."""

    new_paragraph: bool = False
    rows: list[list[str]] = field(default_factory=list)


def read_conllu(
    lines: Iterable[str], name: str, source: object = None, first_line: int = 1
) -> Iterator[tuple[Document, list[str]]]:
    """Each document, with the MISC column of each of its tokens.

    `name` is the DocID where no `# newdoc` gives one. Errors name `source`, or else `name`.
    """
    doc_id, blocks = name, [_Block()]
    for number, line in enumerate(lines, first_line):
        line = line.rstrip("\r\n").removeprefix("\ufeff")
        if line.startswith("#"):
            comment = line[1:].lstrip()
            if comment.startswith("newdoc"):
                if blocks[0].rows:
                    yield _document(doc_id, blocks)
                doc_id, blocks = line.partition("=")[2].strip() or name, [_Block()]
            elif comment.startswith("newpar"):
                blocks[-1].new_paragraph = True
        elif line.strip():
            blocks[-1].rows.append(_row(line, f"{source or name}:{number}"))
        elif blocks[-1].rows:
            blocks.append(_Block())
    if blocks[0].rows:
        yield _document(doc_id, blocks)


def is_word_line(line: str) -> bool:
    """Whether a line of a file that `read_conllu` accepts holds one of the document's tokens."""
    return line.removeprefix("\ufeff").partition("\t")[0].isdecimal()


def _row(line: str, where: str) -> list[str]:
    row = line.split("\t")
    if len(row) < 10 or "".join(row[10:]).strip():
        raise InputError(f"{where}: CoNLL-U has 10 columns between tabs, and here are {len(row)}")
    if not _ID.fullmatch(row[0]):
        raise InputError(f"{where}: the first column must number the word, and is {row[0]!r}")
    if not row[1].strip():
        raise InputError(f"{where}: the word is empty")
    return row


def _document(doc_id: str, blocks: list[_Block]) -> tuple[Document, list[str]]:
    pieces: list[str] = []
    offsets: list[tuple[int, int]] = []
    rows: list[list[str]] = []
    sentences, paragraphs = [], []
    at, gap = 0, ""
    for block in blocks:
        start, joined_until, spaced = len(rows), 0, True
        if block.rows and (block.new_paragraph or not rows):
            paragraphs.append(start)
            gap = "\n\n" if rows else ""
        for row in block.rows:
            if "-" in row[0]:
                joined_until, spaced = int(row[0].partition("-")[2]), "SpaceAfter=No" not in row[9]
            elif "." not in row[0]:
                pieces += (gap, row[1])
                offsets.append((at + len(gap), at + len(gap) + len(row[1])))
                at = offsets[-1][1]
                rows.append(row)
                if int(row[0]) > joined_until:
                    spaced = "SpaceAfter=No" not in row[9]
                gap = " " if spaced and int(row[0]) >= joined_until else ""
        if own := rows[start:]:
            tagged = all(row[4] not in ("", "_") for row in own)
            attached = all(row[6].isdecimal() and int(row[6]) <= len(own) for row in own)
            sentences.append(
                Sentence(
                    start,
                    len(rows),
                    tags=tuple(row[4] for row in own) if tagged else (),
                    dependencies=tuple((r[7], int(r[6]) - 1) for r in own) if attached else (),
                )
            )
    document = Document(
        id=doc_id,
        text="".join(pieces) + "\n",
        words=tuple(row[1] for row in rows),
        offsets=tuple(offsets),
        sentences=tuple(sentences),
        paragraphs=tuple(paragraphs),
    )
    return document, [row[9] for row in rows]
