"""CoNLL-U: tokens, sentences and paragraphs, with the text rebuilt from its spacing marks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from discparse.parser.document import Document, Sentence


@dataclass
class _Block:
    """One sentence's lines."""

    new_paragraph: bool = False
    rows: list[list[str]] = field(default_factory=list)


def read_conllu(lines: Iterable[str], name: str) -> Iterator[tuple[Document, list[str]]]:
    """Each document, with the MISC column of each of its tokens."""
    doc_id, blocks = name, [_Block()]
    for line in lines:
        line = line.rstrip("\r\n")
        if line.startswith("# newdoc"):
            if blocks[0].rows:
                yield _document(doc_id, blocks)
            doc_id, blocks = line.partition("=")[2].strip() or name, [_Block()]
        elif line.startswith("# newpar"):
            blocks[-1].new_paragraph = True
        elif not line.strip():
            if blocks[-1].rows:
                blocks.append(_Block())
        elif not line.startswith("#"):
            blocks[-1].rows.append(line.split("\t"))
    if blocks[0].rows:
        yield _document(doc_id, blocks)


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
            tagged = all(row[4] != "_" for row in own)
            attached = all(row[6].isdecimal() for row in own)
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
