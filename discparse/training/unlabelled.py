"""Running text for distillation, from JSON Lines files and NLTK's tagged Brown and MASC."""

import json
import random
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from nltk.tokenize.treebank import TreebankWordDetokenizer

from discparse.parser.document import Document
from discparse.parser.formats.text import document_from_text

PASSAGE_CHARACTERS = 4000


def sample(folder: Path, tokens: int) -> list[Document]:
    """About this many tokens, drawn from each source in turn. A smaller sample is a prefix."""
    sources = [
        [passage for text in _texts(file) for passage in _passages(text)]
        for file in sorted(folder.iterdir())
        if file.suffix in (".jsonl", ".zip")
    ]
    # Each source's share grows with the root of its size, so that Brown does not drown the rest.
    rng = random.Random(0)
    order = [(rng.random() * len(source) ** 0.5, text) for source in sources for text in source]
    documents: list[Document] = []
    for _, text in sorted(order):
        if tokens <= 0:
            break
        document = document_from_text(f"text{len(documents)}", text)
        if len(document.words) >= 40:
            documents.append(document)
            tokens -= len(document.words)
    return documents


def _texts(file: Path) -> Iterator[str]:
    if file.suffix == ".jsonl":
        yield from (json.loads(line)["text"] for line in file.read_bytes().splitlines())
        return
    with zipfile.ZipFile(file) as archive:
        for name in sorted(archive.namelist()):
            if re.fullmatch(r"brown/c[a-r]\d\d", name):
                yield _untagged(archive.read(name).decode("latin-1"), "/")
            # MASC's wsj files overlap the PDTB, and its tweets have no discourse.
            elif name.endswith(".txt") and not re.search(r"/(wsj_|tweets)", name):
                yield _untagged(archive.read(name).decode("utf-8", "replace"), "_")


def _untagged(text: str, separator: str) -> str:
    join = TreebankWordDetokenizer().detokenize
    paragraphs = []
    for paragraph in re.split(r"\n\s*\n", text):
        lines = (
            [w.rpartition(separator)[0] for w in line.split()] for line in paragraph.split("\n")
        )
        paragraphs.append(" ".join(join(words) for words in lines if words))
    # Brown writes these marks twice, and the detokeniser leaves a stop loose after a quote.
    text = re.sub(r"([;?!]) ?\1", r"\1", "\n\n".join(filter(None, paragraphs)))
    # It knows no curly quotes either, and MASC has them.
    text = re.sub(r" ’ ?(?=(s|t|re|ve|ll|d|m)\b)", "’", text).replace("“ ", "“")
    return re.sub(r" ([.,;?!”])(?=\s)", r"\1", text)


def _passages(text: str) -> Iterator[str]:
    """Pieces that end with a paragraph or, in a very long one, with a sentence."""
    while len(text) > 1.5 * PASSAGE_CHARACTERS:
        end = text.find("\n\n", PASSAGE_CHARACTERS, 2 * PASSAGE_CHARACTERS)
        end = end if end > 0 else text.find(". ", PASSAGE_CHARACTERS) + 1
        if not end:
            break
        yield text[:end]
        text = text[end:].lstrip()
    yield text
